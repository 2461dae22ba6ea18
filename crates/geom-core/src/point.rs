//! `Point3` as a shape. The orphan rule keeps these impls in the crate that defines the traits.

use crate::numeric::points::are_within;
use crate::numeric::rotation::Motion;
use crate::numeric::scalar::{clamp, greater, round_down, sqrt};
use crate::numeric::tolerance::SLIDING;
use crate::numeric::vector::{V, is_finite, length, nan_point, narrow, reject, unit, unit_from, widen};
use crate::{
    Bounds, ClosestPoints, Collide, Contact, Distance, Error, Impact, Intersect, Manifold, Manifolds, Real,
    Shape, SupportMap, Surface, Sweep, SweepOptions, ToPrecision, Transform, check,
};
use nalgebra::{Isometry3, Point3, Vector3};

/// The error of a difference of two rounded unit vectors.
const DIRECTION_ERROR: f64 = 4.0 * f64::EPSILON;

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

    fn is_within(&self, other: &Self, distance: T) -> bool {
        let (from, to) = (widen(&self.coords), widen(&other.coords));
        let distance = greater(T::widen(distance), 0.0);
        is_finite(&from) && is_finite(&to) && (distance == f64::INFINITY || are_within(&from, &to, distance))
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

impl<T: Real> Manifolds for Point3<T> {
    fn manifolds(&self, other: &Self, margin: T, manifolds: &mut alloc::vec::Vec<Manifold<T>>) {
        manifolds.clear();
        manifolds.extend(self.contact(other, margin).map(Manifold::from));
    }
}

impl<T: Real> Sweep for Point3<T> {
    fn sweep_with(
        &self,
        displacement: &Vector3<T>,
        other: &Self,
        options: SweepOptions<T>,
    ) -> Option<Impact<T>> {
        if !(is_finite(displacement) && is_finite(&self.coords) && is_finite(&other.coords)) {
            return None;
        }
        let heading = unit(&widen(displacement)).unwrap_or_default();
        let margin = greater(options.margin, T::zero());
        let is_ignored =
            |normal: &V| options.ignore_leaving && heading.dot(normal) <= SLIDING * T::widen(T::EPSILON);
        if let Some(contact) = self.contact(other, margin) {
            return (!is_ignored(&widen(&contact.normal)))
                .then(|| Impact::new(T::zero(), *other, contact.normal, contact.depth));
        }

        // In units of the distance, against a ball of the margin's radius.
        let toward = unit_from(&widen(&self.coords), &widen(&other.coords))?;
        let distance = T::widen(self.distance(other));
        let radius = T::widen(margin) / distance;
        let across = reject(&toward, &heading);
        let half_chord = sqrt(greater(radius * radius - across.dot(&across), 0.0));
        let time = (toward.dot(&heading) - half_chord) * (distance / length(&widen(displacement)));
        let has_size = half_chord > 0.0 || radius > DIRECTION_ERROR;
        let normal = if has_size { unit(&(across + heading * half_chord))? } else { heading };
        let is_hit = length(&across) <= radius + DIRECTION_ERROR
            && toward.dot(&heading) > 0.0
            && time <= 1.0 + DIRECTION_ERROR
            && !is_ignored(&normal);
        is_hit.then(|| {
            Impact::new(round_down(clamp(time, 0.0, 1.0)), *other, narrow(&normal), T::zero() - margin)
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
