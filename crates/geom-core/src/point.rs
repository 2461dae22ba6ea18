//! `Point3` as a shape. The orphan rule keeps these impls in the crate that defines the traits.

use crate::internal::{Motion, check, is_finite, nan_point, narrow, unit_from, widen};
use crate::*;
use nalgebra::{Isometry3, Point3, Vector3};

impl<T: Real> Shape for Point3<T> {
    type Scalar = T;

    fn bounds(&self) -> Bounds<T> {
        Bounds::from_points([self])
    }

    fn closest_point(&self, point: &Self) -> Self {
        if is_finite(&self.coords) && is_finite(&point.coords) { *self } else { nan_point() }
    }

    #[inline]
    fn contains_point(&self, point: &Self) -> bool {
        self == point && is_finite(&self.coords)
    }
}

impl<T: Real> SupportMap<T> for Point3<T> {
    fn support_point(&self, _direction: &Vector3<T>) -> Self {
        *self
    }
}

impl<T: Real> Intersect for Point3<T> {
    #[inline]
    fn intersects(&self, other: &Self) -> bool {
        self.contains_point(other)
    }
}

impl<T: Real> Distance for Point3<T> {
    fn distance(&self, other: &Self) -> T {
        self.distance_to_point(other)
    }

    fn closest_points(&self, other: &Self) -> ClosestPoints<T> {
        ClosestPoints::new(self.closest_point(other), other.closest_point(self))
    }
}

impl<T: Real> Collide for Point3<T> {
    fn contact(&self, other: &Self, margin: T) -> Option<Contact<T>> {
        let distance = self.distance(other);
        (distance.is_finite() && (distance <= margin || distance.is_zero())).then(|| {
            let normal = unit_from(&widen(&self.coords), &widen(&other.coords)).unwrap_or(Vector3::x());
            Contact::new(*self, *other, narrow(&normal), T::zero() - distance)
        })
    }
}

impl<T: Real> Surface for Point3<T> {
    fn signed_distance(&self, point: &Self) -> T {
        self.distance_to_point(point)
    }

    fn closest_surface_point(&self, point: &Self) -> Self {
        self.closest_point(point)
    }
}

impl<T: Real> Transform for Point3<T> {
    type Output = Self;

    #[inline]
    fn translated(&self, offset: &Vector3<T>) -> Self {
        self + offset
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        Motion::new(isometry).point(self)
    }
}

impl<T: Real> ToPrecision for Point3<T> {
    type Output<U: Real> = Point3<U>;

    fn to_precision<U: Real>(&self) -> Result<Point3<U>, Error> {
        check::convert_point("point", self)
    }
}
