use super::accessors;
use crate::base::*;

/// The points `origin + t * direction` for `t ≥ 0`.
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// let ray = Ray::new(Point3::origin(), Vector3::new(2.0, 0.0, 0.0))?;
/// let ball = Sphere::new(Point3::new(5.0, 0.0, 0.0), 1.0)?;
/// assert_eq!(ball.ray_cast(&ray, f64::INFINITY).unwrap().t, 2.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray<T: Real> {
    origin: Point3<T>,
    direction: Vector3<T>,
}

/// Casting a ray at a shape.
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

impl<T: Real> Ray<T> {
    /// A ray whose direction has any length but zero.
    ///
    /// # Errors
    /// If a number is not finite, or the direction is zero.
    #[inline]
    pub fn new(origin: Point3<T>, direction: Vector3<T>) -> Result<Self, Error> {
        check::point("origin", &origin)?;
        check::direction("direction", &direction)?;
        Ok(Self { origin, direction })
    }

    accessors! {
        /// Where the ray starts.
        origin: Point3<T>;
        /// The direction, as it was given.
        direction: Vector3<T>;
    }

    /// The point `origin + t * direction`.
    #[inline]
    pub fn point_at(&self, t: T) -> Point3<T> {
        self.origin + self.direction * t
    }

    pub(crate) fn enclosure(&self) -> Bounds<T> {
        let mut bounds = self.origin.bounds();
        for axis in (0..3).filter(|_| is_finite(&self.origin.coords)) {
            if self.direction[axis] > T::zero() {
                bounds.max[axis] = T::INFINITY;
            } else if self.direction[axis] < T::zero() {
                bounds.min[axis] = -T::INFINITY;
            }
        }
        bounds
    }

    pub(crate) fn reversed(&self) -> Self {
        Self { direction: -self.direction, ..*self }
    }
}

impl<T: Real> Transform for Ray<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { origin: self.origin + offset, ..*self }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let motion = Motion::new(isometry);
        Self { origin: motion.point(&self.origin), direction: motion.direction(&self.direction) }
    }
}

impl<T: Real> ToPrecision for Ray<T> {
    type Output<U: Real> = Ray<U>;

    fn to_precision<U: Real>(&self) -> Result<Ray<U>, Error> {
        Ray::new(
            check::convert_point("origin", &self.origin)?,
            check::convert_vector("direction", &self.direction)?,
        )
    }
}

approx_by_fields!(Ray: origin, direction);
