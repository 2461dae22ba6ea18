//! The routing table of the ray cast.

use crate::base::*;
use crate::composite::{self, Member};
use crate::filter::rays::{self, Cast};
use crate::pair::{self, Cuboid};
use crate::pose::Pose;
use crate::{HullGeometry, Ray, Segment, ShapeRef};

/// The closed form for `shape`, if it has one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn kernel<T: Real>(ray: &Ray<T>, shape: ShapeRef<T>) -> Cast {
    let (origin, direction) = (widen(&ray.origin().coords), widen(&ray.direction()));
    let flat = |flat: &crate::Flat<T>, is_solid| {
        let normal = if T::IS_SINGLE {
            unit(&widen(&flat.normal)).unwrap_or_default()
        } else {
            widen(&flat.unit_normal)
        };
        rays::flat(&(origin - widen(&flat.point.coords)), &direction, &normal, is_solid)
    };
    match shape {
        ShapeRef::Sphere(ball) => {
            rays::ball(&(origin - widen(&ball.center().coords)), &direction, T::widen(ball.radius()))
        }
        ShapeRef::Triangle(triangle) => {
            let [a, b, c] = triangle.wide_corners();
            rays::triangle(&(origin - a), &direction, &(b - a), &(c - a), 0.0)
        }
        ShapeRef::ConvexHull(hull) => through_hull(&origin, &direction, hull.geometry(), &hull.placement),
        ShapeRef::Plane(plane) => flat(&plane.flat, false),
        ShapeRef::HalfSpace(solid) => flat(&solid.flat, true),
        _ => through_box(&origin, &direction, f64::INFINITY, shape),
    }
}

/// Up to this many faces, clipping by all of them is faster than advancing on the support map.
const MOST_FACES: usize = 400;

fn through_hull(origin: &V, direction: &V, hull: &HullGeometry, pose: &Pose) -> Cast {
    if !hull.is_solid || hull.planes.len() > MOST_FACES || !is_moderate(hull.stretch) {
        return Cast::Unsure;
    }
    let local = |vector: &V| pose.axes.to_local(vector) * (1.0 / hull.stretch);
    match rays::planes(
        &local(&(origin - pose.anchor - pose.residual)),
        &local(direction),
        &hull.planes,
        2.0 * HullGeometry::PLANE_ERROR,
    ) {
        Cast::Hit { t, normal } => Cast::Hit { t, normal: pose.axes.to_world(&normal) },
        other => other,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn through_box<T: Real>(origin: &V, direction: &V, limit: f64, shape: ShapeRef<T>) -> Cast {
    match shape {
        ShapeRef::Aabb(aabb) => rays::slabs(
            &(widen(&aabb.min().coords) - origin),
            &(widen(&aabb.max().coords) - origin),
            direction,
            limit,
        ),
        ShapeRef::Obb(obb) => {
            let (axes, half) = (obb.wide_axes(), widen(&obb.half_extents()));
            let center = axes.to_local(&(widen(&obb.center().coords) - origin));
            match rays::slabs(&(center - half), &(center + half), &axes.to_local(direction), limit) {
                Cast::Hit { t, normal } => Cast::Hit { t, normal: axes.to_world(&normal) },
                other => other,
            }
        }
        _ => Cast::Unsure,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn segment_box<T: Real>(segment: &Segment<T>, shape: ShapeRef<T>) -> bool {
    let start = widen(&segment.a().coords);
    through_box(&start, &(widen(&segment.b().coords) - start), 1.0, shape)
        .or_else(|| super::intersects::general(ShapeRef::Segment(segment), shape))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn ray_cast<T: Real>(shape: ShapeRef<T>, ray: &Ray<T>, max_t: T) -> Option<RayHit<T>> {
    let hit = match kernel(ray, shape) {
        Cast::Miss => return None,
        Cast::Hit { t, normal } => {
            let point = widen(&ray.origin().coords) + widen(&ray.direction()) * t;
            // Only a flat can be hit beyond the range of floats.
            let is_flat = matches!(shape, ShapeRef::Plane(_) | ShapeRef::HalfSpace(_));
            RayHit::new(
                positive(t),
                if is_flat { saturate_point(&point) } else { narrow(&point).into() },
                narrow(&normal),
            )
        }
        Cast::Inside => {
            RayHit::new(T::zero(), ray.origin(), narrow(&outward_normal(shape, &widen(&ray.origin().coords))))
        }
        Cast::Unsure => general(shape, ray, max_t)?,
    };
    (hit.t <= max_t).then_some(hit)
}

/// The normal of the surface nearest to a point inside one of the solids that have a closed form.
fn outward_normal<T: Real>(shape: ShapeRef<T>, point: &V) -> V {
    let in_box = |center: V, axes, half| -pair::point_box(&V::zeros(), &Cuboid { center, axes, half }).normal;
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
        _ => V::x(),
    }
}

#[inline(never)]
pub(super) fn general<T: Real>(shape: ShapeRef<T>, ray: &Ray<T>, max_t: T) -> Option<RayHit<T>> {
    let member = Member::whole(shape);
    let origin =
        (is_finite(&ray.origin().coords) && !member.is_empty()).then(|| widen(&ray.origin().coords))?;
    // Anything that rounds to `max_t` counts, and so does anything that saturates to it.
    let limit = if max_t >= T::LARGEST_FINITE { f64::INFINITY } else { T::widen(T::float_above(max_t)) };
    let wide = composite::cast_ray(&member, &origin, &widen(&ray.direction()), limit)?;
    let t = if wide.t > 0.0 { positive(wide.t) } else { T::zero() };
    let mut hit = RayHit::new(t, saturate_point(&wide.point.coords), narrow(&wide.normal));
    hit.part = wide.part;
    Some(hit)
}
