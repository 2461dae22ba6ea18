//! A ball against a point, a ball or a box.

use crate::query::general;
use crate::shapes::built_in::{Aabb, Obb, Sphere};
use geom_convex::exact::boxes::world_axis;
use geom_convex::filter::boxes::columns;
use geom_convex::filter::simple;
use geom_convex::tolerance::LINEAR_FILTER;
use geom_core::Real;
use geom_core::internal::sum_norm;
use geom_exact::{Lane, Vec3, compare_gap};
use nalgebra::Point3;

#[inline]
pub fn point_ball<T: Real>(point: &Point3<T>, ball: &Sphere<T>) -> bool {
    simple::within(&(point - ball.center()).into(), ball.radius())
        .by_sign_or_else(|| general::settle(point, ball))
}

#[inline(always)]
pub fn ball_ball<T: Real>(a: &Sphere<T>, b: &Sphere<T>) -> bool {
    simple::ball_ball(&Vec3::from(a.center().coords), a.radius(), &Vec3::from(b.center().coords), b.radius())
        .by_sign_or_else(|| balls_in_a_row(a, b))
}

/// Packed balls touch along a world axis.
#[cold]
#[inline(never)]
fn balls_in_a_row<T: Real>(a: &Sphere<T>, b: &Sphere<T>) -> bool {
    let offset = b.center() - a.center();
    let axis = (0..3).find(|i| offset[(i + 1) % 3].is_zero() && offset[(i + 2) % 3].is_zero());
    let ordering = axis.and_then(|i| compare_gap(a.center()[i], b.center()[i], a.radius(), b.radius()));
    ordering.map_or_else(|| general::settle(a, b), |ordering| ordering.is_le())
}

#[inline(always)]
pub fn ball_aabb<T: Real>(ball: &Sphere<T>, aabb: &Aabb<T>) -> bool {
    simple::ball_aabb(
        &Vec3::from(ball.center().coords),
        ball.radius(),
        &Vec3::from(aabb.min().coords),
        &Vec3::from(aabb.max().coords),
    )
    .by_sign_or_else(|| ball_on_aabb(ball, aabb))
}

/// A resting ball is over a face, where its distance is a plain difference.
#[inline(never)]
fn ball_on_aabb<T: Real>(ball: &Sphere<T>, aabb: &Aabb<T>) -> bool {
    let center = ball.center();
    let nearest = Vec3::from(center.coords)
        .larger(&Vec3::from(aabb.min().coords))
        .smaller(&Vec3::from(aabb.max().coords))
        .0;
    let is_over = |i: usize| center[i % 3] == nearest[i % 3];
    let axis = (0..3).find(|i| is_over(i + 1) && is_over(i + 2));
    let ordering = axis.and_then(|i| compare_gap(center[i], nearest[i], ball.radius(), T::zero()));
    ordering.map_or_else(|| general::settle(ball, aabb), |ordering| ordering.is_le())
}

#[inline(always)]
pub fn ball_obb<T: Real>(ball: &Sphere<T>, obb: &Obb<T>) -> bool {
    let offset = (ball.center() - obb.center()).into();
    simple::ball_box(&offset, ball.radius(), &columns(&obb.axes.0), &obb.half_extents().into())
        .by_sign_or_else(|| ball_on_obb(ball, obb))
}

/// The same for a face that is exactly level.
#[inline(never)]
fn ball_on_obb<T: Real>(ball: &Sphere<T>, obb: &Obb<T>) -> bool {
    let offset = ball.center() - obb.center();
    let half = obb.half_extents();
    let excess = obb.axes.to_local(&offset).abs() - half;
    let error = sum_norm(&offset).error_bound(LINEAR_FILTER);
    let is_over = |i: usize| excess[i % 3] < -error;
    let ordering = (0..3).find(|own| is_over(own + 1) && is_over(own + 2)).and_then(|own| {
        let world = world_axis(&obb.rotation(), &obb.axes.0[own], own)?;
        compare_gap(ball.center()[world], obb.center()[world], half[own], ball.radius())
    });
    ordering.map_or_else(|| general::settle(ball, obb), |ordering| ordering.is_le())
}
