use super::impl_lines::accessors;
use super::kind::{ConvexKind, position};
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{Motion, check, is_finite, widen};
use geom_core::{Bounds, Error, Real, Shape, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, Vector3};

/// The points `origin + t * direction` for `t ≥ 0`.
///
/// ```
/// use geom_engine::prelude::*;
///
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

    pub(crate) fn reversed(&self) -> Self {
        Self { direction: -self.direction, ..*self }
    }
}

impl<T: Real> ConvexKind<T> for Ray<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        let origin = position(&self.origin)?;
        Some(ConvexPiece::new(Core::Ray { origin, direction: widen(&self.direction), is_line: false }))
    }

    fn world_bounds(&self) -> Bounds<T> {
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
