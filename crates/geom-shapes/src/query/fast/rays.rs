//! The table of shapes whose ray cast has a closed form.

use crate::parts::{Span, WorldRay};
use crate::query::general;
use crate::shapes::built_in::{Ray, Segment};
use crate::shapes::{AsShapeRef, Fill, Flat, ShapeRef};
use geom_convex::filter::rays;
use geom_convex::filter::rays::Cast;
use geom_convex::placed::Cuboid;
use geom_convex::tolerance::PLANE_ERROR;
use geom_convex::{HullGeometry, Pose};
use geom_core::internal::{Axes, V, is_moderate, sum_norm, unit, widen};
use geom_core::{RayHit, Real};

/// Up to this many faces, clipping by all of them is faster than advancing on the support map.
const MOST_FACES: usize = 400;
/// The error of a plane, and as much again for taking the ray into the hull's frame.
const HULL_ERROR: f64 = 2.0 * PLANE_ERROR;

/// Unsure if the shape has no row.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn cast<T: Real>(ray: &Ray<T>, shape: ShapeRef<T>) -> Cast {
    let (origin, direction) = (widen(&ray.origin().coords), widen(&ray.direction()));
    match shape {
        ShapeRef::Sphere(ball) => {
            rays::ball(&(origin - widen(&ball.center().coords)), &direction, T::widen(ball.radius()))
        }
        ShapeRef::Triangle(triangle) => {
            let [a, b, c] = triangle.wide_corners();
            rays::triangle(&(origin - a), &direction, &(b - a), &(c - a), 0.0)
        }
        ShapeRef::ConvexHull(hull) => through_hull(&origin, &direction, hull.geometry(), &hull.pose),
        ShapeRef::Plane(plane) => through_flat(&origin, &direction, &plane.flat, Fill::Thin),
        ShapeRef::HalfSpace(solid) => through_flat(&origin, &direction, &solid.flat, Fill::Solid),
        _ => through_box(&origin, &direction, f64::INFINITY, shape),
    }
}

/// The general cast, compiled for the shape if that has a loop of its own.
#[inline(always)]
pub fn cast_unfiltered<T: Real>(shape: ShapeRef<T>, ray: &Ray<T>, max_t: f64) -> Option<RayHit<f64>> {
    let wide = WorldRay::new(widen(&ray.origin().coords), widen(&ray.direction()), max_t);
    match shape {
        ShapeRef::TriMesh(mesh) => mesh.first_hit(&wide),
        ShapeRef::HeightField(field) => field.first_hit(&wide),
        ShapeRef::Voxels(voxels) => voxels.first_hit(&wide),
        _ => general::cast_ray(shape, ray, max_t),
    }
}

/// Whether a hit that [`cast`] proves can be beyond the range of floats. Only one on a flat can.
#[inline(always)]
pub fn can_overflow<T: Real>(shape: ShapeRef<T>) -> bool {
    matches!(shape, ShapeRef::Plane(_) | ShapeRef::HalfSpace(_))
}

/// The normal of the surface nearest to a point that [`cast`] has proved inside the shape.
pub fn normal_from_inside<T: Real>(shape: ShapeRef<T>, point: &V) -> V {
    let in_box = |center: V, axes, half| -Cuboid { center, axes, half }.proximity_from(&V::zeros()).normal;
    match shape {
        ShapeRef::Sphere(ball) => unit(&(point - widen(&ball.center().coords))).unwrap_or(V::x()),
        ShapeRef::Aabb(aabb) => {
            let (low, high) = (widen(&aabb.min().coords) - point, widen(&aabb.max().coords) - point);
            in_box((low + high) * 0.5, Axes::identity(), (high - low) * 0.5)
        }
        ShapeRef::Obb(obb) => {
            in_box(widen(&obb.center().coords) - point, obb.wide_axes(), widen(&obb.half_extents()))
        }
        ShapeRef::HalfSpace(solid) => widen(&solid.unit_normal()),
        _ => {
            debug_assert!(false, "a row that can prove a point inside needs its normal here");
            V::x()
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn meets<T: Real>(ray: &Ray<T>, shape: &impl AsShapeRef<T>) -> bool {
    cast(ray, shape.as_shape_ref()).or_else(|| general::settle(ray, shape))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn segment_box<T: Real>(segment: &Segment<T>, shape: &impl AsShapeRef<T>) -> bool {
    let start = widen(&segment.a().coords);
    through_box(&start, &(widen(&segment.b().coords) - start), 1.0, shape.as_shape_ref())
        .or_else(|| general::settle(segment, shape))
}

/// `meets` is the loop of a surface.
#[inline(never)]
pub(super) fn ray_surface<T: Real, S>(
    ray: &Ray<T>,
    surface: &S,
    meets: impl FnOnce(&S, &Span) -> bool,
) -> bool {
    meets(surface, &Span::Ray { origin: widen(&ray.origin().coords), direction: widen(&ray.direction()) })
}

/// A segment with no direction has no path to search along.
#[inline(never)]
pub(super) fn segment_surface<T: Real, S: AsShapeRef<T>>(
    segment: &Segment<T>,
    surface: &S,
    meets: impl FnOnce(&S, &Span) -> bool,
) -> bool {
    let (start, end) = (widen(&segment.a().coords), widen(&segment.b().coords));
    if is_moderate(sum_norm(&(end - start))) {
        meets(surface, &Span::Segment { start, end })
    } else {
        general::settle(segment, surface)
    }
}

#[inline(always)]
fn through_flat<T: Real>(origin: &V, direction: &V, flat: &Flat<T>, fill: Fill) -> Cast {
    let normal =
        if T::IS_SINGLE { unit(&widen(&flat.normal)).unwrap_or_default() } else { widen(&flat.unit_normal) };
    rays::flat(&(origin - widen(&flat.point.coords)), direction, &normal, fill == Fill::Solid)
}

fn through_hull(origin: &V, direction: &V, hull: &HullGeometry, pose: &Pose) -> Cast {
    if !hull.is_solid || hull.planes.len() > MOST_FACES || !is_moderate(hull.stretch) {
        return Cast::Unsure;
    }
    let local = |vector: &V| pose.axes.to_local(vector) * (1.0 / hull.stretch);
    let origin = local(&(origin - pose.anchor - pose.residual));
    rays::planes(&origin, &local(direction), &hull.planes, hull.inradius, HULL_ERROR).to_world(&pose.axes)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn through_box<T: Real>(origin: &V, direction: &V, limit: f64, shape: ShapeRef<T>) -> Cast {
    match shape {
        ShapeRef::Aabb(aabb) => {
            let (low, high) = (widen(&aabb.min().coords) - origin, widen(&aabb.max().coords) - origin);
            rays::slabs(&low, &high, direction, limit)
        }
        ShapeRef::Obb(obb) => {
            let axes = obb.wide_axes();
            let half = widen(&obb.half_extents());
            let center = axes.to_local(&(widen(&obb.center().coords) - origin));
            rays::slabs(&(center - half), &(center + half), &axes.to_local(direction), limit).to_world(&axes)
        }
        _ => Cast::Unsure,
    }
}
