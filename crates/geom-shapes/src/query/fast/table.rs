//! The table of pairs whose verdict has a filter of its own. Each row runs it in line, and leaves what it
//! cannot prove out of line.

use super::{balls, boxes, flats, rays, spans, triangles};
use crate::query::general;
use crate::shapes::Fill::{Solid, Thin};
use crate::shapes::ShapeRef;
use crate::shapes::ShapeRef::{
    Aabb, Capsule, Compound, Concave, Cylinder, HalfSpace, HeightField, Obb, OneSidedMesh, Plane, Point, Ray,
    Segment, Sphere, TriMesh, Triangle, Voxels,
};
use crate::shapes::built_in;
use geom_core::{Intersect, Real};

/// Whether the shapes intersect, if they have a row in either order.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn verdict<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> Option<bool> {
    match row(a, b) {
        None => row(b, a),
        answer => answer,
    }
}

/// The same out of line, and only for convex shapes, whose rows cost next to nothing.
#[inline(never)]
pub fn convex_verdict<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> Option<bool> {
    if a.is_convex() && b.is_convex() { verdict(a, b) } else { None }
}

/// A row passes on the shapes that it matched, never `a` or `b`. Those would then have to be in memory, and the
/// compiler would no longer fold the match away.
#[cfg_attr(not(debug_assertions), inline(always))]
fn row<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> Option<bool> {
    Some(match (a, b) {
        (Point(a), Point(b)) => a.intersects(b),
        (Point(point), Sphere(ball)) => balls::point_ball(point, ball),
        (Point(point), Aabb(aabb)) => boxes::point_aabb(point, aabb),
        (Point(point), Obb(obb)) => boxes::point_obb(point, obb),
        (Point(point), Plane(plane)) => flats::ball_flat(point, T::zero(), &plane.flat, Thin),
        (Point(point), HalfSpace(solid)) => flats::ball_flat(point, T::zero(), &solid.flat, Solid),
        (Sphere(a), Sphere(b)) => balls::ball_ball(a, b),
        (Sphere(ball), Aabb(aabb)) => balls::ball_aabb(ball, aabb),
        (Sphere(ball), Obb(obb)) => balls::ball_obb(ball, obb),
        (Sphere(ball), Capsule(capsule)) => spans::ball_capsule(ball, capsule),
        (Sphere(ball), Plane(plane)) => flats::ball_flat(&ball.center(), ball.radius(), &plane.flat, Thin),
        (Sphere(ball), HalfSpace(solid)) => {
            flats::ball_flat(&ball.center(), ball.radius(), &solid.flat, Solid)
        }
        (Aabb(a), Aabb(b)) => boxes::aabb_aabb(a, b),
        (Aabb(aabb), Obb(obb)) => boxes::aabb_obb(aabb, obb),
        (Aabb(aabb), Plane(plane)) => flats::aabb_flat(aabb, &plane.flat, Thin),
        (Aabb(aabb), HalfSpace(solid)) => flats::aabb_flat(aabb, &solid.flat, Solid),
        (Obb(a), Obb(b)) => boxes::obb_obb(a, b),
        (Obb(obb), Plane(plane)) => flats::obb_flat(obb, &plane.flat, Thin),
        (Obb(obb), HalfSpace(solid)) => flats::obb_flat(obb, &solid.flat, Solid),
        (Plane(a), Plane(b)) => flats::plane_plane(a, b),
        (Capsule(a), Capsule(b)) => spans::capsule_capsule(a, b),
        (Capsule(capsule), Obb(obb)) => spans::capsule_obb(capsule, obb),
        (Cylinder(a), Cylinder(b)) => spans::cylinder_cylinder(a, b),
        (Cylinder(cylinder), Obb(obb)) => spans::cylinder_obb(cylinder, obb),
        (Triangle(triangle), Obb(obb)) => triangles::triangle_obb(triangle, obb),
        (Triangle(a), Triangle(b)) => triangles::triangle_triangle(a, b),
        (Segment(segment), Aabb(aabb)) => rays::segment_box(segment, aabb),
        (Segment(segment), Obb(obb)) => rays::segment_box(segment, obb),
        (Ray(ray), Sphere(ball)) => rays::meets(ray, ball),
        (Ray(ray), Aabb(aabb)) => rays::meets(ray, aabb),
        (Ray(ray), Obb(obb)) => rays::meets(ray, obb),
        (Ray(ray), Triangle(triangle)) => rays::meets(ray, triangle),
        (Ray(ray), TriMesh(mesh)) => rays::ray_surface(ray, mesh, built_in::TriMesh::meets_span),
        (Ray(ray), OneSidedMesh(ground)) => {
            rays::ray_surface(ray, ground.mesh(), built_in::TriMesh::meets_span)
        }
        (Ray(ray), HeightField(field)) => rays::ray_surface(ray, field, built_in::HeightField::meets_span),
        (Segment(segment), TriMesh(mesh)) => {
            rays::segment_surface(segment, mesh, built_in::TriMesh::meets_span)
        }
        (Segment(segment), OneSidedMesh(ground)) => {
            rays::segment_surface(segment, ground.mesh(), built_in::TriMesh::meets_span)
        }
        (Segment(segment), HeightField(field)) => {
            rays::segment_surface(segment, field, built_in::HeightField::meets_span)
        }
        (Ray(ray), Compound(parts)) => general::cast_ray(Compound(parts), ray, f64::INFINITY).is_some(),
        (Ray(ray), Voxels(cells)) => general::cast_ray(Voxels(cells), ray, f64::INFINITY).is_some(),
        (Ray(ray), Concave(parts)) => general::cast_ray(Concave(parts), ray, f64::INFINITY).is_some(),
        _ => return None,
    })
}
