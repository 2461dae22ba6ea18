//! The distance of two cylinders by Newton's method. GJK gains a digit or less with each step along a rim.
//!
//! The shortest vector `w` between them maximises `gap(w) − |w|² / 2`. Each step takes the rims to second order, which
//! gives a metric, and leaves the axes as they are: in that metric it finds the nearest points of two segments.

use crate::filter::spans::LineSpan;
use crate::piece::Profile;
use crate::placed::Frustum;
use geom_core::internal::{Axes, V, greater, lesser, sqrt};
use geom_gjk::Proximity;

/// It takes four or five where it converges at all.
const MAX_STEPS: usize = 10;
/// Below this squared sine with an axis, the way is heading for the face of a cap.
const OFF_AXIS: f64 = 1e-6;

/// Where a cylinder's rim is farthest along a vector, and how it bends there.
struct RimPoint {
    /// From the axis.
    offset: V,
    along_rim: V,
    /// Times the product of `along_rim` with itself, it is the derivative of the offset by the vector.
    bend: f64,
}

impl RimPoint {
    #[inline(always)]
    fn of(cylinder: &Frustum, way: &V) -> Self {
        let along_rim = cylinder.axis.cross(way);
        let square = along_rim.norm_squared();
        let length = sqrt(square);
        let bend = cylinder.radius / square / square * length;
        Self { offset: along_rim.cross(&cylinder.axis) * (cylinder.radius / length), along_rim, bend }
    }
}

/// The proximity of cylinders that are apart, proven to `tolerance`. `None` if it is not found, as where a cap's face
/// is nearest.
pub(super) fn apart(a: &Frustum, b: &Frustum, tolerance: f64) -> Option<Proximity> {
    if a.profile != Profile::Cylinder || b.profile != Profile::Cylinder {
        return None;
    }
    let axes = [a.axis_span(), b.axis_span()];
    let nearest = axes[0].approach(&axes[1]);
    let mut way = axes[1].at(nearest.t) - axes[0].at(nearest.s);
    let mut places = [nearest.s, nearest.t];
    for _ in 0..MAX_STEPS {
        if [a, b]
            .iter()
            .any(|cylinder| !(cylinder.axis.cross(&way).norm_squared() > OFF_AXIS * way.norm_squared()))
        {
            return None;
        }
        let rims = [RimPoint::of(a, &way), RimPoint::of(b, &way)];
        let on_a = axes[0].at(places[0]) + rims[0].offset;
        let on_b = axes[1].at(places[1]) - rims[1].offset;
        let normal = way.normalize();
        let between_rims = (axes[1].start - rims[1].offset) - (axes[0].start + rims[0].offset);
        let gap = between_rims.dot(&normal) + lesser(axes[1].edge.dot(&normal), 0.0)
            - greater(axes[0].edge.dot(&normal), 0.0);
        if (on_b - on_a - normal * gap).norm_squared() <= tolerance * tolerance {
            return (gap > tolerance).then_some(Proximity { distance: gap, normal, on_a, on_b });
        }

        let metric = Metric::new(&rims);
        let first = LineSpan::segment(V::zeros(), metric.shrunk(&axes[0].edge));
        let second = LineSpan::segment(metric.shrunk(&between_rims), metric.shrunk(&axes[1].edge));
        let nearest = first.approach(&second);
        places = [nearest.s, nearest.t];
        way = metric.solved(&(second.at(nearest.t) - first.at(nearest.s)));
    }
    None
}

/// The identity plus the bends of two rims, as the inverse of its Cholesky factor `L`.
struct Metric {
    /// The rows of `L⁻¹`, each times a length.
    rows: Axes,
    /// The inverses of those lengths.
    scales: V,
}

impl Metric {
    /// From cofactors, so that no root or quotient waits for another.
    #[inline(always)]
    fn new([p, q]: &[RimPoint; 2]) -> Self {
        let column = |i: usize| {
            V::ith(i, 1.0) + p.along_rim * p.along_rim[i] * p.bend + q.along_rim * q.along_rim[i] * q.bend
        };
        let [first, second, third] = [column(0), column(1), column(2)];
        let cofactors = first.cross(&second);
        let squares = V::new(first.x, first.x * cofactors.z, cofactors.z * cofactors.dot(&third));
        Self {
            rows: Axes([V::x(), V::new(-first.y, first.x, 0.0), cofactors]),
            scales: V::new(1.0 / sqrt(squares.x), 1.0 / sqrt(squares.y), 1.0 / sqrt(squares.z)),
        }
    }

    /// `L⁻¹ v`, whose plain length is that of `v` in the metric.
    #[inline(always)]
    fn shrunk(&self, v: &V) -> V {
        self.rows.to_local(v).component_mul(&self.scales)
    }

    /// `L⁻ᵀ v`, which completes a solution.
    #[inline(always)]
    fn solved(&self, v: &V) -> V {
        self.rows.to_world(&v.component_mul(&self.scales))
    }
}
