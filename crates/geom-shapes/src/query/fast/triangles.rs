//! A triangle against a box or a triangle.

use super::filtered::filtered;
use crate::query::general;
use crate::shapes::built_in::{Obb, Triangle};
use geom_convex::filter::triangles;
use geom_core::Real;
use geom_core::internal::widen;

#[inline]
pub fn triangle_obb<T: Real>(triangle: &Triangle<T>, obb: &Obb<T>) -> bool {
    let center = widen(&obb.center().coords);
    let axes = obb.axes.cast::<f64>();
    let half = widen(&obb.half_extents());
    let [a, b, c] = triangle.wide_corners();
    let corners = [axes.to_local(&(a - center)), axes.to_local(&(b - center)), axes.to_local(&(c - center))];
    let size = (corners[0].abs() + corners[1].abs() + corners[2].abs() + half).sum();
    filtered::<T>(
        size,
        #[inline(always)]
        |error| triangles::triangle_box(&corners, &half, size, error),
        || general::settle(triangle, obb),
    )
}

#[inline]
pub fn triangle_triangle<T: Real>(a: &Triangle<T>, b: &Triangle<T>) -> bool {
    let [origin, a1, a2] = a.wide_corners();
    let [b0, b1, b2] = b.wide_corners();
    let first = [a1 - origin, a2 - origin];
    let second = [b0 - origin, b1 - origin, b2 - origin];
    let size = (first[0].abs() + first[1].abs() + second[0].abs() + second[1].abs() + second[2].abs()).sum();
    filtered::<f64>(
        size,
        #[inline(always)]
        |error| triangles::triangle_triangle(&first, &second, size, error),
        || general::settle(a, b),
    )
}
