//! The list of laws, and running one.

use crate::strategies;
use geom_engine::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::TestError;
use std::fmt;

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
    /// A distance is zero, and there is a contact or a hit, exactly when the shapes intersect.
    QueriesAgree,
    /// A distance or a depth is the same in either order.
    MeasurementIsSymmetric,
    /// The points of a result are on their shapes.
    PointsAreOnShapes,
    /// The points of a result are as far apart as it says, along its normal.
    PointsMatchMeasurement,
    /// No two points of the shapes are nearer than their distance.
    DistanceIsLeast,
    /// A margin, or the distance given to `is_within`, admits the pairs that are nearer and no others.
    MarginAgreesWithDistance,
    /// A normal has length 1.
    NormalIsUnit,
    /// The normal of a hit faces the ray, and that of an impact does not face the motion.
    NormalFacesMotion,
    /// A ray or a sweep meets nothing before its result, or at all if it has none.
    NothingIsPassedThrough,
    /// A hit is found up to its own `t`, and not with a limit before that.
    LimitIsRespected,
    /// Each part of a concave shape is convex and bounded.
    PartsAreConvex,
    /// An id gives the same part each time.
    PartsStayTheSame,
    /// A region that meets a part lists its id.
    RegionsListTheirParts,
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
pub(super) fn check<S: Strategy>(
    law: Law,
    inputs: S,
    holds: impl Fn(&S::Value) -> bool,
) -> Result<(), Violation> {
    let outcome = strategies::runner(CASES)
        .run(&inputs, |input| if holds(&input) { Ok(()) } else { Err(TestCaseError::fail("")) });
    outcome.map_err(|error| match error {
        TestError::Fail(_, input) => Violation { law, input: format!("{input:?}") },
        TestError::Abort(reason) => Violation { law, input: format!("no input: {reason}") },
    })
}

pub(super) fn is_finite<T: Real>(point: &Point3<T>) -> bool {
    point.iter().all(T::is_finite)
}

/// The rounding allowed in a coordinate, relative to the largest one.
pub(super) fn rounding<T: Real>() -> T {
    T::of(256.0) * T::EPSILON
}

pub(super) fn wide<T: Real>(point: &Point3<T>) -> Vector3<f64> {
    point.coords.map(T::widen)
}

pub(super) fn is_unit<T: Real>(normal: &Vector3<T>) -> bool {
    (normal.norm() - T::one()).abs() <= T::of(16.0) * T::EPSILON
}

/// How far a measurement may be off, among shapes with these bounds and at these points. It allows a curved shape's
/// tolerance twice over, since a law compares two measurements.
pub(super) fn tolerance<T: Real>(shapes: &[Bounds<T>], points: &[Point3<T>]) -> f64 {
    const CURVED: f64 = 2e-6;
    let finite = shapes.iter().filter(|bounds| bounds.is_finite());
    let all = finite.fold(Bounds::from_points(points), |all, bounds| all.union(bounds));
    let far = wide(&all.min).amax().max(wide(&all.max).amax());
    // Where an unbounded shape is given is not known, so it is taken to be about the origin.
    let size = (wide(&all.max) - wide(&all.min)).norm()
        + if shapes.iter().all(Bounds::is_finite) { 0.0 } else { far + 1.0 };
    (CURVED + T::widen(rounding::<T>())) * size + 8.0 * T::widen(T::EPSILON) * far
}
