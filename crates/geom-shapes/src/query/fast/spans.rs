//! Capsules and cylinders, by their axes.

use super::filtered::filtered;
use crate::query::general;
use crate::shapes::AsShapeRef;
use crate::shapes::built_in::{Capsule, Cylinder, Obb, Sphere};
use geom_convex::filter::spans::LineSpan;
use geom_convex::filter::{position_error, spans};
use geom_convex::tolerance::CURVED_TOUCH;
use geom_core::Real;
use geom_core::internal::{V, is_moderate, sum_norm, widen};
use nalgebra::Point3;

/// A cylinder is filtered with an error of this many touch tolerances. That is well outside what counts
/// as touching, so the filter never contradicts the general test.
const CLEAR_OF_TOUCH: f64 = 8.0;

/// The segment from `a` to `b`, relative to `origin`.
#[inline(always)]
fn axis<T: Real>(a: Point3<T>, b: Point3<T>, origin: &V) -> LineSpan {
    let start = widen(&a.coords);
    LineSpan::segment(start - origin, widen(&b.coords) - start)
}

/// Two segments relative to the start of the first, and the 1-norm of all that they span.
#[inline(always)]
fn two_axes<T: Real>([a, b]: [Point3<T>; 2], [c, d]: [Point3<T>; 2]) -> ([LineSpan; 2], f64) {
    let origin = widen(&a.coords);
    let first = LineSpan::segment(V::zeros(), widen(&b.coords) - origin);
    let second = axis(c, d, &origin);
    ([first, second], (first.edge.abs() + second.start.abs() + second.edge.abs()).sum())
}

#[inline]
pub fn ball_capsule<T: Real>(ball: &Sphere<T>, capsule: &Capsule<T>) -> bool {
    let span = axis(capsule.a(), capsule.b(), &widen(&ball.center().coords));
    let radius = T::widen(ball.radius()) + T::widen(capsule.radius());
    let size = sum_norm(&span.start) + sum_norm(&span.edge) + radius;
    filtered::<f64>(size, |error| spans::ball_span(&span, radius, error), || general::settle(ball, capsule))
}

#[inline]
pub fn capsule_capsule<T: Real>(a: &Capsule<T>, b: &Capsule<T>) -> bool {
    let ([first, second], extent) = two_axes([a.a(), a.b()], [b.a(), b.b()]);
    let radius = T::widen(a.radius()) + T::widen(b.radius());
    filtered::<f64>(
        extent + radius,
        #[inline(always)]
        |error| spans::span_span(&first, &second, radius, error),
        || general::settle(a, b),
    )
}

#[inline]
pub fn cylinder_cylinder<T: Real>(a: &Cylinder<T>, b: &Cylinder<T>) -> bool {
    let ([first, second], extent) = two_axes([a.a(), a.b()], [b.a(), b.b()]);
    let (radius_a, radius_b) = (T::widen(a.radius()), T::widen(b.radius()));
    let size = extent + radius_a + radius_b;
    if !is_moderate(size) {
        return general::settle(a, b);
    }
    // This filter leaves many pairs open, so what follows it is not a cold path.
    spans::cylinders(&first, radius_a, &second, radius_b, CLEAR_OF_TOUCH * CURVED_TOUCH * size)
        .or_else(|| general::intersects(a.as_shape_ref(), b.as_shape_ref()))
}

/// A segment in the frame of a box, and the 1-norm of all that they span.
#[inline(always)]
fn in_box<T: Real>([a, b]: [Point3<T>; 2], obb: &Obb<T>) -> (LineSpan, f64) {
    let span = axis(a, b, &widen(&obb.center().coords));
    let axes = obb.axes.cast::<f64>();
    let extent = (span.start.abs() + span.edge.abs() + widen(&obb.half_extents())).sum();
    (LineSpan::segment(axes.to_local(&span.start), axes.to_local(&span.edge)), extent)
}

#[inline]
pub fn capsule_obb<T: Real>(capsule: &Capsule<T>, obb: &Obb<T>) -> bool {
    let (local, extent) = in_box([capsule.a(), capsule.b()], obb);
    let radius = T::widen(capsule.radius());
    filtered::<T>(
        extent + radius,
        #[inline(always)]
        |error| spans::span_box(&local, &widen(&obb.half_extents()), radius, error),
        || general::settle(capsule, obb),
    )
}

#[inline]
pub fn cylinder_obb<T: Real>(cylinder: &Cylinder<T>, obb: &Obb<T>) -> bool {
    let (local, extent) = in_box([cylinder.a(), cylinder.b()], obb);
    let radius = T::widen(cylinder.radius());
    let size = extent + radius;
    if !is_moderate(size) {
        return general::settle(cylinder, obb);
    }
    let error = position_error::<T>(size) + CLEAR_OF_TOUCH * CURVED_TOUCH * size;
    spans::cylinder_box(&local, radius, &widen(&obb.half_extents()), error)
        .or_else(|| general::intersects(cylinder.as_shape_ref(), obb.as_shape_ref()))
}
