//! Cutting an overlap down to four points, with ids that last from step to step.

use super::clip::{ClipPoint, corner_id};
use super::corner::Corner;
use super::feature::Feature;
use crate::tolerance::FACE_BIAS;
use arrayvec::ArrayVec;
use geom_core::internal::{V, greater, lesser, sqrt};

/// A point this near a corner, relative to the patch's size, takes the corner's id. So boxes of one size
/// keep their ids while they shift against each other.
const AT_CORNER: f64 = 0.02;
/// Two points this near each other, relative to the patch's size, are one.
const SAME_POINT: f64 = 1e-4;
/// A candidate must be this much better to displace an earlier one, so that ties do not flicker.
const PREFERENCE: f64 = 1.02;
/// One side of a patch's diagonal is nearly empty if it has less than this share of the other's area.
const LOPSIDED: f64 = 0.25;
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
    for point in chosen {
        let is_twin = |other: &ClipPoint| {
            squared_sideways(&(other.on_a - point.on_a), normal) <= SAME_POINT * SAME_POINT * squared_size
        };
        if let Some(twin) = named.iter_mut().find(|other| is_twin(other)) {
            if point.distance < twin.distance {
                *twin = ClipPoint { id: twin.id, ..point };
            }
            continue;
        }
        let corner = nearby_corner(&point, features, normal, squared_size);
        let mut ids = corner.into_iter().chain([point.id]);
        if let Some(id) = ids.find(|id| named.iter().all(|other| other.id != *id)) {
            named.push(ClipPoint { id, ..point });
        }
    }
    named
}

/// Two points that are far apart, and the two that add the most area to them. Some may be the same.
#[inline]
pub(super) fn spanning(points: &[ClipPoint], normal: &V) -> Chosen {
    let leader = *points.iter().fold(&points[0], |best, point| {
        if (point.on_a - best.on_a).dot(&ODD_DIRECTION) > 0.0 { point } else { best }
    });
    let opposite = best_by(points, |point| (point - leader.on_a).norm_squared());
    // Twice the area that a point adds on the left of a side.
    let gain = |from: &ClipPoint, to: &ClipPoint, point: &V| {
        (point - from.on_a).dot(&(to.on_a - from.on_a).cross(normal))
    };
    let left = best_by(points, |point| gain(&leader, &opposite, point));
    let right = best_by(points, |point| gain(&opposite, &leader, point));

    // Where the two are the ends of one side of the patch, there is nothing beyond them.
    let [left_gain, right_gain] =
        [gain(&leader, &opposite, &left.on_a), gain(&opposite, &leader, &right.on_a)];
    let [first, apex, last] =
        if left_gain < right_gain { [opposite, right, leader] } else { [leader, left, opposite] };
    let least_gain = lesser(left_gain, right_gain);
    if least_gain < LOPSIDED * greater(left_gain, right_gain) {
        let beside = |point: &V| greater(gain(&first, &apex, point), gain(&apex, &last, point));
        let fourth = best_by(points, beside);
        if beside(&fourth.on_a) > least_gain {
            return [first, apex, last, fourth].into();
        }
    }
    [leader, left, opposite, right].into()
}

#[inline(always)]
fn squared_sideways(offset: &V, normal: &V) -> f64 {
    (offset - normal * offset.dot(normal)).norm_squared()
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

/// The id of the corner of either feature that is at `point`, as seen along the normal.
#[inline(always)]
fn nearby_corner(point: &ClipPoint, features: [&Feature; 2], normal: &V, squared_size: f64) -> Option<u64> {
    let of = |shape: usize| {
        let mut least = AT_CORNER * AT_CORNER * squared_size;
        let mut nearest: Option<&Corner> = None;
        for corner in &features[shape].corners {
            let square = squared_sideways(&(corner.point - point.on_a), normal);
            if square <= least {
                least = square;
                nearest = Some(corner);
            }
        }
        nearest.map(|corner| corner_id(shape, corner))
    };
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
