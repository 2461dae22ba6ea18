//! One triangle against four. It proves only that they do not meet.
//!
//! Two triangles meet only if an edge of one meets the other. An edge does not if both its ends are on one side of the
//! other's plane, or if its line passes two of the other's edges on opposite hands.

use super::points::{FourTriangles, Points};
use geom_core::internal::V;
use geom_core::internal::simd::{Simd, SimdBase, SimdMask, f64x4, mask64x4};
use geom_core::internal::tolerance::UNDERFLOW;

/// With corners whose 1-norms are at most s, a determinant of three of their differences changes by under 24 s² for each
/// unit that the corners move. Its rounding is under 96 ε s³.
const SENSITIVITY: f64 = 24.0;
const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// Where two values are both above a bound, or both below its opposite.
#[inline(always)]
fn agree<S: Simd>(a: f64x4<S>, b: f64x4<S>, bound: f64x4<S>) -> mask64x4<S> {
    a.min(b).max(-a.max(b)).simd_gt(bound)
}

/// Where one is above and one below.
#[inline(always)]
fn differ<S: Simd>([a, b, c]: [f64x4<S>; 3], bound: f64x4<S>) -> mask64x4<S> {
    a.max(b).max(c).min(-a.min(b).min(c)).simd_gt(bound)
}

#[inline(always)]
fn sum_norms<S: Simd>(points: Points<S>) -> f64x4<S> {
    let [x, y, z] = points.abs().0;
    x + y + z
}

impl<S: Simd> FourTriangles<S> {
    /// One bit for each that certainly does not meet a triangle. Any corner may be off by `error`.
    #[inline(always)]
    pub fn missing(&self, [origin, second, third]: &[V; 3], error: f64) -> u64 {
        let simd = self.simd();
        let [a, b, c] = self.relative_to(origin).0;
        let [p, q] = [Points::splat(simd, &(second - origin)), Points::splat(simd, &(third - origin))];
        let size = sum_norms(a).max(sum_norms(b)).max(sum_norms(c)).max(sum_norms(p).max(sum_norms(q)))
            + 2.0 * error;
        let bound = size * size * (size * ROUNDING + 2.0 * error) * SENSITIVITY + UNDERFLOW;

        let own_normal = p.cross(q);
        let heights = [a.dot(own_normal), b.dot(own_normal), c.dot(own_normal)];
        let beside = [
            agree(heights[0], heights[1], bound),
            agree(heights[1], heights[2], bound),
            agree(heights[2], heights[0], bound),
        ];
        let edges = [b - a, c - b, a - c];
        let normal = edges[0].cross(edges[1]);
        let base = -a.dot(normal);
        let own_heights = [base, base + p.dot(normal), base + q.dot(normal)];
        let own_beside = [
            agree(own_heights[0], own_heights[1], bound),
            agree(own_heights[1], own_heights[2], bound),
            agree(own_heights[2], own_heights[0], bound),
        ];
        let by_planes = (beside[0] & beside[1]) | (own_beside[0] & own_beside[1]);
        if by_planes.all_true() {
            return by_planes.to_bitmask();
        }

        // The products of Plücker coordinates, with the triangle's edges in turn.
        let mut hands = [[base; 3]; 3];
        for (hands, (start, edge)) in hands.iter_mut().zip([(a, edges[0]), (b, edges[1]), (c, edges[2])]) {
            let moment = start.cross(edge);
            let [to_p, to_q] = [moment.dot(p), moment.dot(q)];
            *hands = [to_p, to_q - to_p + edge.dot(own_normal), -to_q];
        }
        let mut by_edges = !by_planes;
        for edge in 0..3 {
            by_edges &= beside[edge] | differ(hands[edge], bound);
            by_edges &= own_beside[edge] | differ([hands[0][edge], hands[1][edge], hands[2][edge]], bound);
        }
        (by_planes | by_edges).to_bitmask()
    }
}
