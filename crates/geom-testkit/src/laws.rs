//! The laws that any shape must obey, checked on seeded random inputs. A failure is shrunk.
//!
//! ```
//! use geom_engine::prelude::*;
//! use geom_testkit::laws::{Law, check_support_map};
//!
//! /// Meant to be a ball, but the direction's sign is lost.
//! struct Faulty;
//!
//! impl SupportMap<f64> for Faulty {
//!     fn support_point(&self, direction: &Vector3<f64>) -> Point3<f64> {
//!         direction.abs().into()
//!     }
//! }
//!
//! assert_eq!(check_support_map(&Faulty).unwrap_err().law, Law::SupportIsExtreme);
//! ```

use crate::strategies::{self, Regime};
use geom_engine::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::TestError;
use std::{cell::Cell, fmt};

const CASES: u32 = 512;

/// Something that is true of every correct shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// Finite input gives finite points.
    ResultsAreFinite,
    /// No support point is farther along a direction than that direction's own.
    SupportIsExtreme,
    /// The bounds hold every point of the shape.
    BoundsEnclose,
    /// The closest point to a closest point is itself.
    ClosestPointIsIdempotent,
    /// A point is its own closest point when it is contained, and a closest point is contained.
    ClosestPointAgreesWithContains,
    /// No point of the shape is nearer than the closest point.
    ClosestPointIsClosest,
    /// `a.intersects(b)` equals `b.intersects(a)`.
    IntersectsIsSymmetric,
}

/// A broken law, and the simplest input found that breaks it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The law.
    pub law: Law,
    /// The input, as `Debug` prints it.
    pub input: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the law {:?} is broken for {}", self.law, self.input)
    }
}

impl std::error::Error for Violation {}

/// Each law has a run of its own, so that shrinking cannot wander from one to another. A panic breaks it too.
fn check<S: Strategy>(law: Law, inputs: S, holds: impl Fn(&S::Value) -> bool) -> Result<(), Violation> {
    let outcome = strategies::runner(CASES)
        .run(&inputs, |input| if holds(&input) { Ok(()) } else { Err(TestCaseError::fail("")) });
    outcome.map_err(|error| match error {
        TestError::Fail(_, input) => Violation { law, input: format!("{input:?}") },
        TestError::Abort(reason) => Violation { law, input: format!("no input: {reason}") },
    })
}

fn is_finite<T: Real>(point: &Point3<T>) -> bool {
    point.iter().all(T::is_finite)
}

/// The rounding allowed in a coordinate, relative to the largest one.
fn rounding<T: Real>() -> T {
    T::of(256.0) * T::EPSILON
}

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
