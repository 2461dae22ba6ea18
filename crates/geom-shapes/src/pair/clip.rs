//! The overlap of two features as seen along a normal, cut down to four points.

use super::feature::{Feature, MOST_CORNERS};
use crate::base::*;
use arrayvec::ArrayVec;

/// A point this near a corner, relative to the patch's size, takes the corner's name. So boxes of one size
/// keep their ids while they shift against each other.
const AT_CORNER: f64 = 0.02;
/// A candidate must be this much better to displace an earlier one, so that ties do not flicker.
const PREFERENCE: f64 = 1.02;
/// Depth that a patch may give up to stay the same from step to step, relative to its size: a face's
/// normal or a point that is nearly as deep as the best is kept. Otherwise resting shapes would flicker.
pub(super) const FACE_BIAS: f64 = 2e-4;

/// A pair of points, on `a` and `width` farther along the normal on `b`.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub on_a: V,
    pub width: f64,
    pub id: u64,
}

const MOST: usize = 2 * MOST_CORNERS + 2;
pub(super) type Spots = ArrayVec<Spot, MOST>;

/// A point of the feature being clipped, and the edges that arrive at it and leave it.
#[derive(Clone, Copy)]
struct Crossing {
    point: V,
    edges: [u32; 2],
}

/// Names the edge that starts at a corner, or with `is_corner` the corner.
#[inline(always)]
fn label(side: usize, number: u32, is_corner: bool) -> u32 {
    (number + 1) << 2 | u32::from(is_corner) << 1 | side as u32
}

#[inline(always)]
fn id(first: u32, second: u32) -> u64 {
    u64::from(first.min(second)) << 32 | u64::from(first.max(second))
}

/// Keeps the part of a polygon or segment where `height` is not positive (Sutherland and Hodgman).
#[inline(always)]
fn cut(
    from: &ArrayVec<Crossing, MOST>,
    to: &mut ArrayVec<Crossing, MOST>,
    is_closed: bool,
    edge: u32,
    height: impl Fn(&V) -> f64,
) {
    to.clear();
    let Some(mut previous) = (if is_closed { from.last() } else { from.first() }) else { return };
    let mut before = height(&previous.point);
    for current in from {
        let now = height(&current.point);
        if (before > 0.0) != (now > 0.0) {
            let point = previous.point + (current.point - previous.point) * (before / (before - now));
            let _ = to.try_push(Crossing {
                point,
                edges: if now > 0.0 { [current.edges[0], edge] } else { [edge, current.edges[0]] },
            });
        }
        if now <= 0.0 {
            let _ = to.try_push(*current);
        }
        (previous, before) = (current, now);
    }
}

/// The points of both features that face each other along `normal` and are at most `widest` apart. Two
/// edges face each other where they are within `stray` of being in one plane with the normal.
#[inline]
pub(super) fn overlap(features: [&Feature; 2], normal: &V, widest: f64, stray: f64, spots: &mut Spots) {
    let facing = |side: usize| {
        features[side]
            .normal
            .map_or(0.0, |own| own.dot(normal).abs() + f64::from(features[side].corners.len() == 1))
    };
    let side = usize::from(facing(1) > facing(0) + 1e-3);
    let (reference, incident) = (features[side], features[1 - side]);
    let (Some(&(origin, _)), Some(&(mut last))) = (reference.corners.first(), incident.corners.last()) else {
        return;
    };
    let (mut front, mut back) = (&mut ArrayVec::new(), &mut ArrayVec::new());
    for &(point, number) in &incident.corners {
        front.push(Crossing {
            point,
            edges: [label(1 - side, last.1, false), label(1 - side, number, false)],
        });
        last = (point, number);
    }
    let (is_closed, corners) = (incident.corners.len() > 2, &reference.corners[..]);
    let mut clip = |edge: u32, start: &V, outward: V| {
        cut(front, back, is_closed, edge, |point| (point - start).dot(&outward));
        core::mem::swap(&mut front, &mut back);
    };
    let mut sideways = V::zeros();
    let surface = match (reference.normal, corners) {
        (Some(surface), [_]) => surface,
        (Some(surface), [first, second, rest @ ..]) => {
            let area = (second.0 - first.0)
                .cross(&(rest.get(rest.len() / 2).unwrap_or(first).0 - first.0))
                .dot(normal);
            if !(area.abs() > 0.0) {
                return;
            }
            let up = normal * 1.0_f64.copysign(area);
            let mut start = &corners[corners.len() - 1];
            for end in corners {
                clip(label(side, start.1, false), &start.0, (end.0 - start.0).cross(&up));
                start = end;
            }
            surface
        }
        (None, [first, second]) => {
            let along = reject(&(second.0 - first.0), normal);
            // An edge that points along the normal touches with its end alone.
            let is_lying = along.norm_squared() > 0.01 * (second.0 - first.0).norm_squared();
            let Some(aside) = unit(&along.cross(normal)).filter(|_| is_lying) else { return };
            sideways = aside;
            clip(label(side, first.1, false), &first.0, -along);
            clip(label(side, second.1, false), &second.0, along);
            reject(normal, &(second.0 - first.0))
        }
        _ => return,
    };
    let slope = surface * (if side == 0 { 1.0 } else { -1.0 } / surface.dot(normal));
    for &Crossing { point, edges } in front.iter() {
        let width = (point - origin).dot(&slope);
        if width <= widest && (point - origin).dot(&sideways).abs() <= stray {
            spots.push(Spot {
                on_a: if side == 0 { point - normal * width } else { point },
                width,
                id: id(edges[0], edges[1]),
            });
        }
    }
}

/// Picks up to four of `spots` that span them, the deepest among them, and names them.
#[inline]
pub(super) fn reduce(spots: &[Spot], features: [&Feature; 2], normal: &V) -> ArrayVec<Spot, 4> {
    let mut chosen: ArrayVec<Spot, 4> = ArrayVec::new();
    let Some(some) = spots.first() else { return chosen };
    let size = spots.iter().fold(0.0, |size, spot| greater(size, (spot.on_a - some.on_a).norm_squared()));
    if spots.len() <= 4 {
        chosen.extend(spots.iter().copied());
    } else {
        let best = |score: &dyn Fn(&Spot) -> f64| {
            *spots
                .iter()
                .fold((some, score(some)), |best, spot| {
                    if score(spot) > greater(best.1 * PREFERENCE, best.1) {
                        (spot, score(spot))
                    } else {
                        best
                    }
                })
                .0
        };
        // The order of the list can change between steps. An odd direction does not.
        let odd = V::new(0.836, 0.427, 0.345);
        let first = *spots
            .iter()
            .fold(some, |best, spot| if (spot.on_a - best.on_a).dot(&odd) > 0.0 { spot } else { best });
        let second = best(&|spot| (spot.on_a - first.on_a).norm_squared());
        let across = (second.on_a - first.on_a).cross(normal);
        chosen.extend([
            first,
            best(&|spot| (spot.on_a - first.on_a).dot(&across)),
            second,
            best(&|spot| (first.on_a - spot.on_a).dot(&across)),
        ]);
        let deepest =
            *spots.iter().fold(some, |best, spot| if spot.width < best.width { spot } else { best });
        include(&mut chosen, deepest, FACE_BIAS * sqrt(size));
    }
    let mut named: ArrayVec<Spot, 4> = ArrayVec::new();
    for mut spot in chosen {
        let is_near = |point: &V| {
            let offset = point - spot.on_a;
            offset.norm_squared() - offset.dot(normal) * offset.dot(normal) <= AT_CORNER * AT_CORNER * size
        };
        let corner = |side: usize| {
            features[side]
                .corners
                .iter()
                .find(|corner| is_near(&corner.0))
                .map(|corner| label(side, corner.1, true))
        };
        spot.id = corner(0).or_else(|| corner(1)).map_or(spot.id, |corner| id(corner, corner));
        match named.iter_mut().find(|other| other.id == spot.id) {
            Some(twin) if spot.width < twin.width => *twin = spot,
            Some(_) => {}
            None => named.push(spot),
        }
    }
    named
}

/// Makes sure of a point that is deeper than all the others by more than `tolerance`.
pub(super) fn include(chosen: &mut ArrayVec<Spot, 4>, deepest: Spot, tolerance: f64) {
    if chosen.iter().all(|spot| spot.width > deepest.width + tolerance) && chosen.try_push(deepest).is_err() {
        let distance = |spot: &Spot| (spot.on_a - deepest.on_a).norm_squared();
        chosen
            .iter_mut()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .into_iter()
            .for_each(|nearest| *nearest = deepest);
    }
}
