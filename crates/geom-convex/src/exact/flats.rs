//! Planes and half-spaces against everything: only the lowest and highest point matter.

use super::exact_core::{ExactCore, total};
use crate::piece::{ConvexPiece, Core};
use crate::tolerance::LINEAR_FILTER;
use core::cmp::Ordering;
use geom_core::internal::V;
use geom_exact::{Computation, Lane, Number, Vec3, evaluate};

/// The sign of `(to - from) · normal`.
#[inline]
pub fn slope(from: &V, to: &V, normal: &V) -> Ordering {
    struct Slope<'a>([&'a V; 3]);
    impl Computation for Slope<'_> {
        type Output = i8;

        fn run<N: Number>(&self) -> Option<i8> {
            let [from, to, normal] = self.0;
            Vec3::<N>::between(from, to).dot(&Vec3::exactly(normal)).sign().map(|sign| sign as i8)
        }
    }
    let value = (to - from).dot(normal);
    let terms = (to - from).abs().dot(&normal.abs());
    let is_sure = value.abs() > terms.error_bound(LINEAR_FILTER);
    (if is_sure { 1.0_f64.copysign(value) as i8 } else { evaluate(&Slope([from, to, normal])) }).cmp(&0)
}

/// Whether two directions are parallel or opposite.
#[inline]
pub fn are_parallel(a: &V, b: &V) -> bool {
    struct Parallel<'a>(&'a V, &'a V);
    impl Computation for Parallel<'_> {
        type Output = bool;

        fn run<N: Number>(&self) -> Option<bool> {
            Vec3::<N>::exactly(self.0).cross(&Vec3::exactly(self.1)).is_zero()
        }
    }
    // Equal products round alike, so unequal rounded ones prove the cross product is not zero.
    let may_be = (a.x * b.y == a.y * b.x) & (a.y * b.z == a.z * b.y) & (a.z * b.x == a.x * b.z);
    may_be && (a == b || evaluate(&Parallel(a, b)))
}

/// Whether a core has no lowest point along `normal`, and whether it has no highest.
pub(crate) fn endless(core: &Core, normal: &V) -> [bool; 2] {
    let climb = |direction: &V| slope(&V::zeros(), direction, normal);
    match core {
        Core::Ray { direction, is_line: true, .. } => [climb(direction).is_ne(); 2],
        Core::Ray { direction, .. } => [climb(direction).is_lt(), climb(direction).is_gt()],
        Core::Flat { normal: own, .. } if !are_parallel(own, normal) => [true; 2],
        Core::Flat { normal: own, is_solid: true, .. } => [climb(own).is_gt(), climb(own).is_lt()],
        Core::Flat { .. } => [false; 2],
        bounded => {
            debug_assert!(bounded.is_bounded());
            [false; 2]
        }
    }
}

/// A polyhedral piece or a flat, against a flat.
pub(crate) struct AgainstFlat<'a> {
    pub piece: &'a ConvexPiece<'a>,
    pub point: &'a V,
    pub normal: &'a V,
    pub flat_radii: [f64; 3],
    /// Whether the piece is known to reach below the flat's top, and above its bottom.
    pub is_proven: [bool; 2],
}

impl Computation for AgainstFlat<'_> {
    type Output = bool;

    fn run<N: Number>(&self) -> Option<bool> {
        let mut core = ExactCore::<N>::new(self.piece)?;
        core.shift(&-self.point);
        let normal = Vec3::<N>::exactly(self.normal);
        let radius = total::<N>([self.piece.radii, self.flat_radii].as_flattened()).times(&core.weight);
        for (direction, _) in
            [normal.negated(), normal].into_iter().zip(self.is_proven).filter(|(_, is_proven)| !is_proven)
        {
            let (_, reach) = core.support(&direction)?;
            let falls_short = || reach.squared().compare(&radius.squared().times(&direction.dot(&direction)));
            if reach.sign()?.is_lt() && falls_short()?.is_gt() {
                return Some(false);
            }
        }
        Some(true)
    }
}

/// Where a line crosses a plane that it is not parallel to: the parameter and the point. Either is
/// infinite if it is too large for a float.
pub(crate) fn crossing(origin: &V, direction: &V, point: &V, normal: &V) -> (f64, V) {
    struct Crossing<'a>([&'a V; 4]);
    impl Computation for Crossing<'_> {
        type Output = (f64, V);

        fn run<N: Number>(&self) -> Option<(f64, V)> {
            let [origin, direction, point, normal] = self.0.map(Vec3::<N>::exactly);
            let height = point.minus(&origin).dot(&normal);
            let slope = direction.dot(&normal);
            Some((
                height.ratio(&slope)?,
                origin.scaled(&slope).plus(&direction.scaled(&height)).ratio(&slope)?,
            ))
        }
    }
    evaluate(&Crossing([origin, direction, point, normal]))
}

/// The line common to two planes that are not parallel: its point nearest `point_a`, and its direction.
pub fn common_line(point_a: &V, normal_a: &V, point_b: &V, normal_b: &V) -> [V; 2] {
    struct CommonLine<'a>([&'a V; 4]);
    impl Computation for CommonLine<'_> {
        type Output = [V; 2];

        fn run<N: Number>(&self) -> Option<[V; 2]> {
            let [point_a, normal_a, point_b, normal_b] = self.0.map(Vec3::<N>::exactly);
            let direction = normal_a.cross(&normal_b);
            let square = direction.dot(&direction);
            let height = point_b.minus(&point_a).dot(&normal_b);
            let point = point_a.scaled(&square).plus(&direction.cross(&normal_a).scaled(&height));
            Some([point.ratio(&square)?, direction.direction()?])
        }
    }
    evaluate(&CommonLine([point_a, normal_a, point_b, normal_b]))
}
