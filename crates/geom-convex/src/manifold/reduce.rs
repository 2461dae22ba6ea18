//! Cutting an overlap down to four points, with ids that last from step to step.

use super::clip::{ClipPoint, corner_id};
use super::feature::{Corner, Feature};
use crate::tolerance::FACE_BIAS;
use arrayvec::ArrayVec;
use geom_core::internal::{V, greater, sqrt};

/// A point this near a corner, relative to the patch's size, takes the corner's id. So boxes of one size
/// keep their ids while they shift against each other.
const AT_CORNER: f64 = 0.02;
/// A candidate must be this much better to displace an earlier one, so that ties do not flicker.
const PREFERENCE: f64 = 1.02;
/// The order of the points can change between steps. Which is farthest along an odd direction does not.
const ODD_DIRECTION: V = V::new(0.836, 0.427, 0.345);

type Chosen = ArrayVec<ClipPoint, 4>;

/// Picks up to four of `points` that span them, the deepest among them, and names them.
#[inline]
pub(super) fn reduce(points: &[ClipPoint], features: [&Feature; 2], normal: &V) -> Chosen {
    let Some(any) = points.first() else { return Chosen::new() };
    let squared_size =
        points.iter().fold(0.0, |size, point| greater(size, (point.on_a - any.on_a).norm_squared()));
    let chosen = if points.len() <= 4 {
        points.iter().copied().collect()
    } else {
        let mut chosen = spanning(points, normal);
        let deepest =
            points.iter().fold(any, |best, point| if point.distance < best.distance { point } else { best });
        include(&mut chosen, *deepest, FACE_BIAS * sqrt(squared_size));
        chosen
    };

    let mut named = Chosen::new();
    for mut point in chosen {
        point.id = nearby_corner(&point, features, normal, squared_size).unwrap_or(point.id);
        match named.iter_mut().find(|other| other.id == point.id) {
            Some(twin) if point.distance < twin.distance => *twin = point,
            Some(_) => {}
            None => named.push(point),
        }
    }
    named
}

/// Two points that are far apart, and the farthest to either side of the line between them.
#[inline]
fn spanning(points: &[ClipPoint], normal: &V) -> Chosen {
    let leader = points.iter().fold(&points[0], |best, point| {
        if (point.on_a - best.on_a).dot(&ODD_DIRECTION) > 0.0 { point } else { best }
    });
    let opposite = best_by(points, |point| (point - leader.on_a).norm_squared());
    let across = (opposite.on_a - leader.on_a).cross(normal);
    let left = best_by(points, |point| (point - leader.on_a).dot(&across));
    let right = best_by(points, |point| (leader.on_a - point).dot(&across));
    [*leader, left, opposite, right].into()
}

#[inline]
fn best_by(points: &[ClipPoint], score: impl Fn(&V) -> f64) -> ClipPoint {
    let mut best = &points[0];
    let mut highest = score(&best.on_a);
    for point in &points[1..] {
        let own = score(&point.on_a);
        if own > greater(highest * PREFERENCE, highest) {
            best = point;
            highest = own;
        }
    }
    *best
}

/// The id of a corner of either feature that is at `point`, as seen along the normal.
#[inline(always)]
fn nearby_corner(point: &ClipPoint, features: [&Feature; 2], normal: &V, squared_size: f64) -> Option<u64> {
    let is_near = |corner: &&Corner| {
        let offset = corner.point - point.on_a;
        offset.norm_squared() - offset.dot(normal) * offset.dot(normal)
            <= AT_CORNER * AT_CORNER * squared_size
    };
    let of =
        |shape: usize| features[shape].corners.iter().find(is_near).map(|corner| corner_id(shape, corner));
    of(0).or_else(|| of(1))
}

/// Makes sure of a point that is deeper than all the others by more than `tolerance`.
pub(super) fn include(chosen: &mut Chosen, deepest: ClipPoint, tolerance: f64) {
    let is_needed = chosen.iter().all(|point| point.distance > deepest.distance + tolerance);
    if is_needed && chosen.try_push(deepest).is_err() {
        let remoteness = |point: &ClipPoint| (point.on_a - deepest.on_a).norm_squared();
        if let Some(nearest) = chosen.iter_mut().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))) {
            *nearest = deepest;
        }
    }
}
