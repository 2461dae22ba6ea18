//! The axes of a triangle against a box or another triangle.
//!
//! Gaps are divided by a power of the pair's size, which is at least every coordinate's 1-norm, so that
//! all are lengths. A gap has at most three factors that are each off by `slack`, in at most four terms.

use geom_core::internal::{V, greater, lesser};
use geom_exact::Estimate;
use geom_sat::{AxisSet, Search};

/// The error of a gap, in multiples of the error of a position.
const GAP_ERROR: f64 = 16.0;

/// A triangle in the frame of a box centred on the origin.
struct TriangleBox<'a> {
    corners: &'a [V; 3],
    half: &'a V,
    inverse_size: f64,
}

impl AxisSet<f64> for TriangleBox<'_> {
    type Axis = ();

    #[inline(always)]
    fn offer(&self, search: &mut impl Search<f64, ()>) {
        let Self { corners: [a, b, c], half, .. } = *self;
        for i in 0..3 {
            let (low, high) = (lesser(lesser(a[i], b[i]), c[i]), greater(greater(a[i], b[i]), c[i]));
            search.axis((), greater(low, -high) - half[i]);
        }
        let edges = [(b - a) * self.inverse_size, (c - b) * self.inverse_size, (a - c) * self.inverse_size];
        let normal = edges[0].cross(&edges[1]);
        search.axis((), normal.dot(a).abs() - normal.abs().dot(half));
        // The far corner projects one normal away from the edge, on all three axes at once.
        let half_normal = (b - a).cross(&edges[1]) * 0.5;
        for (edge, start) in edges.iter().zip(self.corners) {
            let middle = edge.cross(start) + half_normal;
            let size = edge.abs();
            let reach = V::new(
                half.y * size.z + half.z * size.y,
                half.z * size.x + half.x * size.z,
                half.x * size.y + half.y * size.x,
            );
            let gaps = middle.abs() - half_normal.abs() - reach;
            search.axis((), greater(greater(gaps.x, gaps.y), gaps.z));
        }
    }
}

#[inline(always)]
pub fn triangle_box(corners: &[V; 3], half: &V, size: f64, slack: f64) -> Estimate<f64> {
    geom_sat::estimate(&TriangleBox { corners, half, inverse_size: 1.0 / size }, GAP_ERROR * slack)
}

/// Two triangles, the first with a corner at the origin. Coplanar ones are left unsure.
struct TrianglePair<'a> {
    a: &'a [V; 2],
    b: &'a [V; 3],
}

impl AxisSet<f64> for TrianglePair<'_> {
    type Axis = ();

    #[inline(always)]
    fn offer(&self, search: &mut impl Search<f64, ()>) {
        let ([a1, a2], [b0, b1, b2]) = (self.a, self.b);
        let edges_b = [b1 - b0, b2 - b1, b0 - b2];
        let (normal_a, normal_b) = (a1.cross(a2), edges_b[0].cross(&edges_b[1]));
        let base = normal_b.dot(b0);
        let over_a = [normal_a.dot(b0), normal_a.dot(b1), normal_a.dot(b2)];
        let over_b = [-base, normal_b.dot(a1) - base, normal_b.dot(a2) - base];
        for [x, y, z] in [over_a, over_b] {
            search.axis((), greater(lesser(lesser(x, y), z), -greater(greater(x, y), z)));
        }
        // On the axis across two edges, each triangle's far corner is as far from its edge as the other
        // edge climbs over its plane, so the heights above give both widths.
        for j in 0..3 {
            let moment = edges_b[j].cross(&self.b[j]);
            let climb_b = over_a[(j + 1) % 3] - over_a[j];
            let (first, second) = (a1.dot(&moment), a2.dot(&moment));
            for (i, apart) in [first, second - first - climb_b, -second].into_iter().enumerate() {
                let climb_a = over_b[(i + 1) % 3] - over_b[i];

                search.axis(
                    (),
                    (apart + 0.5 * (climb_a + climb_b)).abs() - 0.5 * (climb_a.abs() + climb_b.abs()),
                );
            }
        }
    }
}

/// All corners are relative to the first corner of `a`.
#[inline(always)]
pub fn triangle_triangle(a: &[V; 2], b: &[V; 3], size: f64, slack: f64) -> Estimate<f64> {
    geom_sat::estimate(&TrianglePair { a, b }, GAP_ERROR * slack * size * size)
}
