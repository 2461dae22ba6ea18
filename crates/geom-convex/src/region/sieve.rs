//! Cheap proofs that a triangle is out of reach. Any plane between will do, so none has to be accurate.

use crate::filter::triangles::triangle_triangle;
use crate::lanes::{BoxSieve, FourTriangles};
use crate::placed::PlacedCore;
use geom_core::internal::simd::Simd;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{V, greater, lesser, sum_norm};
use geom_exact::Verdict;
use geom_gjk::{Gjk, Vertex};

/// All that is no farther than `height` along `axis`, which may have any length.
#[derive(Clone, Copy)]
pub(super) struct Slab {
    axis: V,
    height: f64,
}

impl Slab {
    #[inline(always)]
    pub fn behind(axis: V, farthest: &V) -> Self {
        Self { axis, height: axis.dot(farthest) }
    }

    #[inline(always)]
    fn around(axis: V, [a, b, c]: &[V; 3]) -> Self {
        Self { axis, height: greater(greater(a.dot(&axis), b.dot(&axis)), c.dot(&axis)) }
    }

    /// With all that it passes through.
    #[inline(always)]
    pub fn moved(&self, motion: &V) -> Self {
        Self { height: self.height + greater(motion.dot(&self.axis), 0.0), ..*self }
    }

    /// Whether a triangle is more than `reach` beyond it.
    #[inline(always)]
    pub fn clears(&self, [a, b, c]: &[V; 3], reach: f64) -> bool {
        let gap = lesser(lesser(a.dot(&self.axis), b.dot(&self.axis)), c.dot(&self.axis)) - self.height;
        gap * gap.abs() > reach * reach * self.axis.dot(&self.axis) + UNDERFLOW
    }
}

/// An axis along which a triangle is more than `reach` beyond a convex set, if GJK finds one.
#[inline]
pub(super) fn by_iteration(
    support: impl Fn(&V) -> V,
    corners: &[V; 3],
    guess: &V,
    reach: f64,
    error: f64,
) -> Option<V> {
    let triangle = PlacedCore::Triangle(*corners);
    let difference = |direction: &V| Vertex {
        point: support(direction) - triangle.support(&-direction),
        on_a: V::zeros(),
    };
    let mut gjk = Gjk::new(&difference, guess, error);
    (gjk.decide(reach, None) == Verdict::Apart).then(|| *gjk.widest_axis())
}

/// Sifts the triangles in the way of a piece.
pub struct SweptSieve {
    pub(super) sieve: BoxSieve,
    pub(super) origin: V,
    pub(super) displacement: V,
    pub(super) reach: f64,
}

impl SweptSieve {
    /// One bit for each triangle that stays out of reach until `time`, which is at most about 1.
    #[inline(always)]
    pub fn clears<S: Simd>(&self, triangles: &FourTriangles<S>, time: f64) -> u64 {
        self.sieve.clears(&triangles.relative_to(&self.origin), Some(&(self.displacement * time)), self.reach)
    }
}

/// Sifts pairs of triangles of a moderate size, which are in one frame.
pub struct TriangleSieve {
    /// That of a corner.
    error: f64,
    /// The last axis that took GJK to find. It tends to hold for the next pair.
    last_axis: V,
}

impl TriangleSieve {
    pub fn new(error: f64) -> Self {
        Self { error, last_axis: V::zeros() }
    }

    /// Whether two triangles are certainly more than `distance` apart, all the while that the first moves by `motion`.
    #[inline]
    pub fn stay_apart(&mut self, first: &[V; 3], motion: &V, second: &[V; 3], distance: f64) -> bool {
        let ([a, b, c], [d, e, f]) = (first, second);
        let reach = distance + 2.0 * self.error;
        let clears = |axis: V| Slab::around(axis, first).moved(motion).clears(second, reach);
        let between_middles = (d + e + f) - (a + b + c);
        if clears(between_middles) || clears(self.last_axis) {
            return true;
        }
        if distance == 0.0 && *motion == V::zeros() {
            let (first, second) = ([b - a, c - a], [d - a, e - a, f - a]);
            let size = first.iter().chain(&second).map(sum_norm).sum::<f64>() + self.error;
            return triangle_triangle(&first, &second, size, self.error).verdict() == Verdict::Apart;
        }
        let triangle = PlacedCore::Triangle(*first);
        let swept =
            |direction: &V| triangle.support(direction) + motion * f64::from(direction.dot(motion) > 0.0);
        let found =
            (reach < f64::INFINITY).then(|| by_iteration(swept, second, &between_middles, reach, self.error));
        found.flatten().inspect(|axis| self.last_axis = *axis).is_some()
    }
}
