use super::impl_lines::accessors;
use super::kind::{ConvexKind, position};
use super::obb::Obb;
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{Motion, check, is_finite};
use geom_core::{Bounds, Error, Real, SupportMap, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, Vector3};

/// A solid box whose edges are along the world's axes.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let tile = Aabb::new(Point3::origin(), Point3::new(1.0, 1.0, 1.0))?;
/// assert!(tile.intersects(&tile.translated(&Vector3::x())));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aabb<T: Real> {
    min: Point3<T>,
    max: Point3<T>,
}

impl<T: Real> Aabb<T> {
    /// The box between two corners.
    ///
    /// # Errors
    /// If a coordinate is not finite, or `min` exceeds `max` on some axis.
    #[inline]
    pub fn new(min: Point3<T>, max: Point3<T>) -> Result<Self, Error> {
        check::point("min", &min)?;
        check::point("max", &max)?;
        check::ordered(&min, &max)?;
        Ok(Self { min, max })
    }

    /// The box from `center - half_extents` to `center + half_extents`, rounded.
    ///
    /// # Errors
    /// If a number or a corner is not finite, or a half extent is negative.
    pub fn from_center_half_extents(center: Point3<T>, half_extents: Vector3<T>) -> Result<Self, Error> {
        check::point("center", &center)?;
        check::sizes("half_extents", &half_extents)?;
        Self::new(center - half_extents, center + half_extents)
    }

    /// The smallest box around `points`.
    ///
    /// # Errors
    /// If there are no points, or a coordinate is not finite.
    pub fn from_points(points: &[Point3<T>]) -> Result<Self, Error> {
        check::points("points", points)?;
        let bounds = Bounds::from_points(points);
        Self::new(bounds.min, bounds.max)
    }

    accessors! {
        /// The lower corner.
        min: Point3<T>;
        /// The upper corner.
        max: Point3<T>;
    }

    /// The centre, rounded.
    pub fn center(&self) -> Point3<T> {
        (self.min.coords * T::of(0.5) + self.max.coords * T::of(0.5)).into()
    }

    /// Half the size along each axis, rounded.
    pub fn half_extents(&self) -> Vector3<T> {
        self.max.coords * T::of(0.5) - self.min.coords * T::of(0.5)
    }
}

impl<T: Real> From<Aabb<T>> for Bounds<T> {
    fn from(aabb: Aabb<T>) -> Self {
        aabb.world_bounds()
    }
}

/// It fails for bounds that are empty or infinite.
impl<T: Real> TryFrom<Bounds<T>> for Aabb<T> {
    type Error = Error;

    fn try_from(bounds: Bounds<T>) -> Result<Self, Error> {
        Self::new(bounds.min, bounds.max)
    }
}

impl<T: Real> ConvexKind<T> for Aabb<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        Some(ConvexPiece::new(Core::Aabb { min: position(&self.min)?, max: position(&self.max)? }))
    }

    #[inline]
    fn world_bounds(&self) -> Bounds<T> {
        Bounds::new(self.min, self.max)
    }
}

impl<T: Real> SupportMap<T> for Aabb<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        [0, 1, 2].map(|i| if direction[i] < T::zero() { self.min[i] } else { self.max[i] }).into()
    }
}

impl<T: Real> Transform for Aabb<T> {
    type Output = Obb<T>;

    #[inline]
    fn translated(&self, offset: &Vector3<T>) -> Self {
        let (min, max) = (self.min + offset, self.max + offset);
        // Infinite, inverted corners make the plain comparisons say "apart".
        let empty = Bounds::empty();
        if is_finite(&min.coords) & is_finite(&max.coords) {
            Self { min, max }
        } else {
            Self { min: empty.min, max: empty.max }
        }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Obb<T> {
        let motion = Motion::new(isometry);
        Obb::unchecked(motion.point(&self.center()), self.half_extents().abs(), isometry.rotation)
    }
}

impl<T: Real> ToPrecision for Aabb<T> {
    type Output<U: Real> = Aabb<U>;

    fn to_precision<U: Real>(&self) -> Result<Aabb<U>, Error> {
        Aabb::new(check::convert_point("min", &self.min)?, check::convert_point("max", &self.max)?)
    }
}

approx_by_fields!(Aabb: min, max);
