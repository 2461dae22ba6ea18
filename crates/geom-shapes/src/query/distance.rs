//! Distance and closest points. The exact verdict comes first, and the measurement follows it.

use super::{fast, general};
use crate::parts::PartName;
use crate::parts::{CommonPoint, PartProximity};
use crate::shapes::ShapeRef;
use geom_convex::Proximity;
use geom_convex::pair::{NoProximity, Request};
use geom_core::internal::{V, nan_point, positive, saturate_point};
use geom_core::{ClosestPoints, Real};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn distance<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> T {
    let verdict = fast::verdict(a, b);
    if verdict == Some(true) {
        return T::zero();
    }
    if let Some(Proximity { distance, .. }) = fast::proximity(a, b, verdict) {
        return if distance > 0.0 { positive(distance) } else { T::zero() };
    }
    match general::proximity(a, b, Request::distance().knowing(verdict)) {
        Ok(found) => positive(found.distance()),
        Err(NoProximity::Meeting) => T::zero(),
        Err(NoProximity::Beyond) => T::INFINITY,
    }
}

#[inline]
pub fn is_within<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, distance: T) -> bool {
    if distance > T::zero() {
        general::is_within(a, b, T::widen(distance))
    } else {
        general::intersects(a, b)
    }
}

pub fn closest_points<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> ClosestPoints<T> {
    let found = match general::proximity(a, b, Request::distance()) {
        Ok(PartProximity { proximity, parts }) => Some(rounded(&proximity.on_a, &proximity.on_b, parts)),
        Err(NoProximity::Meeting) => {
            general::common_point(a, b).map(|CommonPoint { point, parts }| rounded(&point, &point, parts))
        }
        Err(NoProximity::Beyond) => None,
    };
    found.unwrap_or_else(|| ClosestPoints::new(nan_point(), nan_point()))
}

fn rounded<T: Real>(on_a: &V, on_b: &V, parts: [PartName; 2]) -> ClosestPoints<T> {
    let mut points = ClosestPoints::new(saturate_point(on_a), saturate_point(on_b));
    [points.part_a, points.part_b] = PartName::public(parts);
    points
}
