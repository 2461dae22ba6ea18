use super::impl_lines::accessors;
use super::kind::{ConvexKind, corner_bounds, position};
use super::segment::farther;
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{Motion, V, check, face_normal, narrow, widen};
use geom_core::{Bounds, Error, Real, SupportMap, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, Vector3};

/// A filled triangle. Only [`SurfaceRayCast`](crate::SurfaceRayCast) tells its front from its back.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let sail = Triangle::new(Point3::origin(), Point3::new(4.0, 0.0, 0.0), Point3::new(0.0, 4.0, 0.0))?;
/// assert_eq!(sail.distance(&Point3::new(1.0, 1.0, 3.0)), 3.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Triangle<T: Real> {
    a: Point3<T>,
    b: Point3<T>,
    c: Point3<T>,
}

impl<T: Real> Triangle<T> {
    /// The triangle with three corners, which may be collinear or equal.
    ///
    /// # Errors
    /// If a coordinate is not finite.
    pub fn new(a: Point3<T>, b: Point3<T>, c: Point3<T>) -> Result<Self, Error> {
        check::point("a", &a)?;
        check::point("b", &b)?;
        check::point("c", &c)?;
        Ok(Self { a, b, c })
    }

    accessors! {
        /// The first corner.
        a: Point3<T>;
        /// The second corner.
        b: Point3<T>;
        /// The third corner.
        c: Point3<T>;
    }

    /// The unit normal from whose tip the corners run anticlockwise. `None` if the triangle has no area.
    pub fn normal(&self) -> Option<Vector3<T>> {
        face_normal(&self.wide_corners()).map(|normal| narrow(&normal))
    }

    #[inline(always)]
    pub(crate) fn wide_corners(&self) -> [V; 3] {
        [widen(&self.a.coords), widen(&self.b.coords), widen(&self.c.coords)]
    }
}

impl<T: Real> ConvexKind<T> for Triangle<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        Some(ConvexPiece::new(Core::Triangle([position(&self.a)?, position(&self.b)?, position(&self.c)?])))
    }

    #[inline]
    fn world_bounds(&self) -> Bounds<T> {
        corner_bounds(&[self.a, self.b, self.c])
    }
}

impl<T: Real> SupportMap<T> for Triangle<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        farther(farther(self.a, self.b, direction), self.c, direction)
    }
}

impl<T: Real> Transform for Triangle<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { a: self.a + offset, b: self.b + offset, c: self.c + offset }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let motion = Motion::new(isometry);
        Self { a: motion.point(&self.a), b: motion.point(&self.b), c: motion.point(&self.c) }
    }
}

impl<T: Real> ToPrecision for Triangle<T> {
    type Output<U: Real> = Triangle<U>;

    fn to_precision<U: Real>(&self) -> Result<Triangle<U>, Error> {
        let a = check::convert_point("a", &self.a)?;
        let b = check::convert_point("b", &self.b)?;
        Triangle::new(a, b, check::convert_point("c", &self.c)?)
    }
}

approx_by_fields!(Triangle: a, b, c);
