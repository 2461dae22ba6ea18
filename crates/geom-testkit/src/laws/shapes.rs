//! The laws of one shape, and of its yes/no test.

use super::law::{Law, Violation, check, is_finite, rounding};
use crate::strategies::{self, Regime};
use geom_engine::prelude::*;
use proptest::prelude::*;
use std::{cell::Cell, fmt};

/// Checks a support map. Directions have length 1, as the engine's do, and include the axes and diagonals.
///
/// # Errors
/// The first law that is broken.
pub fn check_support_map<T: Real>(map: &(impl SupportMap<T> + ?Sized)) -> Result<(), Violation> {
    check_erased_support_map(&map)
}

/// Compiled once for each precision, however many types a program checks.
fn check_erased_support_map<T: Real>(map: &dyn SupportMap<T>) -> Result<(), Violation> {
    let regimes = [Regime::General, Regime::Lattice, Regime::Aligned];
    let directions = || {
        proptest::strategy::Union::new(regimes.map(strategies::direction::<T>))
            .prop_map(|direction| direction.normalize())
    };
    let size = Cell::new(T::zero());
    check(Law::ResultsAreFinite, directions(), |direction| {
        let point = map.support_point(direction);
        size.set(size.get().max(point.coords.amax()));
        is_finite(&point)
    })?;
    check(Law::SupportIsExtreme, (directions(), directions(), 0..4), |(direction, other, nearness)| {
        // Small errors show only against the support points of nearby directions.
        let rival = (other + direction * T::of([0.0, 3.0, 30.0, 300.0][*nearness as usize])).normalize();
        (map.support_point(&rival) - map.support_point(direction)).dot(direction)
            <= rounding::<T>() * size.get()
    })
}

/// Checks a shape's point queries, on points in and around its bounds.
///
/// # Errors
/// The first law that is broken.
pub fn check_shape<T: Real>(shape: &(impl Shape<Scalar = T> + ?Sized)) -> Result<(), Violation> {
    check_erased_shape(&shape)
}

/// Compiled once for each precision, however many types a program checks.
fn check_erased_shape<T: Real>(shape: &dyn Shape<Scalar = T>) -> Result<(), Violation> {
    let bounds = shape.bounds();
    let anchor = shape.closest_point(&Point3::origin());
    let (center, size) = if bounds.is_finite() {
        (bounds.min.lerp(&bounds.max, T::of(0.5)), (bounds.max - bounds.min).max())
    } else {
        (anchor, T::one())
    };
    let size = if size > T::zero() { size } else { T::one() };
    let offsets =
        || prop_oneof![strategies::point::<T>(Regime::General), strategies::point::<T>(Regime::Lattice)];
    let points = || {
        (offsets(), 0..3).prop_map(move |(offset, zoom)| {
            center + offset.coords * (size * T::of([0.25, 0.1, 1.0][zoom as usize]))
        })
    };
    let noise = rounding::<T>() * (center.coords.amax() + T::of(4.0) * size);
    // The engine's own curved shapes hold to this.
    let slack = noise + T::of(1e-9) * size;

    check(Law::ResultsAreFinite, points(), |point| is_finite(&shape.closest_point(point)))?;
    check(Law::BoundsEnclose, points(), |point| {
        bounds.expanded(noise).contains_point(&shape.closest_point(point))
            && (!shape.contains_point(point) || bounds.contains_point(point))
    })?;
    check(Law::ClosestPointIsIdempotent, points(), |point| {
        let closest = shape.closest_point(point);
        (shape.closest_point(&closest) - closest).norm() <= slack
    })?;
    check(Law::ClosestPointAgreesWithContains, points(), |point| {
        let closest = shape.closest_point(point);
        // A point that is its own closest point but not contained must be on the boundary: something beside it is outside.
        let is_on_boundary = || {
            (0..6)
                .map(|i| point + Vector3::ith(i % 3, slack * T::of(if i < 3 { 4.0 } else { -4.0 })))
                .any(|beside| shape.closest_point(&beside) != beside)
        };
        if shape.contains_point(point) { closest == *point } else { closest != *point || is_on_boundary() }
    })?;
    check(Law::ClosestPointIsClosest, (points(), points()), |(point, other)| {
        (shape.closest_point(point) - point).norm() <= (shape.closest_point(other) - point).norm() + slack
    })
}

/// Checks a shape as [`check_shape`] does, and its intersection test against each of `others` in both orders.
///
/// # Errors
/// The first law that is broken.
pub fn check_intersect<A, B>(shape: &A, others: impl Strategy<Value = B>) -> Result<(), Violation>
where
    A: Intersect<B>,
    B: Intersect<A, Scalar = A::Scalar> + fmt::Debug,
{
    check_shape(shape)?;
    check(Law::IntersectsIsSymmetric, &others, |other| shape.intersects(other) == other.intersects(shape))?;
    check(Law::BoundsEnclose, &others, |other| {
        !shape.intersects(other) || shape.bounds().overlaps(&other.bounds())
    })
}
