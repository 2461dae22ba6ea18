//! Queries on one shape and a point.

use super::{fast, general};
use crate::parts::Parts;
use crate::parts::View;
use crate::shapes::{ShapeRef, Side};
use geom_convex::pair::{NoProximity, Request};
use geom_convex::{PoseChain, Proximity};
use geom_core::internal::check;
use geom_core::internal::tolerance::rounding;
use geom_core::internal::{max_norm, nan_point, positive, saturate, saturate_point, widen};
use geom_core::{Real, Shape};
use nalgebra::Point3;

/// Each projection gains 15 digits, and floats span 630.
const MAX_PROJECTIONS: usize = 48;
/// A projection has landed once its error is within this many ε of the numbers that the result is stored in.
const LANDED: f64 = 4.0;

/// The largest of the point's coordinates and the shape's stored lengths.
fn magnitude<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> f64 {
    let of_shape = shape.view().with_envelope(|piece| {
        PoseChain::poses(piece.chain)
            .map(|pose| max_norm(&pose.translation))
            .fold(piece.magnitude(), f64::max)
    });
    of_shape.unwrap_or(0.0).max(max_norm(&widen(&point.coords)))
}

pub fn contains_point_approx<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> bool {
    shape.contains_point_within(point, rounding(magnitude(shape, point)))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn closest_point<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> Point3<T> {
    let verdict = fast::verdict(ShapeRef::Point(point), shape);
    if verdict == Some(true) {
        return *point;
    }
    fast::closest_to_outside(shape, point).unwrap_or_else(|| {
        match general::proximity(ShapeRef::Point(point), shape, Request::distance().knowing(verdict)) {
            Ok(found) => landed(shape, found.proximity),
            Err(NoProximity::Meeting) => *point,
            Err(NoProximity::Beyond) => nan_point(),
        }
    })
}

/// From a point to the surface. The distance is not positive inside.
fn to_surface<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> Option<Proximity> {
    let found = general::proximity(ShapeRef::Point(point), shape, Request::depth(f64::INFINITY));
    found.ok().map(|found| found.proximity)
}

pub fn closest_surface_point<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> Point3<T> {
    to_surface(shape, point).map_or_else(nan_point, |found| landed(shape, found))
}

/// A projection is accurate relative to how far it went, so a long one is repeated from where it landed.
fn landed<T: Real>(shape: ShapeRef<T>, mut found: Proximity) -> Point3<T> {
    let mut foot = saturate_point(&found.on_b);
    for _ in 0..MAX_PROJECTIONS {
        let error = found.distance.abs() * f64::EPSILON;
        let is_lost_in = |size: f64| error <= LANDED * T::widen(T::EPSILON) * size;
        if is_lost_in(max_norm(&found.on_b)) || is_lost_in(magnitude(shape, &foot)) {
            break;
        }
        let Some(again) = to_surface(shape, &foot) else { break };
        // From inside a solid, the nearest surface may be another one.
        if again.distance <= 0.0 && !matches!(shape, ShapeRef::HalfSpace(_)) {
            break;
        }
        found = again;
        foot = saturate_point(&again.on_b);
    }
    foot
}

pub fn signed_distance<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> T {
    let Some(Proximity { distance, .. }) = to_surface(shape, point) else { return T::INFINITY };
    if distance <= 0.0 {
        let is_thin = matches!(shape.view(), View::Convex(piece) if piece.is_thin());
        return if is_thin { T::zero() } else { saturate(distance) };
    }
    let is_behind_plane = matches!(shape, ShapeRef::Plane(plane) if plane.side(point) == Some(Side::Behind));
    if is_behind_plane { -positive::<T>(distance) } else { positive(distance) }
}

/// The origin of a shape that an edit can fill again.
pub fn vacant_at<T: Real>(shape: ShapeRef<T>) -> Option<Point3<T>> {
    let pose = match shape {
        ShapeRef::Voxels(voxels) if voxels.is_vacant() => voxels.pose(),
        ShapeRef::HeightField(field) if field.is_vacant() => field.pose(),
        _ => return None,
    };
    check::pose(&pose).ok().map(|()| pose.translation.vector.into())
}
