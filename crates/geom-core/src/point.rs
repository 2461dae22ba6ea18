//! `Point3` as a shape. The orphan rule keeps these impls in the crate that defines the traits.

use crate::internal::*;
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
        let (heading, margin) =
            (unit(&widen(displacement)).unwrap_or_default(), greater(options.margin, T::zero()));
        let is_ignored =
            |normal: &V| options.ignore_leaving && heading.dot(normal) <= 8.0 * T::widen(T::EPSILON);
        if let Some(contact) = self.contact(other, margin) {
            return (!is_ignored(&widen(&contact.normal)))
                .then(|| Impact::new(T::zero(), *other, contact.normal, contact.depth));
        }
        // In units of the distance, against a ball of the margin's radius.
        let (toward, distance) =
            (unit_from(&widen(&self.coords), &widen(&other.coords))?, T::widen(self.distance(other)));
        let (across, reach, noise) =
            (reject(&toward, &heading), T::widen(margin) / distance, 4.0 * f64::EPSILON);
        let inside = sqrt(greater(reach * reach - across.dot(&across), 0.0));
        let time = (toward.dot(&heading) - inside) * (distance / length(&widen(displacement)));
        let normal =
            if inside > 0.0 || reach > noise { unit(&(across + heading * inside))? } else { heading };
        let is_hit = length(&across) <= reach + noise
            && toward.dot(&heading) > 0.0
            && time <= 1.0 + noise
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
