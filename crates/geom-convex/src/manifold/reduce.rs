//! Cutting an overlap down to four points, with ids that last from step to step.

use super::chart::{Seen, seen};
use super::clip::{ClipPoint, Overlap};
use super::cut::ChartCorner;
use super::label::corner_id;
use crate::tolerance::FACE_BIAS;
use arrayvec::ArrayVec;
use core::hint::select_unpredictable;
use geom_core::internal::{greater, lesser, sqrt};

/// A point this near a corner, relative to the patch's size, takes the corner's id. So boxes of one size
/// keep their ids while they shift against each other.
const AT_CORNER: f64 = 0.02;
/// Two points this near each other, relative to the patch's size, are one.
const SAME_POINT: f64 = 1e-4;
/// A candidate must be this much better to displace an earlier one, so that ties do not flicker.
const PREFERENCE: f64 = 1.02;
/// One side of a patch's diagonal is nearly empty if it has less than this share of the other's area.
const LOPSIDED: f64 = 0.25;

pub(super) type Chosen = ArrayVec<ClipPoint, 4>;

/// Picks up to four points that span an overlap, the deepest among them. They are named, and out of the chart.
#[inline]
pub(super) fn reduce(overlap: &Overlap) -> Chosen {
    let points = &overlap.points[..];
    let mut named = Chosen::new();
    let Some(mut deepest) = points.first() else { return named };
    let mut squared_size = 0.0;
    for point in points {
        squared_size = greater(squared_size, (point.on_a - points[0].on_a).norm_squared());
        deepest = select_unpredictable(point.distance < deepest.distance, point, deepest);
    }
    let mut spanning_points;
    let chosen = if points.len() <= 4 {
        points
    } else {
        spanning_points = spanning(points, &overlap.chart.odd_direction());
        include(&mut spanning_points, *deepest, FACE_BIAS * sqrt(squared_size));
        &spanning_points[..]
    };

    for point in chosen {
        let is_twin = |other: &ClipPoint| {
            seen(&(other.on_a - point.on_a)).norm_squared() <= SAME_POINT * SAME_POINT * squared_size
        };
        if let Some(twin) = named.iter_mut().find(|other| is_twin(other)) {
            if point.distance < twin.distance {
                *twin = ClipPoint { id: twin.id, ..*point };
            }
            continue;
        }
        // The first shape's corners have the last word.
        let at_corner = id_near(point, &overlap.corners[1], squared_size, point.id);
        let at_corner = id_near(point, &overlap.corners[0], squared_size, at_corner);
        if let Some(id) =
            [at_corner, point.id].into_iter().find(|id| named.iter().all(|other| other.id != *id))
        {
            named.push(ClipPoint { id, ..*point });
        }
    }
    for point in &mut named {
        point.on_a = overlap.chart.to_world(&point.on_a);
    }
    named
}

/// Of some points in a chart, two that are far apart and the two that add the most area to them. Some may be the same.
#[inline]
pub(super) fn spanning(points: &[ClipPoint], odd_direction: &Seen) -> Chosen {
    let leader = best_by(points, 1.0, |point| point.dot(odd_direction));
    let opposite = best_by(points, PREFERENCE, |point| (point - seen(&leader.on_a)).norm_squared());
    // Twice the area that a point adds on the left of a side.
    let gain = |from: &ClipPoint, to: &ClipPoint, point: Seen| {
        (point - seen(&from.on_a)).perp(&seen(&(to.on_a - from.on_a)))
    };
    let left = best_by(points, PREFERENCE, |point| gain(leader, opposite, point));
    let right = best_by(points, PREFERENCE, |point| gain(opposite, leader, point));

    // Where the two are the ends of one side of the patch, there is nothing beyond them.
    let [left_gain, right_gain] =
        [gain(leader, opposite, seen(&left.on_a)), gain(opposite, leader, seen(&right.on_a))];
    let least_gain = lesser(left_gain, right_gain);
    if least_gain < LOPSIDED * greater(left_gain, right_gain) {
        let [first, apex, last] =
            select_unpredictable(left_gain < right_gain, [opposite, right, leader], [leader, left, opposite]);
        let beside = |point: Seen| greater(gain(first, apex, point), gain(apex, last, point));
        let fourth = best_by(points, PREFERENCE, beside);
        if beside(seen(&fourth.on_a)) > least_gain {
            return [*first, *apex, *last, *fourth].into();
        }
    }
    [*leader, *left, *opposite, *right].into()
}

/// A later point wins only if its score is `preference` times as high.
#[inline(always)]
fn best_by(points: &[ClipPoint], preference: f64, score: impl Fn(Seen) -> f64) -> &ClipPoint {
    let mut best = &points[0];
    let mut to_beat = f64::NEG_INFINITY;
    for point in points {
        let own = score(seen(&point.on_a));
        let wins = own > to_beat;
        best = select_unpredictable(wins, point, best);
        // A choice between two floats would be compiled to a branch.
        to_beat = f64::from_bits(select_unpredictable(
            wins,
            greater(own * preference, own).to_bits(),
            to_beat.to_bits(),
        ));
    }
    best
}

/// The id of the corner that is at `point` as seen along the normal, and otherwise the one given.
#[inline(always)]
fn id_near(point: &ClipPoint, corners: &[ChartCorner], squared_size: f64, otherwise: u64) -> u64 {
    let mut least = AT_CORNER * AT_CORNER * squared_size;
    // No edge has this label.
    let mut nearest = 0;
    for corner in corners {
        let square = seen(&(corner.point - point.on_a)).norm_squared();
        nearest = select_unpredictable(square <= least, corner.edge, nearest);
        least = lesser(square, least);
    }
    select_unpredictable(nearest == 0, otherwise, corner_id(nearest))
}

/// Makes sure of a point that is deeper than all the others by more than `tolerance`.
#[inline]
pub(super) fn include(chosen: &mut Chosen, deepest: ClipPoint, tolerance: f64) {
    let is_needed =
        chosen.iter().fold(true, |all, point| all & (point.distance > deepest.distance + tolerance));
    if is_needed && chosen.try_push(deepest).is_err() {
        let remoteness = |point: &ClipPoint| (point.on_a - deepest.on_a).norm_squared();
        if let Some(nearest) = chosen.iter_mut().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))) {
            *nearest = deepest;
        }
    }
}
