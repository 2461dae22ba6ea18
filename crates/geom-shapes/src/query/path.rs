//! A shape along any path, of which only the poses and a bound on the speed are known.
//!
//! If the shapes are not within `margin + speed × half` at one time, they are beyond the margin for `half` on either side
//! of it. That test is exact, and for meshes far cheaper than a distance. The steps double and halve with its answers.

use super::general;
use super::movers::TOUCH;
use super::sweep::to_impact;
use crate::parts::PartImpact;
use crate::shapes::ShapeRef;
use geom_convex::Pose;
use geom_convex::manifold::rounds_within;
use geom_core::internal::{V, check, greater, lesser, round_down, round_up, sum_norm, widen};
use geom_core::{Error, Impact, Real};
use nalgebra::Isometry3;

/// A path of 1 m that keeps 10 µm beyond the margin takes about this many tests.
const MAX_TESTS: usize = 1 << 17;
/// A step grows by this factor after a test that passes. Doubling would fail every other time along a wall.
const GROWTH: f64 = 1.5;
/// The last test leaves the shapes within this many times its room of the margin.
const ARRIVED: f64 = 4.0;
/// Up to a speed of this many times the shape's size, what the rounding of the time leaves still counts as contact.
const FAST: f64 = 64.0;

pub fn sweep_path<T: Real>(
    shapes @ [shape, other]: [ShapeRef<T>; 2],
    pose_at: &mut dyn FnMut(T) -> Isometry3<T>,
    max_speed: T,
    margin: T,
) -> Result<Option<Impact<T>>, Error> {
    let bounds = check::bounded("shape", &shape)?;
    check::size("max_speed", max_speed)?;
    let (low, high) = (widen(&bounds.min.coords), widen(&bounds.max.coords));
    let reach = sum_norm(&low.abs().sup(&high.abs()));
    let mut pose_at = |time: T| {
        let pose = pose_at(time);
        check::pose(&pose).map(|()| Pose::identity(V::zeros()).replaced(&pose, reach))
    };
    let margin = greater(margin, T::zero());
    let (wide_margin, speed) = (T::widen(margin), T::widen(max_speed));
    let size = (high - low).max();
    let touch = TOUCH * size + speed * T::widen(T::EPSILON);

    let mut clear = 0.0;
    let mut half = 0.5;
    let mut tests = 0;
    let is_bound = loop {
        let middle = lesser(round_down::<T>(clear + half), round_up(0.5 * (clear + 1.0)));
        half = T::widen(middle) - clear;
        let room = (speed * half).next_up();
        if tests == MAX_TESTS || !(half > 0.0 && (wide_margin + room).is_finite()) {
            break tests == MAX_TESTS;
        }
        tests += 1;
        if !general::posed_is_within(shape, &pose_at(middle)?, other, (wide_margin + room).next_up()) {
            clear = T::widen(middle) + half;
            if clear >= 1.0 {
                return Ok(None);
            }
            half *= GROWTH;
        } else if room <= touch || speed == 0.0 {
            break false;
        } else {
            half *= 0.5;
        }
    };
    let time = round_down::<T>(clear);
    let pose = pose_at(time)?;
    let measure = |within: f64| general::posed_proximity(shapes, Some(&pose), within);
    let Some(mut contact) = measure(wide_margin + ARRIVED * touch).or_else(|| measure(f64::INFINITY)) else {
        return Ok(None);
    };
    // At a high enough speed, the least step of the time is too long to prove anything near the other shape.
    let lengths = FAST * size + reach + sum_norm(&pose.translation) + wide_margin;
    let has_arrived =
        contact.distance() <= wide_margin + ARRIVED * (TOUCH * size + T::widen(T::EPSILON) * lengths);
    if !is_bound && has_arrived && !rounds_within(contact.distance(), margin) {
        contact.proximity.distance = wide_margin;
    }
    Ok(Some(to_impact(&PartImpact { time: T::widen(time), contact })))
}
