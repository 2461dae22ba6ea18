use super::impl_lines::accessors;
use super::kind::{ConvexKind, position};
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{V, check, saturate_point, unit, widen};
use geom_core::{Bounds, Error, Real, Shape, SupportMap, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, Vector3};

/// A solid ball.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ball = Sphere::new(Point3::new(0.0, 1.0, 0.0), 1.0)?;
/// assert!(ball.contains_point(&Point3::origin()));
/// assert_eq!(ball.signed_distance(&ball.center()), -1.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sphere<T: Real> {
    center: Point3<T>,
    radius: T,
}

impl<T: Real> Sphere<T> {
    /// The points within `radius` of `center`.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    #[inline]
    pub fn new(center: Point3<T>, radius: T) -> Result<Self, Error> {
        check::point("center", &center)?;
        check::size("radius", radius)?;
        Ok(Self { center, radius })
    }

    accessors! {
        /// The centre.
        center: Point3<T>;
        /// The radius.
        radius: T;
    }
}

impl<T: Real> ConvexKind<T> for Sphere<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        Some(ConvexPiece::with_radius(Core::Point(position(&self.center)?), T::widen(self.radius)))
    }

    #[inline]
    fn world_bounds(&self) -> Bounds<T> {
        self.center.bounds().expanded(self.radius)
    }
}

impl<T: Real> SupportMap<T> for Sphere<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        let outward = unit(&widen(direction)).unwrap_or(V::x());
        saturate_point(&(widen(&self.center.coords) + outward * T::widen(self.radius)))
    }
}

impl<T: Real> Transform for Sphere<T> {
    type Output = Self;

    #[inline]
    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { center: self.center + offset, ..*self }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        Self { center: self.center.transformed(isometry), ..*self }
    }
}

impl<T: Real> ToPrecision for Sphere<T> {
    type Output<U: Real> = Sphere<U>;

    fn to_precision<U: Real>(&self) -> Result<Sphere<U>, Error> {
        Sphere::new(check::convert_point("center", &self.center)?, check::convert("radius", self.radius)?)
    }
}

approx_by_fields!(Sphere: center, radius);
