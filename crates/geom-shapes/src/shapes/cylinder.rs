use super::accessors;
use crate::base::*;

/// A solid cylinder with flat ends. Its answers hold to a tolerance.
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// let cylinder = Cylinder::new(Point3::origin(), Point3::new(0.0, 2.0, 0.0), 0.5)?;
/// assert_eq!(cylinder.distance(&Point3::new(0.25, 3.0, 0.0)), 1.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cylinder<T: Real> {
    a: Point3<T>,
    b: Point3<T>,
    radius: T,
}

impl<T: Real> Cylinder<T> {
    /// The cylinder from `a` to `b`. With equal ends it has no axis, and is the ball of its radius.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    #[inline]
    pub fn new(a: Point3<T>, b: Point3<T>, radius: T) -> Result<Self, Error> {
        check::point("a", &a)?;
        check::point("b", &b)?;
        check::size("radius", radius)?;
        Ok(Self { a, b, radius })
    }

    accessors! {
        /// The centre of the first end.
        a: Point3<T>;
        /// The centre of the second end.
        b: Point3<T>;
        /// The radius.
        radius: T;
    }
}

impl<T: Real> Transform for Cylinder<T> {
    type Output = Self;

    #[inline]
    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { a: self.a + offset, b: self.b + offset, ..*self }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let motion = Motion::new(isometry);
        Self { a: motion.point(&self.a), b: motion.point(&self.b), ..*self }
    }
}

impl<T: Real> ToPrecision for Cylinder<T> {
    type Output<U: Real> = Cylinder<U>;

    fn to_precision<U: Real>(&self) -> Result<Cylinder<U>, Error> {
        let (a, b) = (check::convert_point("a", &self.a)?, check::convert_point("b", &self.b)?);
        Cylinder::new(a, b, check::convert("radius", self.radius)?)
    }
}

approx_by_fields!(Cylinder: a, b, radius);
