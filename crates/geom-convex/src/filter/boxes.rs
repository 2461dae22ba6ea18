//! The axes of box pairs, after Gottschalk's OBB test. The gaps are written once, over any ring, and
//! serve the scalar filter, the SIMD batches and the exact stage.

use crate::tolerance::BOX_FILTER;
use geom_core::Real;
use geom_exact::{Estimate, Lane, Ring, Vec3};
use geom_sat::{AxisSet, Search};
use nalgebra::Vector3;

/// Two axis-aligned boxes. The sign of a rounded difference is exact, so these gaps need no filter.
pub struct AlignedPair<L> {
    pub min: [Vec3<L>; 2],
    pub max: [Vec3<L>; 2],
}

impl<L: Lane> AxisSet<L> for AlignedPair<L> {
    type Axis = usize;

    #[inline(always)]
    fn offer(&self, search: &mut impl Search<L, usize>) {
        let gaps = self.min[0].minus(&self.max[1]).larger(&self.min[1].minus(&self.max[0]));
        search.axis(0, gaps.0[0]);
        search.axis(1, gaps.0[1]);
        search.axis(2, gaps.0[2]);
    }
}

/// One of the 15 axes: a face normal of `a` or of `b`, or the cross product of an edge of each.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BoxAxis {
    FaceA(u8),
    FaceB(u8),
    Edges(u8, u8),
}

/// Box `b` in the frame of box `a`.
pub struct BoxPair<N> {
    /// The axes of `b`, times `unit`.
    pub b_in_a: [Vec3<N>; 3],
    pub offset: Vec3<N>,
    pub half_a: Vec3<N>,
    pub half_b: Vec3<N>,
    /// 1 for floats. Exact numbers cannot divide, so they carry the rotation's denominator here.
    pub unit: N,
}

impl<N: Ring> BoxPair<N> {
    /// The gap along `axis`, times a positive factor.
    #[inline(always)]
    pub fn gap(&self, axis: BoxAxis) -> N {
        let (offset, half_a, half_b) = (&self.offset.0, &self.half_a.0, &self.half_b.0);
        let [x, y, z] = &self.b_in_a;
        match axis {
            BoxAxis::FaceA(i) => {
                let i = usize::from(i);
                let row = Vec3([x.0[i].magnitude(), y.0[i].magnitude(), z.0[i].magnitude()]);
                offset[i].magnitude().minus(&half_a[i]).times(&self.unit).minus(&row.dot(&self.half_b))
            }
            BoxAxis::FaceB(j) => {
                let column = &self.b_in_a[usize::from(j)];
                let half = &half_b[usize::from(j)];
                column
                    .dot(&self.offset)
                    .magnitude()
                    .minus(&half.times(&self.unit))
                    .minus(&column.magnitudes().dot(&self.half_a))
            }
            BoxAxis::Edges(i, j) => {
                let (i, j) = (usize::from(i), usize::from(j));
                let (i1, i2, j1, j2) = ((i + 1) % 3, (i + 2) % 3, (j + 1) % 3, (j + 2) % 3);
                let edge = &self.b_in_a[j].0;
                let apart = offset[i2].times(&edge[i1]).minus(&offset[i1].times(&edge[i2])).magnitude();
                let reach_a =
                    half_a[i1].times(&edge[i2].magnitude()).plus(&half_a[i2].times(&edge[i1].magnitude()));
                let (first, second) = (self.b_in_a[j2].0[i].magnitude(), self.b_in_a[j1].0[i].magnitude());
                apart.minus(&reach_a.plus(&half_b[j1].times(&first).plus(&half_b[j2].times(&second))))
            }
        }
    }
}

impl<L: Lane> BoxPair<L> {
    /// Two oriented boxes, with `offset` from the centre of `a` to that of `b`.
    #[inline(always)]
    pub fn oriented(
        offset: &Vec3<L>,
        axes_a: &[Vec3<L>; 3],
        half_a: Vec3<L>,
        axes_b: &[Vec3<L>; 3],
        half_b: Vec3<L>,
    ) -> Self {
        let b_in_a = [axes_b[0].along(axes_a), axes_b[1].along(axes_a), axes_b[2].along(axes_a)];
        Self::aligned(offset.along(axes_a), half_a, b_in_a, half_b)
    }

    /// The same where `a` is axis-aligned.
    #[inline(always)]
    pub fn aligned(offset: Vec3<L>, half_a: Vec3<L>, b_in_a: [Vec3<L>; 3], half_b: Vec3<L>) -> Self {
        Self { b_in_a, offset, half_a, half_b, unit: half_a.0[0].constant(1.0) }
    }

    #[inline(always)]
    fn size(&self) -> L {
        self.offset.magnitudes().plus(&self.half_a).plus(&self.half_b).sum()
    }

    /// A bound on the rounding error of every gap.
    #[inline(always)]
    pub fn error(&self) -> L {
        self.size().error_bound(BOX_FILTER)
    }

    #[inline(always)]
    pub fn estimate(&self) -> Estimate<L> {
        geom_sat::estimate(self, self.error())
    }

    /// At least the sine of the smallest angle between an edge of `a` and one of `b`.
    #[inline(always)]
    fn tilt(&self) -> L {
        let [x, y, z] = &self.b_in_a;
        Self::tilt_of(x).smaller(&Self::tilt_of(y)).smaller(&Self::tilt_of(z))
    }

    #[inline(always)]
    fn tilt_of(edge: &Vec3<L>) -> L {
        let [x, y, z] = edge.magnitudes().0;
        x.plus(&y).smaller(&x.smaller(&y).plus(&z))
    }

    #[inline(always)]
    fn offer_each(&self, search: &mut impl Search<L, BoxAxis>, [first, second, third]: [BoxAxis; 3]) {
        search.axis(first, self.gap(first));
        search.axis(second, self.gap(second));
        search.axis(third, self.gap(third));
    }
}

impl<L: Lane> AxisSet<L> for BoxPair<L> {
    type Axis = BoxAxis;

    #[inline(always)]
    fn offer(&self, search: &mut impl Search<L, BoxAxis>) {
        use BoxAxis::{Edges, FaceA, FaceB};
        self.offer_each(search, [FaceA(0), FaceA(1), FaceA(2)]);
        self.offer_each(search, [FaceB(0), FaceB(1), FaceB(2)]);
        // Boxes with a parallel edge are settled by their faces. Turning `b` to make one moves its points,
        // and changes a face gap, by at most √2 · tilt · size each. The tilt itself is within 62u, which
        // three times over is less than twice the filter's bound.
        let straightening = self.tilt().times(&self.unit.constant(3.0)).times(&self.size());
        let error = self.error();
        if search.sufficient(straightening.plus(&error).plus(&error)) {
            return;
        }
        self.offer_each(search, [Edges(0, 0), Edges(1, 0), Edges(2, 0)]);
        self.offer_each(search, [Edges(0, 1), Edges(1, 1), Edges(2, 1)]);
        self.offer_each(search, [Edges(0, 2), Edges(1, 2), Edges(2, 2)]);
    }
}

/// The axes as the filters take them.
#[inline(always)]
pub fn columns<T: Real>(axes: &[Vector3<T>; 3]) -> [Vec3<T>; 3] {
    [axes[0].into(), axes[1].into(), axes[2].into()]
}
