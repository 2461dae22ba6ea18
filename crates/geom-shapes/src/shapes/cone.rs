use super::accessors;
use crate::base::*;

/// A solid cone with a round base. Its answers hold to a tolerance.
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// let cone = Cone::new(Point3::origin(), Point3::new(0.0, 2.0, 0.0), 0.5)?;
/// assert_eq!(cone.distance(&Point3::new(0.0, 3.0, 0.0)), 1.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cone<T: Real> {
    base: Point3<T>,
    apex: Point3<T>,
    radius: T,
}

impl<T: Real> Cone<T> {
    /// The cone over a disc of `radius` at `base`. With the apex at the base it has no axis, and is the
    /// ball of its radius.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    #[inline]
    pub fn new(base: Point3<T>, apex: Point3<T>, radius: T) -> Result<Self, Error> {
        check::point("base", &base)?;
        check::point("apex", &apex)?;
        check::size("radius", radius)?;
        Ok(Self { base, apex, radius })
    }

    accessors! {
        /// The centre of the base.
        base: Point3<T>;
        /// The tip.
        apex: Point3<T>;
        /// The radius.
        radius: T;
    }
}

impl<T: Real> Transform for Cone<T> {
    type Output = Self;

    #[inline]
    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { base: self.base + offset, apex: self.apex + offset, ..*self }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let motion = Motion::new(isometry);
        Self { base: motion.point(&self.base), apex: motion.point(&self.apex), ..*self }
    }
}

impl<T: Real> ToPrecision for Cone<T> {
    type Output<U: Real> = Cone<U>;

    fn to_precision<U: Real>(&self) -> Result<Cone<U>, Error> {
        let (base, apex) =
            (check::convert_point("base", &self.base)?, check::convert_point("apex", &self.apex)?);
        Cone::new(base, apex, check::convert("radius", self.radius)?)
    }
}

approx_by_fields!(Cone: base, apex, radius);
