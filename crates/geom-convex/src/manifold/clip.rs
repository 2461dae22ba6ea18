//! The overlap of two features as seen along a normal.
//!
//! The *reference* feature is the one that faces the normal more squarely. The *incident* one is cut to its sides.

use super::chart::{Chart, Seen, seen};
use super::corner::MOST_CORNERS;
use super::cut::{ChartCorner, CutCorner, Cutter};
use super::feature::Feature;
use super::label::{crossing_id, edge_label};
use super::relief::Relief;
use arrayvec::ArrayVec;
use geom_core::internal::{V, area_vector, greater, lesser, sqrt};

/// The second feature must face the normal better by this cosine to be the reference, so that ties do not flicker.
const REFERENCE_BIAS: f64 = 1e-3;
/// An edge whose squared sine with the normal is below this, 5.7°, points along it, and touches with its end alone.
const UPRIGHT: f64 = 0.01;
/// A side that is shorter than this share of its coordinates may point anywhere, as the end of a flat box does.
const LOST_SIDE: f64 = 1e-12;
/// Each side of the reference, and each of its two tips, adds at most one point to the incident polygon.
const MOST_POINTS: usize = 2 * MOST_CORNERS + 2;
/// The same for two features of eight corners in all, as most pairs have.
const FEW_POINTS: usize = 10;

/// A pair of points, on `a` and `distance` farther along the normal on `b`.
#[derive(Clone, Copy)]
pub struct ClipPoint {
    pub on_a: V,
    pub distance: f64,
    pub id: u64,
}

impl ClipPoint {
    /// The middle of some pairs. Its points are in both cores, since those are convex.
    #[inline(always)]
    pub(super) fn mean(points: &[Self]) -> Self {
        let share = 1.0 / points.len() as f64;
        Self {
            on_a: points.iter().map(|point| point.on_a).sum::<V>() * share,
            distance: points.iter().map(|point| point.distance).sum::<f64>() * share,
            id: 0,
        }
    }

    /// The pair that is a `fraction` of the way to another.
    #[inline(always)]
    pub(super) fn towards(&self, other: &Self, fraction: f64) -> Self {
        Self {
            on_a: self.on_a + (other.on_a - self.on_a) * fraction,
            distance: self.distance + (other.distance - self.distance) * fraction,
            id: self.id,
        }
    }
}

/// That of the deepest point. Infinite if there is none.
#[inline(always)]
pub(super) fn least_distance(points: &[ClipPoint]) -> f64 {
    points.iter().fold(f64::INFINITY, |least, point| lesser(point.distance, least))
}

/// Which points of an overlap count.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The greatest distance along the normal.
    pub distance: f64,
    /// For two edges, how far they may be from lying in one plane with the normal.
    pub sideways: f64,
}

/// The whole overlap of two features, however far apart they are along the normal.
pub(super) struct Extent {
    pub middle: V,
    /// Twice the area.
    pub area: f64,
    /// Whether it reaches the sides of each feature.
    pub reaches_sides: [bool; 2],
}

/// What distances to the reference are measured against.
struct Footprint {
    /// The slope, in the chart, of a plane that it lies in.
    slope: Seen,
    /// For an edge, the unit vector across it. Otherwise zero.
    sideways: Seen,
}

pub(super) struct Overlap<'a> {
    features: [&'a Feature<'a>; 2],
    pub chart: Chart,
    /// Which of the two is the reference.
    pub reference: usize,
    pub corners: [ArrayVec<ChartCorner, MOST_CORNERS>; 2],
    /// Where the features face each other, in the chart.
    pub points: ArrayVec<ClipPoint, MOST_POINTS>,
    /// If the features overlap, and one only stands for its face.
    pub extent: Option<Extent>,
}

impl<'a> Overlap<'a> {
    /// It is empty until it is [clipped](Self::clip). Each feature has a corner.
    #[inline(always)]
    pub fn new(features: [&'a Feature<'a>; 2], normal: &V) -> Self {
        // A flat, which has no sides, is always the reference.
        let facing = |feature: &Feature| {
            let is_flat = feature.corners.len() == 1;
            feature.normal.map_or(0.0, |own| own.dot(normal).abs() + f64::from(is_flat))
        };
        let reference = usize::from(facing(features[1]) > facing(features[0]) + REFERENCE_BIAS);
        let origin = features[1 - reference].corners.first().map_or(V::zeros(), |corner| corner.point);
        Self {
            features,
            chart: Chart::across(normal, &origin),
            reference,
            corners: [ArrayVec::new(), ArrayVec::new()],
            points: ArrayVec::new(),
            extent: None,
        }
    }

    /// Finds the points within `window`.
    #[inline]
    pub fn clip(&mut self, window: Window) {
        for (shape, corners) in self.corners.iter_mut().enumerate() {
            for corner in &self.features[shape].corners {
                corners.push(ChartCorner {
                    point: self.chart.to_local(&corner.point),
                    edge: edge_label(shape, corner),
                });
            }
        }
        if self.corners[0].len() + self.corners[1].len() + 2 <= FEW_POINTS {
            self.clip_with::<{ FEW_POINTS + 1 }>(window);
        } else {
            self.clip_with::<{ MOST_POINTS + 1 }>(window);
        }
    }

    #[inline(never)]
    fn clip_with<const N: usize>(&mut self, window: Window) {
        let mut cutter = Cutter::<N>::new();
        cutter.start(&self.corners[1 - self.reference]);
        let Some(Footprint { slope, sideways }) = self.keep_over_reference(&mut cutter) else { return };

        let origin = self.corners[self.reference][0].point;
        let (sign, to_a) = [(1.0, 1.0), (-1.0, 0.0)][self.reference];
        let are_flat = self.features.iter().all(|feature| matches!(feature.relief, Relief::Flat));
        for &CutCorner { point, edges } in cutter.outline() {
            let offset = point - origin;
            let distance = (offset.z - seen(&offset).dot(&slope)) * sign;
            let on_a = V::new(point.x, point.y, point.z - to_a * distance);
            let flat = ClipPoint { on_a, distance, id: crossing_id(edges) };
            let Some(found) = (if are_flat { Some(flat) } else { self.on_surfaces(flat) }) else { continue };
            if (found.distance <= window.distance) & (seen(&offset).dot(&sideways).abs() <= window.sideways) {
                self.points.push(found);
            }
        }
        if self.features.iter().any(|feature| feature.rim.is_some()) && !cutter.outline().is_empty() {
            self.extent = Some(self.extent_of(cutter.outline()));
        }
    }

    /// Cuts by all sides of the reference. `None` if it has no extent in the chart.
    #[inline(always)]
    fn keep_over_reference<const N: usize>(&self, cutter: &mut Cutter<N>) -> Option<Footprint> {
        let reference = self.features[self.reference];
        let corners = &self.corners[self.reference][..];
        let keep_between = |cutter: &mut Cutter<N>, first: &ChartCorner, second: &ChartCorner| {
            let along = seen(&(second.point - first.point));
            cutter.keep_behind(first, &-along);
            cutter.keep_behind(second, &along);
        };
        let Some(face) = reference.normal else {
            let [first, second] = corners else { return None };
            let edge = second.point - first.point;
            let square = seen(&edge).norm_squared();
            if !(square > UPRIGHT * edge.norm_squared()) {
                return None;
            }
            keep_between(cutter, first, second);
            let sideways = Seen::new(edge.y, -edge.x) / sqrt(square);
            return Some(Footprint { slope: seen(&edge) * (edge.z / square), sideways });
        };
        if let [.., last] = corners
            && corners.len() > 1
        {
            let turn = self.turn()?;
            let mut start = last;
            let mut shortest = f64::INFINITY;
            let mut farthest = self.chart.origin.norm_squared();
            for end in corners {
                let side = seen(&(end.point - start.point)) * turn;
                cutter.keep_behind(start, &Seen::new(side.y, -side.x));
                shortest = lesser(side.norm_squared(), shortest);
                farthest = greater(end.point.norm_squared(), farthest);
                start = end;
            }
            if shortest <= LOST_SIDE * LOST_SIDE * farthest {
                keep_within_bounds(cutter, corners);
            }
            if let Some([first, second]) = reference.tips {
                keep_between(cutter, &corners[first], &corners[second]);
            }
        }
        let face = self.chart.axes.to_local(&face);
        Some(Footprint { slope: seen(&face) * (-1.0 / face.z), sideways: Seen::zeros() })
    }

    /// 1 if the corners of the reference run anticlockwise in the chart, and −1 if clockwise.
    #[inline(always)]
    fn turn(&self) -> Option<f64> {
        let [first, second, rest @ ..] = &self.corners[self.reference][..] else { return None };
        let far = rest.get(rest.len() / 2)?;
        let area = seen(&(second.point - first.point)).perp(&seen(&(far.point - first.point)));
        (area.abs() > 0.0).then(|| 1.0_f64.copysign(area))
    }

    /// How far a point of the chart is inside the sides of a reference that is a face.
    pub fn room_at(&self, point: &V) -> Option<f64> {
        let corners = &self.corners[self.reference];
        if corners.len() == 1 {
            return Some(f64::INFINITY);
        }
        let turn = self.turn()?;
        let inside = |(start, end): (&ChartCorner, &ChartCorner)| {
            let side = seen(&(end.point - start.point));
            turn * side.perp(&seen(&(point - start.point))) / side.norm()
        };
        corners.iter().zip(corners.iter().cycle().skip(1)).map(inside).reduce(lesser)
    }

    /// Moves a pair of points from the planes of uneven faces to their surfaces, if it can be shown to get there.
    #[inline(never)]
    fn on_surfaces(&self, ClipPoint { on_a, distance, id }: ClipPoint) -> Option<ClipPoint> {
        let normal = self.chart.normal();
        let point = self.chart.to_world(&on_a);
        let rise_of_a = self.features[0].rise(&point, normal)?;
        let rise_of_b = self.features[1].rise(&(point + normal * distance), &-normal)?;
        Some(ClipPoint { on_a: on_a + V::z() * rise_of_a, distance: distance - (rise_of_a + rise_of_b), id })
    }

    fn extent_of(&self, outline: &[CutCorner]) -> Extent {
        let points = outline.iter().map(|corner| corner.point);
        let reaches =
            |shape: u32| outline.iter().flat_map(|corner| corner.edges).any(|edge| edge & 1 == shape);
        Extent {
            middle: self.chart.to_world(&(points.clone().sum::<V>() / outline.len() as f64)),
            area: area_vector(points).norm(),
            reaches_sides: [reaches(0), reaches(1)],
        }
    }
}

/// Cuts by the bounds of the reference, which stand in for sides that rounding has left no direction.
#[cold]
fn keep_within_bounds<const N: usize>(cutter: &mut Cutter<N>, corners: &[ChartCorner]) {
    for outward in [Seen::x(), -Seen::x(), Seen::y(), -Seen::y()] {
        let height = |corner: &ChartCorner| seen(&corner.point).dot(&outward);
        if let Some(farthest) = corners.iter().max_by(|a, b| height(a).total_cmp(&height(b))) {
            cutter.keep_behind(farthest, &outward);
        }
    }
}
