//! The routing table of the yes/no query. For concrete shape types it folds away at compile time.

use super::kernels::*;
use super::rays;
use crate::ShapeRef::{self, *};
use crate::base::*;
use crate::composite::{self, Member};
use crate::pair::Pair;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn intersects<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> bool {
    match tabled(a, b) {
        Some(answer) => answer,
        None => general(a, b),
    }
}

/// The verdict, if the pair has a row in the table in either order.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn tabled<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> Option<bool> {
    match table(a, b) {
        None => table(b, a),
        answer => answer,
    }
}

/// The pairs with a filter of their own, each in one order.
#[cfg_attr(not(debug_assertions), inline(always))]
fn table<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> Option<bool> {
    Some(match (a, b) {
        (Point(a), Point(b)) => a.intersects(b),
        (Point(point), Sphere(ball)) => point_ball(point, ball),
        (Point(point), Aabb(aabb)) => point_aabb(point, aabb),
        (Point(point), Obb(obb)) => point_obb(point, obb),
        (Point(point), Plane(plane)) => ball_flat(point, T::zero(), &plane.flat, false),
        (Point(point), HalfSpace(solid)) => ball_flat(point, T::zero(), &solid.flat, true),
        (Sphere(a), Sphere(b)) => ball_ball(a, b),
        (Sphere(ball), Aabb(aabb)) => ball_aabb(ball, aabb),
        (Sphere(ball), Obb(obb)) => ball_obb(ball, obb),
        (Sphere(ball), Capsule(capsule)) => ball_capsule(ball, capsule),
        (Sphere(ball), Plane(plane)) => ball_flat(&ball.center(), ball.radius(), &plane.flat, false),
        (Sphere(ball), HalfSpace(solid)) => ball_flat(&ball.center(), ball.radius(), &solid.flat, true),
        (Aabb(a), Aabb(b)) => aabb_aabb(a, b),
        (Aabb(aabb), Obb(obb)) => aabb_obb(aabb, obb),
        (Aabb(aabb), Plane(plane)) => aabb_flat(aabb, &plane.flat, false),
        (Aabb(aabb), HalfSpace(solid)) => aabb_flat(aabb, &solid.flat, true),
        (Obb(a), Obb(b)) => obb_obb(a, b),
        (Obb(obb), Plane(plane)) => obb_flat(obb, &plane.flat, false),
        (Obb(obb), HalfSpace(solid)) => obb_flat(obb, &solid.flat, true),
        (Plane(a), Plane(b)) => plane_plane(a, b),
        (Capsule(a), Capsule(b)) => capsule_capsule(a, b),
        (Capsule(capsule), Obb(obb)) => capsule_obb(capsule, obb),
        (Cylinder(a), Cylinder(b)) => cylinder_cylinder(a, b),
        (Triangle(triangle), Obb(obb)) => triangle_obb(triangle, obb),
        (Triangle(a), Triangle(b)) => triangle_triangle(a, b),
        (Segment(segment), Aabb(_) | Obb(_)) => rays::segment_box(segment, b),
        (Ray(ray), Sphere(_) | Aabb(_) | Obb(_) | Triangle(_)) => {
            rays::kernel(ray, b).or_else(|| general(a, b))
        }
        (Ray(ray), TriMesh(_) | Compound(_)) => rays::general(b, ray, T::INFINITY).is_some(),
        _ => return None,
    })
}

/// Every other pair, and whatever a filter leaves unsure.
#[inline(never)]
pub(super) fn general<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> bool {
    match (&a.piece(), &b.piece()) {
        (Some(a), Some(b)) => Pair::new(a, b).intersects(),
        _ => {
            (a.is_composite() || b.is_composite())
                && composite::intersects([Member::whole(a), Member::whole(b)])
        }
    }
}
