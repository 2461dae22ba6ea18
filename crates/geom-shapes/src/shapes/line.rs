use super::kind::{ConvexKind, position};
use super::ray::Ray;
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{check, widen};
use geom_core::{Bounds, Error, Real, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, Vector3};

/// The points `point + t * direction` for every `t`.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let line = Line::new(Point3::origin(), Vector3::new(1.0, 2.0, 3.0))?;
/// assert!(line.contains_point(&Point3::new(-2.0, -4.0, -6.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line<T: Real> {
    forward: Ray<T>,
}

impl<T: Real> Line<T> {
    /// A line whose direction has any length but zero.
    ///
    /// # Errors
    /// If a number is not finite, or the direction is zero.
    pub fn new(point: Point3<T>, direction: Vector3<T>) -> Result<Self, Error> {
        check::point("point", &point)?;
        Ray::new(point, direction).map(|forward| Self { forward })
    }

    /// The point that the line was built from.
    pub fn point(&self) -> Point3<T> {
        self.forward.origin()
    }

    /// The direction, as it was given.
    pub fn direction(&self) -> Vector3<T> {
        self.forward.direction()
    }
}

impl<T: Real> ConvexKind<T> for Line<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        let origin = position(&self.point())?;
        Some(ConvexPiece::new(Core::Ray { origin, direction: widen(&self.direction()), is_line: true }))
    }

    fn world_bounds(&self) -> Bounds<T> {
        self.forward.world_bounds().union(&self.forward.reversed().world_bounds())
    }
}

impl<T: Real> Transform for Line<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { forward: self.forward.translated(offset) }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        Self { forward: self.forward.transformed(isometry) }
    }
}

impl<T: Real> ToPrecision for Line<T> {
    type Output<U: Real> = Line<U>;

    fn to_precision<U: Real>(&self) -> Result<Line<U>, Error> {
        Line::new(
            check::convert_point("point", &self.point())?,
            check::convert_vector("direction", &self.direction())?,
        )
    }
}

approx_by_fields!(Line: forward);
