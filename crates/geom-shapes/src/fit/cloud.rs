//! What the fits share.

use crate::shapes::built_in::Aabb;
use alloc::vec::Vec;
use geom_core::internal::tolerance::LEAST_MISS;
use geom_core::internal::{V, greater, max_norm, normalizer, saturate_point, widen};
use geom_core::{Error, Real, Shape};
use nalgebra::Point3;

/// A cloud moved to the origin and scaled to a size of about 1.
pub struct Normalized {
    pub points: Vec<V>,
    pub center: V,
    pub scale: f64,
}

impl Normalized {
    pub fn new<T: Real>(points: &[Point3<T>]) -> Result<Self, Error> {
        let bounds = Aabb::from_points(points)?;
        let center = widen(&bounds.center().coords);
        let scale = normalizer(max_norm(&widen(&bounds.half_extents())));
        Ok(Self {
            points: points.iter().map(|point| (widen(&point.coords) - center) * scale).collect(),
            center,
            scale,
        })
    }

    pub fn to_world<T: Real>(&self, point: &V) -> Point3<T> {
        saturate_point(&(self.center + point / self.scale))
    }
}

/// The first shape that holds every point exactly, as `build` is given more and more to add to its sizes.
pub fn grow_to_fit<T: Real, S: Shape<Scalar = T>>(
    points: &[Point3<T>],
    size: f64,
    build: impl Fn(f64) -> Result<S, Error>,
) -> Result<S, Error> {
    let mut padding = 0.0;
    loop {
        // This ends: the padding doubles until the shape fits or a size overflows.
        let shape = build(padding)?;
        if points.iter().all(|point| shape.contains_point(point)) {
            return Ok(shape);
        }
        padding = greater(2.0 * padding, greater(f64::EPSILON * size, LEAST_MISS));
    }
}
