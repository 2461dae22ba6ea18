use super::cloud::Normalized;
use super::cloud::grow_to_fit;
use crate::shapes::built_in::Sphere;
use arrayvec::ArrayVec;
use geom_core::internal::{V, greater, is_finite, length, reject, round_up, widen};
use geom_core::{Error, Real};
use nalgebra::Point3;

/// The radius grows with each pivot, and far fewer than this are ever needed.
const MAX_PIVOTS: usize = 1_000;
/// A point whose squared distance is within this share of the squared radius is on the ball, but for rounding.
const ON_BALL: f64 = 8.0 * f64::EPSILON;

impl<T: Real> Sphere<T> {
    /// The smallest sphere around `points`, to rounding. It contains every one of them exactly.
    ///
    /// # Errors
    /// If there are no points, a coordinate is not finite, or the radius overflows.
    pub fn enclosing(points: &[Point3<T>]) -> Result<Self, Error> {
        let cloud = Normalized::new(points)?;
        let center = cloud.to_world::<T>(&smallest_center(&cloud.points));
        let distances = points.iter().map(|point| length(&(widen(&point.coords) - widen(&center.coords))));
        let radius = distances.fold(0.0, f64::max);
        grow_to_fit(points, radius, |padding| Self::new(center, round_up(radius + padding)))
    }
}

/// The pivoting of Elzinga and Hearn: take in the farthest point, and keep the few that hold the new ball.
fn smallest_center(points: &[V]) -> V {
    let mut basis: ArrayVec<V, 4> = points[..1].iter().copied().collect();
    let mut center = points[0];
    let mut square = 0.0;
    for _ in 0..MAX_PIVOTS {
        let distance = |point: &&V| (*point - center).norm_squared();
        let Some(pivot) = points.iter().max_by(|a, b| distance(a).total_cmp(&distance(b))) else { break };
        if distance(&pivot) <= square * (1.0 + ON_BALL) {
            break;
        }
        let mut least = f64::INFINITY;
        let mut best = (center, basis.clone());
        for subset in (1..1_u32 << basis.len()).filter(|subset| subset.count_ones() < 4) {
            let mut chosen: ArrayVec<V, 4> =
                (0..basis.len()).filter(|i| subset >> i & 1 == 1).map(|i| basis[i]).collect();
            let candidate = circumcenter(pivot, &chosen);
            chosen.push(*pivot);
            // Measured over all the points, a degenerate subset cannot win.
            let reach = basis
                .iter()
                .chain([pivot])
                .map(|point| (point - candidate).norm_squared())
                .fold(0.0, greater);
            if reach < least && is_finite(&candidate) {
                (least, best) = (reach, (candidate, chosen));
            }
        }
        (square, (center, basis)) = (least, best);
    }
    center
}

/// The point of the span of `first` and `others` that is equally far from all, by Gram–Schmidt.
fn circumcenter(first: &V, others: &[V]) -> V {
    let mut center = V::zeros();
    let mut axes = ArrayVec::<V, 3>::new();
    for edge in others.iter().map(|other| other - first) {
        let across = axes.iter().fold(edge, |rest, axis| reject(&rest, axis));
        center += across * ((0.5 * edge.dot(&edge) - edge.dot(&center)) / edge.dot(&across));
        axes.push(across);
    }
    first + center
}
