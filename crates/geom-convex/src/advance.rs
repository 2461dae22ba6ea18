//! Conservative advancement: move until the plane that separates the shapes is reached, and repeat.
//!
//! The distance is convex in time, so this is Newton's method from below. It never passes the first contact,
//! ends exactly on polytopes, and converges quadratically on curved shapes unless it only grazes them.

use crate::pair::{Pair, closed_forms};
use crate::placed::PlacedCore;
use crate::tolerance::CONVERGED;
use geom_core::internal::{V, lesser, sum_norm};
use geom_gjk::Proximity;

/// A graze halves its remaining time with each step.
const MAX_STEPS: usize = 128;
/// The advance ends within this many tolerances: one for the plane that it went to, and one for measuring again.
pub const ARRIVED: f64 = 2.0;
/// A graze may end this share of the position error farther away. All of it would exceed the promised bound.
const OVERSHOOT: f64 = 0.125;
/// Nothing moves farther than this in the pair's frame, so that the squares of its coordinates stay finite.
const FARTHEST: f64 = 1e100;
/// Two successive normals whose cosine is above this, 2.6° apart, are of one smooth surface and not of a rim.
const SMOOTH: f64 = 0.999;

/// Where an advance ended.
pub struct Stop {
    pub time: f64,
    /// Between the pair's own `a` and `b`, at that time.
    pub proximity: Proximity,
    /// False if the shapes will never be nearer than this before the limit.
    pub is_contact: bool,
}

/// Moves the pair's own `a` at `velocity` until it is within `margin` of `b`, or the time reaches `limit`.
pub fn advance(pair: &mut Pair, velocity: &V, limit: f64, margin: f64) -> Stop {
    let start = pair.a;
    let speed = sum_norm(velocity);
    let proximity = pair.grown(pair.between_cores(false, &mut None));
    let mut stop = Stop { time: 0.0, proximity, is_contact: true };
    for _ in 0..MAX_STEPS {
        let previous = &stop.proximity;
        let remaining = previous.distance - margin;
        let tolerance = ARRIVED * pair.tolerance() + CONVERGED * f64::EPSILON * speed * stop.time;
        if remaining <= tolerance {
            break;
        }
        let approach = previous.normal.dot(velocity);
        let time = lesser(stop.time + to_plane(pair, &previous.normal, remaining, margin) / approach, limit);
        let reaches_plane = approach > 0.0 && remaining - approach * (limit - stop.time) <= tolerance;
        if !(reaches_plane && time * speed < FARTHEST) {
            stop.is_contact = false;
            break;
        }

        pair.a = start.translated(&(velocity * time));
        pair.has_moved = true;
        let cores = closed_forms::between_cores(pair).unwrap_or_else(|| pair.nearest_points());
        let mut next = pair.grown(cores);
        // Cores that touch have no one normal. That of the plane just reached is the one that was hit.
        if next.distance + pair.radius() <= tolerance && !is_smooth_hit(pair, &next, previous) {
            next.normal = previous.normal;
        }
        // Rounding can carry a graze just past the edge that it touched.
        let is_past = next.normal.dot(velocity) < 0.0;
        if is_past && next.distance - margin <= tolerance + OVERSHOOT * pair.frame.position_error {
            next.normal = previous.normal;
            next.distance = margin;
        }
        stop.time = time;
        stop.proximity = next;
    }
    stop
}

/// How far it is to the plane with this normal. The distance of curved shapes can be more by their tolerance, and a step
/// by that would cross a sheet that is thinner.
fn to_plane(pair: &Pair, normal: &V, remaining: f64, margin: f64) -> f64 {
    if pair.is_exact() {
        return remaining;
    }
    let gap = pair.gap_along(&(normal * pair.sign())) * pair.frame.scale - margin;
    if gap > 0.0 { lesser(gap, remaining) } else { remaining }
}

/// Whether a closed form gave the next normal, and it continues the previous one.
fn is_smooth_hit(pair: &Pair, next: &Proximity, previous: &Proximity) -> bool {
    matches!((&pair.a, &pair.b), (PlacedCore::Point(_), PlacedCore::Frustum(_)))
        && next.normal.dot(&previous.normal) > SMOOTH
}
