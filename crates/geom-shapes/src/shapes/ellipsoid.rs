use super::impl_lines::accessors;
use super::kind::{ConvexKind, position, support_of_piece};
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{check, composed, widen, widen_rotation};
use geom_core::{Error, Real, SupportMap, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector3};

/// A solid ellipsoid. Its answers hold to a tolerance.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let egg = Ellipsoid::new(Point3::origin(), Vector3::new(1.0, 2.0, 1.0), UnitQuaternion::identity())?;
/// assert!(egg.contains_point(&Point3::new(0.0, 1.9, 0.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ellipsoid<T: Real> {
    center: Point3<T>,
    radii: Vector3<T>,
    rotation: UnitQuaternion<T>,
}

impl<T: Real> Ellipsoid<T> {
    /// The unit ball stretched by `radii`, turned by `rotation` and moved to `center`.
    ///
    /// # Errors
    /// If a number is not finite, a radius is negative, or the quaternion is zero.
    pub fn new(center: Point3<T>, radii: Vector3<T>, rotation: UnitQuaternion<T>) -> Result<Self, Error> {
        check::point("center", &center)?;
        check::sizes("radii", &radii)?;
        check::direction("rotation", &rotation.coords)?;
        Ok(Self { center, radii, rotation })
    }

    accessors! {
        /// The centre.
        center: Point3<T>;
        /// The radius along each of the ellipsoid's own axes.
        radii: Vector3<T>;
        /// The rotation, as it was given.
        rotation: UnitQuaternion<T>;
    }
}

impl<T: Real> ConvexKind<T> for Ellipsoid<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        Some(ConvexPiece::new(Core::Ellipsoid {
            center: position(&self.center)?,
            radii: widen(&self.radii),
            rotation: widen_rotation(&self.rotation),
        }))
    }
}

impl<T: Real> SupportMap<T> for Ellipsoid<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        support_of_piece(self, direction)
    }
}

impl<T: Real> Transform for Ellipsoid<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { center: self.center + offset, ..*self }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let Isometry3 { translation, rotation } =
            composed(isometry, &Isometry3::from_parts(self.center.into(), self.rotation));
        Self { center: translation.vector.into(), radii: self.radii, rotation }
    }
}

impl<T: Real> ToPrecision for Ellipsoid<T> {
    type Output<U: Real> = Ellipsoid<U>;

    fn to_precision<U: Real>(&self) -> Result<Ellipsoid<U>, Error> {
        let radii = check::convert_vector("radii", &self.radii)?;
        Ellipsoid::new(
            check::convert_point("center", &self.center)?,
            radii,
            check::convert_rotation(&self.rotation)?,
        )
    }
}

approx_by_fields!(Ellipsoid: center, radii, rotation);
