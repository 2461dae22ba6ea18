//! The laws of distance and contact.

use super::law::{Law, Violation, check, is_unit, tolerance, wide};
use crate::strategies::{self, Regime};
use geom_engine::prelude::*;
use proptest::prelude::*;
use std::fmt::Debug;

fn are_on<T: Real>(a: &impl Shape<Scalar = T>, b: &impl Shape<Scalar = T>, points: [Point3<T>; 2]) -> bool {
    let bound = tolerance(&[a.bounds(), b.bounds()], &points);
    T::widen(a.distance_to_point(&points[0])) <= bound && T::widen(b.distance_to_point(&points[1])) <= bound
}

/// Checks `distance`, `closest_points` and `is_within` of a shape against each of `others`, in both orders.
///
/// Measurements may be off by about two millionths of the pair's size, and by their rounding.
///
/// # Errors
/// The first law that is broken.
pub fn check_distance<T: Real, A, B>(shape: &A, others: impl Strategy<Value = B>) -> Result<(), Violation>
where
    A: Distance<B, Scalar = T>,
    B: Distance<A, Scalar = T> + Debug,
{
    if shape.bounds().is_empty() {
        return check(Law::QueriesAgree, &others, |other| {
            !shape.intersects(other) && !shape.distance(other).is_finite()
        });
    }
    let nearest = |other: &B| {
        let ClosestPoints { point_a, point_b, .. } = shape.closest_points(other);
        [point_a, point_b]
    };
    let bound = |other: &B| tolerance(&[shape.bounds(), other.bounds()], &nearest(other));
    let distance = |other: &B| T::widen(shape.distance(other));

    check(Law::QueriesAgree, &others, |other| {
        distance(other) >= 0.0 && (distance(other) == 0.0) == shape.intersects(other)
    })?;
    check(Law::MeasurementIsSymmetric, &others, |other| {
        (T::widen(other.distance(shape)) - distance(other)).abs() <= bound(other)
    })?;
    check(Law::PointsAreOnShapes, &others, |other| are_on(shape, other, nearest(other)))?;
    check(Law::PointsMatchMeasurement, &others, |other| {
        let [ours, theirs] = nearest(other);
        ((wide(&ours) - wide(&theirs)).norm() - distance(other)).abs() <= bound(other)
    })?;
    check(Law::DistanceIsLeast, (&others, strategies::direction::<T>(Regime::General)), |(other, aside)| {
        let rival = other.closest_point(&(nearest(other)[0] + aside * shape.distance(other)));
        T::widen(shape.distance_to_point(&rival)) >= distance(other) - bound(other)
    })?;
    check(Law::MarginAgreesWithDistance, &others, |other| {
        let [less, more] = [distance(other) - bound(other), distance(other) + bound(other)];
        shape.is_within(other, T::of(more)) && !(less > 0.0 && shape.is_within(other, T::of(less)))
    })
}

/// Checks a shape as [`check_distance`] does, and its `contact` against each of `others`, in both orders.
///
/// # Errors
/// The first law that is broken.
pub fn check_contact<T: Real, A, B>(shape: &A, others: impl Strategy<Value = B>) -> Result<(), Violation>
where
    A: Collide<B, Scalar = T>,
    B: Collide<A, Scalar = T> + Debug,
{
    check_distance(shape, &others)?;
    if shape.bounds().is_empty() {
        return check(Law::QueriesAgree, &others, |other| shape.contact(other, T::INFINITY).is_none());
    }
    let each_contact = |law: Law, holds: &dyn Fn(&B, Contact<T>, f64) -> bool| {
        check(law, &others, |other| {
            shape.contact(other, T::INFINITY).is_some_and(|contact| {
                holds(
                    other,
                    contact,
                    tolerance(&[shape.bounds(), other.bounds()], &[contact.point_a, contact.point_b]),
                )
            })
        })
    };

    each_contact(Law::QueriesAgree, &|other, contact, bound| {
        let meets = shape.intersects(other);
        (contact.depth >= T::zero()) == meets
            && shape.contact(other, T::zero()).is_some() == meets
            && (meets || T::widen(contact.depth + shape.distance(other)).abs() <= bound)
    })?;
    each_contact(Law::NormalIsUnit, &|_, contact, _| is_unit(&contact.normal))?;
    each_contact(Law::MeasurementIsSymmetric, &|other, contact, bound| {
        let swapped = other.contact(shape, T::INFINITY).map(|swapped| swapped.depth);
        swapped.is_some_and(|depth| depth == contact.depth || T::widen(depth - contact.depth).abs() <= bound)
    })?;
    each_contact(Law::PointsAreOnShapes, &|other, contact, _| {
        are_on(shape, other, [contact.point_a, contact.point_b])
    })?;
    each_contact(Law::PointsMatchMeasurement, &|_,
                                                Contact { point_a, point_b, normal, depth, .. },
                                                bound| {
        let overlap = if depth.is_finite() { (normal * depth).map(T::widen) } else { Vector3::zeros() };
        (wide(&point_a) - wide(&point_b) - overlap).norm() <= bound
    })?;
    each_contact(Law::MarginAgreesWithDistance, &|other, contact, bound| {
        let [less, more] = [-T::widen(contact.depth) - bound, -T::widen(contact.depth) + bound];
        shape.contact(other, T::of(more.max(0.0))).is_some()
            && !(less > 0.0 && shape.contact(other, T::of(less)).is_some())
    })
}
