//! The overlap of two features as seen along a normal.
//!
//! The *reference* feature is the one that faces the normal more squarely. The *incident* one is cut to its sides.

use super::corner::{Corner, MOST_CORNERS, area_vector};
use super::feature::Feature;
use super::relief::Relief;
use arrayvec::ArrayVec;
use geom_core::internal::{V, reject, unit};

/// The second feature must face the normal better by this cosine to be the reference, so that ties do not flicker.
const REFERENCE_BIAS: f64 = 1e-3;
/// An edge whose squared sine with the normal is below this, 5.7°, points along it, and touches with its end alone.
const UPRIGHT: f64 = 0.01;
/// Each side of the reference adds at most one point to the incident polygon.
const MOST_POINTS: usize = 2 * MOST_CORNERS + 2;
/// The bit of a label that makes it name a corner, and not the edge that starts there.
const AT_CORNER: u32 = 0b10;

/// A pair of points, on `a` and `distance` farther along the normal on `b`.
#[derive(Clone, Copy)]
pub struct ClipPoint {
    pub on_a: V,
    pub distance: f64,
    pub id: u64,
}

pub(super) type ClipPoints = ArrayVec<ClipPoint, MOST_POINTS>;

/// Which points of an overlap count.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The greatest distance along the normal.
    pub distance: f64,
    /// For two edges, how far they may be from lying in one plane with the normal.
    pub sideways: f64,
}

/// A corner of the incident feature as it is cut, and the labels of the edges that arrive at it and leave it.
#[derive(Clone, Copy)]
struct CutCorner {
    point: V,
    edges: [u32; 2],
}

type Outline = ArrayVec<CutCorner, MOST_POINTS>;

/// The whole overlap of two features, however far apart they are along the normal.
pub(super) struct Extent {
    pub middle: V,
    /// Twice the area.
    pub area: f64,
    /// Whether it reaches the sides of each feature.
    pub reaches_sides: [bool; 2],
}

impl Extent {
    fn of(outline: &Outline) -> Self {
        let points = outline.iter().map(|corner| corner.point);
        let reaches =
            |shape: u32| outline.iter().flat_map(|corner| corner.edges).any(|edge| edge & 1 == shape);
        Self {
            middle: points.clone().sum::<V>() / outline.len() as f64,
            area: area_vector(points).norm(),
            reaches_sides: [reaches(0), reaches(1)],
        }
    }
}

/// Names the edge that starts at a corner of the pair's first or second shape. The lowest bit is the shape, and
/// the next is left for [`AT_CORNER`].
#[inline(always)]
fn edge_label(shape: usize, corner: &Corner) -> u32 {
    (corner.number + 1) << 2 | shape as u32
}

/// The id of the point where two edges cross.
#[inline(always)]
fn crossing_id([first, second]: [u32; 2]) -> u64 {
    u64::from(first.min(second)) << 32 | u64::from(first.max(second))
}

/// The id of a point at a corner. No crossing has it.
#[inline(always)]
pub(super) fn corner_id(shape: usize, corner: &Corner) -> u64 {
    crossing_id([edge_label(shape, corner) | AT_CORNER; 2])
}

/// Keeps the part of a polygon or segment where `height` is not positive (Sutherland and Hodgman).
#[inline(always)]
fn cut(from: &Outline, to: &mut Outline, is_closed: bool, edge: u32, height: impl Fn(&V) -> f64) {
    to.clear();
    let Some(mut previous) = (if is_closed { from.last() } else { from.first() }) else { return };
    let mut before = height(&previous.point);
    for current in from {
        let now = height(&current.point);
        if (before > 0.0) != (now > 0.0) {
            let point = previous.point + (current.point - previous.point) * (before / (before - now));
            let edges = if now > 0.0 { [current.edges[0], edge] } else { [edge, current.edges[0]] };
            let _ = to.try_push(CutCorner { point, edges });
        }
        if now <= 0.0 {
            let _ = to.try_push(*current);
        }
        previous = current;
        before = now;
    }
}

/// The incident feature, as the sides of the reference cut it down.
struct Cutter<'a> {
    outline: &'a mut Outline,
    spare: &'a mut Outline,
    is_closed: bool,
    /// Which of the pair the reference is.
    shape: usize,
}

impl Cutter<'_> {
    /// Cuts by the side that starts at a corner of the reference.
    #[inline(always)]
    fn keep_behind(&mut self, start: &Corner, outward: V) {
        let height = |point: &V| (point - start.point).dot(&outward);
        cut(self.outline, self.spare, self.is_closed, edge_label(self.shape, start), height);
        core::mem::swap(&mut self.outline, &mut self.spare);
    }

    /// Cuts by all sides of the reference. `None` if it has no extent as seen along `normal`.
    #[inline(always)]
    fn keep_over(&mut self, reference: &Feature, normal: &V) -> Option<Footprint> {
        match (reference.normal, &reference.corners[..]) {
            (Some(flat), [_]) => Some(Footprint { surface: flat, sideways: V::zeros() }),
            (Some(face), corners @ [first, second, rest @ ..]) => {
                let far = rest.get(rest.len() / 2).unwrap_or(first);
                let area = (second.point - first.point).cross(&(far.point - first.point)).dot(normal);
                if !(area.abs() > 0.0) {
                    return None;
                }
                let up = normal * 1.0_f64.copysign(area);
                let mut start = &corners[corners.len() - 1];
                for end in corners {
                    self.keep_behind(start, (end.point - start.point).cross(&up));
                    start = end;
                }
                if let Some([first, second]) = reference.tips.map(|tips| tips.map(|tip| &corners[tip])) {
                    let along = reject(&(second.point - first.point), normal);
                    self.keep_behind(first, -along);
                    self.keep_behind(second, along);
                }
                Some(Footprint { surface: face, sideways: V::zeros() })
            }
            (None, [first, second]) => {
                let edge = second.point - first.point;
                let along = reject(&edge, normal);
                let is_lying = along.norm_squared() > UPRIGHT * edge.norm_squared();
                let sideways = unit(&along.cross(normal)).filter(|_| is_lying)?;
                self.keep_behind(first, -along);
                self.keep_behind(second, along);
                Some(Footprint { surface: reject(normal, &edge), sideways })
            }
            _ => None,
        }
    }
}

/// What distances to the reference are measured against.
struct Footprint {
    /// The normal of a plane that it lies in.
    surface: V,
    /// For an edge, the unit vector across it in that plane. Otherwise zero.
    sideways: V,
}

/// Which feature is the reference. A flat, which has no sides, always is.
#[inline(always)]
fn reference_shape(features: [&Feature; 2], normal: &V) -> usize {
    let facing = |feature: &Feature| {
        let is_flat = feature.corners.len() == 1;
        feature.normal.map_or(0.0, |own| own.dot(normal).abs() + f64::from(is_flat))
    };
    usize::from(facing(features[1]) > facing(features[0]) + REFERENCE_BIAS)
}

/// Adds the points of both features that face each other along `normal`, within `window`. If the features overlap,
/// and one only stands for its face, it also gives the extent.
#[inline]
pub(super) fn overlap(
    features: [&Feature; 2],
    normal: &V,
    window: Window,
    points: &mut ClipPoints,
) -> Option<Extent> {
    let shape = reference_shape(features, normal);
    let (reference, incident) = (features[shape], features[1 - shape]);
    let origin = reference.corners.first()?.point;
    let mut previous = incident.corners.last()?;

    let (outline, spare) = (&mut Outline::new(), &mut Outline::new());
    for corner in &incident.corners {
        let edges = [edge_label(1 - shape, previous), edge_label(1 - shape, corner)];
        outline.push(CutCorner { point: corner.point, edges });
        previous = corner;
    }
    let is_closed = incident.corners.len() > 2;
    let mut cutter = Cutter { outline, spare, is_closed, shape };

    let Footprint { surface, sideways } = cutter.keep_over(reference, normal)?;

    let slope = surface * (if shape == 0 { 1.0 } else { -1.0 } / surface.dot(normal));
    let are_flat = features.iter().all(|feature| matches!(feature.relief, Relief::Flat));
    for &CutCorner { point, edges } in cutter.outline.iter() {
        let mut distance = (point - origin).dot(&slope);
        let mut on_a = if shape == 0 { point - normal * distance } else { point };
        if !are_flat {
            let rise_of_a = features[0].rise(&on_a, normal);
            distance -= rise_of_a + features[1].rise(&(on_a + normal * distance), &-normal);
            on_a += normal * rise_of_a;
        }
        if distance <= window.distance && (point - origin).dot(&sideways).abs() <= window.sideways {
            points.push(ClipPoint { on_a, distance, id: crossing_id(edges) });
        }
    }
    let has_rim = features.iter().any(|feature| feature.rim.is_some());
    (has_rim && !cutter.outline.is_empty()).then(|| Extent::of(cutter.outline))
}
