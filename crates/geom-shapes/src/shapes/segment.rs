use super::impl_lines::accessors;
use super::kind::{ConvexKind, corner_bounds, position};
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{Motion, check, moderated, widen};
use geom_core::{Bounds, Error, Real, SupportMap, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, Vector3};

/// The straight path between two points, both included.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let segment = Segment::new(Point3::origin(), Point3::new(2.0, 0.0, 0.0))?;
/// assert_eq!(segment.closest_point(&Point3::new(1.0, 5.0, 0.0)), Point3::new(1.0, 0.0, 0.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment<T: Real> {
    a: Point3<T>,
    b: Point3<T>,
}

impl<T: Real> Segment<T> {
    /// The segment from `a` to `b`, which may be equal.
    ///
    /// # Errors
    /// If a coordinate is not finite.
    pub fn new(a: Point3<T>, b: Point3<T>) -> Result<Self, Error> {
        check::point("a", &a)?;
        check::point("b", &b)?;
        Ok(Self { a, b })
    }

    accessors! {
        /// The first end.
        a: Point3<T>;
        /// The second end.
        b: Point3<T>;
    }
}

/// Whichever point is farther along `direction`.
pub(super) fn farther<T: Real>(a: Point3<T>, b: Point3<T>, direction: &Vector3<T>) -> Point3<T> {
    if (widen(&b.coords) - widen(&a.coords)).dot(&moderated(&widen(direction))) > 0.0 { b } else { a }
}

impl<T: Real> ConvexKind<T> for Segment<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        Some(ConvexPiece::new(Core::Segment(position(&self.a)?, position(&self.b)?)))
    }

    #[inline]
    fn world_bounds(&self) -> Bounds<T> {
        corner_bounds(&[self.a, self.b])
    }
}

impl<T: Real> SupportMap<T> for Segment<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        farther(self.a, self.b, direction)
    }
}

impl<T: Real> Transform for Segment<T> {
    type Output = Self;

    #[inline]
    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { a: self.a + offset, b: self.b + offset }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let motion = Motion::new(isometry);
        Self { a: motion.point(&self.a), b: motion.point(&self.b) }
    }
}

impl<T: Real> ToPrecision for Segment<T> {
    type Output<U: Real> = Segment<U>;

    fn to_precision<U: Real>(&self) -> Result<Segment<U>, Error> {
        Segment::new(check::convert_point("a", &self.a)?, check::convert_point("b", &self.b)?)
    }
}

approx_by_fields!(Segment: a, b);
