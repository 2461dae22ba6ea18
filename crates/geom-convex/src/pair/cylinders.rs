//! The distance of two cylinders by Newton's method. GJK gains a digit or less with each step along a rim.
//!
//! The shortest vector `w` between them maximises `gap(w) − |w|² / 2`. Each step takes the rims to second order, which
//! gives a metric, and leaves the axes as they are: in that metric it finds the nearest points of two segments.

use crate::filter::spans::LineSpan;
use crate::piece::Top;
use crate::placed::Frustum;
use geom_core::internal::{V, greater, lesser, sqrt};
use geom_gjk::Proximity;

/// It takes four or five where it converges at all.
const MAX_STEPS: usize = 10;
/// Below this squared sine with an axis, the way is heading for the face of a cap.
const OFF_AXIS: f64 = 1e-6;

/// Where a cylinder's rim is farthest along a vector, and how it bends there.
struct RimPoint {
    /// From the axis.
    offset: V,
    /// Its product with itself is the derivative of the offset by the vector.
    bend: V,
}

impl RimPoint {
    #[inline(always)]
    fn of(cylinder: &Frustum, way: &V) -> Self {
        let along_rim = cylinder.axis.cross(way);
        let inverse = 1.0 / along_rim.norm();
        let stiffness = cylinder.radius * inverse;
        Self {
            offset: along_rim.cross(&cylinder.axis) * stiffness,
            bend: along_rim * (inverse * sqrt(stiffness)),
        }
    }
}

/// The proximity of cylinders that are apart, proven to `tolerance`. `None` if it is not found, as where a cap's face
/// is nearest.
pub(super) fn apart(a: &Frustum, b: &Frustum, tolerance: f64) -> Option<Proximity> {
    if a.top != Top::Disc || b.top != Top::Disc {
        return None;
    }
    let axes = [a, b].map(|cylinder| LineSpan::segment(cylinder.base, cylinder.axis * cylinder.height));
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

        let metric = Metric::new([&rims[0].bend, &rims[1].bend]);
        let first = LineSpan::segment(V::zeros(), metric.shrunk(&axes[0].edge));
        let second = LineSpan::segment(metric.shrunk(&between_rims), metric.shrunk(&axes[1].edge));
        let nearest = first.approach(&second);
        places = [nearest.s, nearest.t];
        way = metric.solved(&(second.at(nearest.t) - first.at(nearest.s)));
    }
    None
}

/// The matrix `I + p pᵀ + q qᵀ` as its Cholesky factor `L`.
struct Metric {
    /// The inverses of the diagonal.
    inverses: V,
    /// The entries under the diagonal: in row 1, and then the two in row 2.
    lower: V,
}

impl Metric {
    #[inline(always)]
    fn new([p, q]: [&V; 2]) -> Self {
        let entry = |i: usize, j: usize| f64::from(i == j) + p[i] * p[j] + q[i] * q[j];
        let first = 1.0 / sqrt(entry(0, 0));
        let (yx, zx) = (entry(1, 0) * first, entry(2, 0) * first);
        let second = 1.0 / sqrt(entry(1, 1) - yx * yx);
        let zy = (entry(2, 1) - zx * yx) * second;
        let third = 1.0 / sqrt(entry(2, 2) - zx * zx - zy * zy);
        Self { inverses: V::new(first, second, third), lower: V::new(yx, zx, zy) }
    }

    /// `L⁻¹ v`, whose plain length is that of `v` in the metric.
    #[inline(always)]
    fn shrunk(&self, v: &V) -> V {
        let x = v.x * self.inverses.x;
        let y = (v.y - self.lower.x * x) * self.inverses.y;
        V::new(x, y, (v.z - self.lower.y * x - self.lower.z * y) * self.inverses.z)
    }

    /// `L⁻ᵀ v`, which completes a solution.
    #[inline(always)]
    fn solved(&self, v: &V) -> V {
        let z = v.z * self.inverses.z;
        let y = (v.y - self.lower.z * z) * self.inverses.y;
        V::new((v.x - self.lower.x * y - self.lower.y * z) * self.inverses.x, y, z)
    }
}
