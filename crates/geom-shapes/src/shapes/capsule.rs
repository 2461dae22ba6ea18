use super::accessors;
use crate::base::*;

/// The points within a radius of a segment.
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// let capsule = Capsule::new(Point3::origin(), Point3::new(0.0, 2.0, 0.0), 0.5)?;
/// assert!(capsule.contains_point(&Point3::new(0.0, 2.5, 0.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Capsule<T: Real> {
    a: Point3<T>,
    b: Point3<T>,
    radius: T,
}

impl<T: Real> Capsule<T> {
    /// The capsule around the segment from `a` to `b`, which may be equal.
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
        /// The centre of the first cap.
        a: Point3<T>;
        /// The centre of the second cap.
        b: Point3<T>;
        /// The radius.
        radius: T;
    }

    #[inline]
    pub(crate) fn enclosure(&self) -> Bounds<T> {
        super::segment::corner_bounds(&[self.a, self.b]).expanded(self.radius)
    }
}

impl<T: Real> Transform for Capsule<T> {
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

impl<T: Real> ToPrecision for Capsule<T> {
    type Output<U: Real> = Capsule<U>;

    fn to_precision<U: Real>(&self) -> Result<Capsule<U>, Error> {
        let (a, b) = (check::convert_point("a", &self.a)?, check::convert_point("b", &self.b)?);
        Capsule::new(a, b, check::convert("radius", self.radius)?)
    }
}

approx_by_fields!(Capsule: a, b, radius);
