//! The point of a triangle nearest the origin.
//!
//! Weights come from Gram–Schmidt, not from Johnson's determinants: that is backward stable, so a
//! sliver costs no accuracy.

use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{V, clamp, greater, lesser, sum_norm};

/// A weight this far below zero is rounding. The origin is then over an edge, where the face's normal is
/// far more accurate than a short vector from that edge.
const ON_EDGE: f64 = 16.0 * f64::EPSILON;
/// A triangle whose squared sine is below this, about 2ε², has a height that is only rounding.
const THIN: f64 = 1e-31;
/// The least squared side or height of a face. Its squared normal, the product of two, must not underflow.
const LEAST_SQUARE: f64 = 1e-140;
/// The inverse of [`LEAST_SQUARE`].
const GREATEST_INVERSE: f64 = 1e140;

/// The point of a triangle nearest the origin.
#[derive(Debug, Clone, Copy)]
pub struct Projection {
    /// The point. Its direction is accurate even when it is very short.
    pub point: V,
    /// Its barycentric weights.
    pub weights: [f64; 3],
}

/// A projection is a proposal. These are the two halves of its proof.
impl Projection {
    /// A point of the triangle, to rounding, whatever went wrong: the weights are never negative and add up to 1.
    #[inline(always)]
    pub fn combination(&self, [a, b, c]: &[V; 3]) -> V {
        a * self.weights[0] + b * self.weights[1] + c * self.weights[2]
    }

    /// How far the whole triangle is from the origin along the point's direction, times the point's length.
    #[inline(always)]
    pub fn clearance(&self, [a, b, c]: &[V; 3]) -> f64 {
        lesser(lesser(a.dot(&self.point), b.dot(&self.point)), c.dot(&self.point))
    }

    /// Whether no point of the triangle is nearer than this one by more than about `tolerance`.
    #[inline(always)]
    pub fn is_nearest(&self, corners: &[V; 3], tolerance: f64) -> bool {
        self.point.dot(&self.point) - self.clearance(corners) <= tolerance * sum_norm(&self.point)
    }

    /// Whether the point is within `tolerance` of the triangle.
    #[inline(always)]
    pub fn is_on(&self, corners: &[V; 3], tolerance: f64) -> bool {
        sum_norm(&(self.combination(corners) - self.point)) <= tolerance
    }
}

/// The nearest point of the segment from `start` along `edge`, and the fraction of the edge it is at.
#[inline(always)]
fn project_on_edge(start: &V, edge: &V) -> (V, f64) {
    let inverse = 1.0 / greater(edge.dot(edge), UNDERFLOW);
    let fraction = clamp(-start.dot(edge) * inverse, 0.0, 1.0);
    let point = start + edge * fraction;
    let is_interior = (fraction > 0.0) & (fraction < 1.0);
    (point - edge * if is_interior { point.dot(edge) * inverse } else { 0.0 }, fraction)
}

/// The point of a segment nearest the origin. The third weight is zero.
#[inline(always)]
pub(crate) fn project_on_segment(a: &V, b: &V) -> Projection {
    let (point, along) = project_on_edge(a, &(b - a));
    Projection { point, weights: [1.0 - along, along, 0.0] }
}

/// The point of triangle `a`, `b`, `c` nearest the origin. The triangle may be degenerate.
#[inline]
pub fn project_on_triangle(a: &V, b: &V, c: &V) -> Projection {
    let (first, second) = (b - a, c - a);
    let inverse = 1.0 / greater(first.dot(&first), UNDERFLOW);
    let (a_along, second_along) = (a.dot(&first) * inverse, second.dot(&first) * inverse);
    let a_across = a - first * a_along;
    // One pass leaves rounding along `first`, which on a sliver would pass for the triangle's height.
    let across = second - first * second_along;
    let across = across - first * (across.dot(&first) * inverse);
    let across_squared = across.dot(&across);
    let t = -a_across.dot(&across) / across_squared;
    let s = -(a_along + t * second_along);
    // A thin triangle is its edges.
    let is_thin =
        !(across_squared > THIN * second.dot(&second) + LEAST_SQUARE) | (inverse > GREATEST_INVERSE);
    if (s >= -ON_EDGE) & (t >= -ON_EDGE) & (s + t <= 1.0 + ON_EDGE) & !is_thin {
        let s = clamp(s, 0.0, 1.0);
        let t = clamp(t, 0.0, 1.0 - s);
        let normal = first.cross(&across);
        return Projection {
            point: normal * (a.dot(&normal) / normal.dot(&normal)),
            weights: [1.0 - s - t, s, t],
        };
    }
    let mut best = Projection { point: V::repeat(f64::INFINITY), weights: [1.0, 0.0, 0.0] };
    let mut consider = |point: V, weights| {
        if point.dot(&point) < best.point.dot(&best.point) {
            best = Projection { point, weights };
        }
    };
    if (t < 0.0) | is_thin {
        let (point, along) = project_on_edge(a, &first);
        consider(point, [1.0 - along, along, 0.0]);
    }
    if (s < 0.0) | is_thin {
        let (point, along) = project_on_edge(a, &second);
        consider(point, [1.0 - along, 0.0, along]);
    }
    if (s + t > 1.0) | is_thin {
        let (point, along) = project_on_edge(b, &(c - b));
        consider(point, [0.0, 1.0 - along, along]);
    }
    best
}
