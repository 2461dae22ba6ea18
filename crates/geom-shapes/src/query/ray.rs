use super::fast;
use crate::shapes::ShapeRef;
use crate::shapes::built_in::Ray;
use geom_convex::filter::rays::Cast;
use geom_core::internal::{narrow, positive, saturate_point, widen};
use geom_core::{RayHit, Real, Shape};

/// Casting a ray at a shape.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let block = Aabb::new(Point3::origin(), Point3::new(1.0, 1.0, 1.0))?;
/// let ray = Ray::new(Point3::new(0.5, 5.0, 0.5), Vector3::new(0.0, -2.0, 0.0))?;
/// let hit = block.ray_cast(&ray, f64::INFINITY).unwrap();
/// assert_eq!((hit.t, hit.normal), (2.0, Vector3::y()));
/// assert_eq!(block.ray_cast(&ray, 1.5), None);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no ray cast",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`"
)]
pub trait RayCast: Shape {
    /// The first point of the shape on `ray`, if its `t` is at most `max_t`.
    ///
    /// With an infinite `max_t` there is a hit exactly when the ray intersects the shape. A ray that
    /// starts in the shape reports `t = 0` and the outward normal of the nearest surface.
    fn ray_cast(&self, ray: &Ray<Self::Scalar>, max_t: Self::Scalar) -> Option<RayHit<Self::Scalar>>;
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ray_cast<T: Real>(shape: ShapeRef<T>, ray: &Ray<T>, max_t: T) -> Option<RayHit<T>> {
    let hit = match fast::cast(ray, shape) {
        Cast::Miss => return None,
        Cast::Hit { t, normal } => {
            let point = widen(&ray.origin().coords) + widen(&ray.direction()) * t;
            let point =
                if fast::can_overflow(shape) { saturate_point(&point) } else { narrow(&point).into() };
            RayHit::new(positive(t), point, narrow(&normal))
        }
        Cast::Inside => {
            let normal = fast::normal_from_inside(shape, &widen(&ray.origin().coords));
            RayHit::new(T::zero(), ray.origin(), narrow(&normal))
        }
        Cast::Unsure => without_a_row(shape, ray, max_t)?,
    };
    (hit.t <= max_t).then_some(hit)
}

#[inline(never)]
fn without_a_row<T: Real>(shape: ShapeRef<T>, ray: &Ray<T>, max_t: T) -> Option<RayHit<T>> {
    fast::cast_unfiltered(shape, ray, wide_limit(max_t)).map(|found| to_hit(&found))
}

/// Anything that rounds to `max_t` counts, and so does anything that saturates to it.
#[inline(always)]
pub fn wide_limit<T: Real>(max_t: T) -> f64 {
    if max_t >= T::LARGEST_FINITE { f64::INFINITY } else { T::widen(T::float_above(max_t)) }
}

#[inline(always)]
pub fn to_hit<T: Real>(found: &RayHit<f64>) -> RayHit<T> {
    let t = if found.t > 0.0 { positive(found.t) } else { T::zero() };
    let mut hit = RayHit::new(t, saturate_point(&found.point.coords), narrow(&found.normal));
    hit.part = found.part;
    hit
}
