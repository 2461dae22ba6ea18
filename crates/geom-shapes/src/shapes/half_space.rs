use super::flat::{Fill, Flat};
use super::impl_lines::accessors;
use super::kind::ConvexKind;
use super::plane::Plane;
use geom_convex::ConvexPiece;
use geom_core::{Bounds, Error, Real, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, Vector3};

/// Everything on or behind a plane: a floor that nothing can fall through.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ground = HalfSpace::new(Point3::origin(), Vector3::y())?;
/// let buried = Sphere::new(Point3::new(0.0, -5.0, 0.0), 1.0)?;
/// assert_eq!(ground.contact(&buried, 0.0).unwrap().depth, 6.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HalfSpace<T: Real> {
    pub(crate) flat: Flat<T>,
}

impl<T: Real> HalfSpace<T> {
    /// The half-space whose boundary holds `point`. The normal has any length but zero.
    ///
    /// # Errors
    /// If a number is not finite, or the normal is zero.
    pub fn new(point: Point3<T>, outward_normal: Vector3<T>) -> Result<Self, Error> {
        Flat::new(point, "outward_normal", outward_normal).map(|flat| Self { flat })
    }

    accessors! {
        /// The point that the half-space was built from.
        point: Point3<T> = flat;
        /// The outward normal, as it was given.
        normal: Vector3<T> = flat;
        /// The outward normal scaled to length 1.
        unit_normal: Vector3<T> = flat;
    }

    /// The plane that bounds the half-space.
    pub fn boundary(&self) -> Plane<T> {
        Plane { flat: self.flat }
    }
}

impl<T: Real> ConvexKind<T> for HalfSpace<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        self.flat.piece(Fill::Solid)
    }

    fn world_bounds(&self) -> Bounds<T> {
        self.flat.bounds(Fill::Solid)
    }
}

impl<T: Real> Transform for HalfSpace<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { flat: self.flat.translated(offset) }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        Self { flat: self.flat.transformed(isometry) }
    }
}

impl<T: Real> ToPrecision for HalfSpace<T> {
    type Output<U: Real> = HalfSpace<U>;

    fn to_precision<U: Real>(&self) -> Result<HalfSpace<U>, Error> {
        self.flat.to_precision().map(|flat| HalfSpace { flat })
    }
}

approx_by_fields!(HalfSpace: flat.point, flat.normal);
