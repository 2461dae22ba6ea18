use super::flat::{Fill, Flat};
use super::impl_lines::accessors;
use super::kind::ConvexKind;
use super::triangle::Triangle;
use core::cmp::Ordering;
use geom_convex::ConvexPiece;
use geom_convex::exact::flats::slope;
use geom_core::internal::{check, is_finite, is_moderate, max_norm, narrow, saturate_point, unit, widen};
use geom_core::{Bounds, Error, Real, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, Vector3};

/// How far two unit normals differ when each is as good as its rounding allows.
const NORMAL_ROUNDING: f64 = 4.0 * f64::EPSILON;

/// An infinite, thin plane. For the solid on one side of it, see [`HalfSpace`](crate::HalfSpace).
///
/// A computed point is seldom exactly on a plane, so ask with `contains_point_approx`:
///
/// ```
/// use geom_engine::prelude::*;
///
/// let plane = Plane::new(Point3::new(0.1, 0.2, 0.3), Vector3::new(1.0, 2.0, 3.0))?;
/// let foot = plane.closest_point(&Point3::new(7.0, 5.0, 1.0));
/// assert!(plane.contains_point_approx(&foot));
/// assert_eq!(plane.side(&Point3::origin()), Some(Side::Behind));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plane<T: Real> {
    pub(crate) flat: Flat<T>,
}

/// Where a point is, relative to a [`Plane`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// On the side that the normal points to.
    Front,
    /// Exactly on the plane.
    On,
    /// On the other side.
    Behind,
}

impl<T: Real> Plane<T> {
    /// The plane through `point` whose normal has any length but zero.
    ///
    /// # Errors
    /// If a number is not finite, or the normal is zero.
    pub fn new(point: Point3<T>, normal: Vector3<T>) -> Result<Self, Error> {
        Flat::new(point, "normal", normal).map(|flat| Self { flat })
    }

    /// The plane through `a`, with a normal along `(b - a) × (c - a)`. The normal is rounded, so `b` and
    /// `c` may be on the plane only within rounding.
    ///
    /// # Errors
    /// If a coordinate is not finite, or the points are exactly collinear.
    pub fn from_points(a: Point3<T>, b: Point3<T>, c: Point3<T>) -> Result<Self, Error> {
        Triangle::new(a, b, c)?;
        let [first, second, third] = [a, b, c].map(|point| widen(&point.coords));
        let accurate = unit(&geom_exact::triangle_normal(&first, &second, &third))
            .ok_or_else(|| check::collinear([first, second, third].map(Into::into)))?;
        // The plain product is exact for simple coordinates, which then lie exactly on the plane.
        let plain = (second - first).cross(&(third - first));
        let is_good = is_moderate(max_norm(&plain))
            && unit(&plain).is_some_and(|plain| max_norm(&(plain - accurate)) <= NORMAL_ROUNDING);
        Self::new(a, narrow(if is_good { &plain } else { &accurate }))
    }

    /// The plane at a signed `distance` from the origin, measured along `normal` as if that had length 1.
    ///
    /// # Errors
    /// If a number is not finite, or the normal is zero.
    pub fn from_normal_distance(normal: Vector3<T>, distance: T) -> Result<Self, Error> {
        check::number("distance", distance)?;
        let foot = unit(&widen(&normal)).unwrap_or_default() * T::widen(distance);
        Self::new(saturate_point(&foot), normal)
    }

    accessors! {
        /// The point that the plane was built from.
        point: Point3<T> = flat;
        /// The normal, as it was given.
        normal: Vector3<T> = flat;
        /// The normal scaled to length 1.
        unit_normal: Vector3<T> = flat;
    }

    /// Which side `point` is on, exactly. `None` if the point or the plane is the empty set.
    pub fn side(&self, point: &Point3<T>) -> Option<Side> {
        (is_finite(&point.coords) && is_finite(&self.flat.point.coords)).then(|| {
            let [from, to, normal] = [&self.flat.point.coords, &point.coords, &self.flat.normal].map(widen);
            match slope(&from, &to, &normal) {
                Ordering::Greater => Side::Front,
                Ordering::Equal => Side::On,
                Ordering::Less => Side::Behind,
            }
        })
    }
}

impl<T: Real> ConvexKind<T> for Plane<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        self.flat.piece(Fill::Thin)
    }

    fn world_bounds(&self) -> Bounds<T> {
        self.flat.bounds(Fill::Thin)
    }
}

impl<T: Real> Transform for Plane<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { flat: self.flat.translated(offset) }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        Self { flat: self.flat.transformed(isometry) }
    }
}

impl<T: Real> ToPrecision for Plane<T> {
    type Output<U: Real> = Plane<U>;

    fn to_precision<U: Real>(&self) -> Result<Plane<U>, Error> {
        self.flat.to_precision().map(|flat| Plane { flat })
    }
}

approx_by_fields!(Plane: flat.point, flat.normal);
