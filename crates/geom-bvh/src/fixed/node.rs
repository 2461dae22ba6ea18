use core::ops::Range;
use geom_core::internal::simd::{Simd, SimdBase, SimdMask, f32x8, i32x8};

/// The children of a node. It is the same on every CPU, so that the order of a search is.
pub(super) const WIDTH: usize = 8;
/// No leaf is deeper. The builder sees to that.
pub(super) const MAX_DEPTH: usize = 24;
/// Keeps a side off zero, so that tests on flat bounds meet no subnormal number.
const LEAST_PADDING: f32 = 1e-30;

/// The positions of a leaf's items in the tree's order.
pub type Run = Range<usize>;

/// A node's index, or a run's start and length.
#[derive(Clone, Copy)]
pub(super) struct Child(pub u32);

impl Child {
    const LEAF: u32 = 1 << 31;
    /// The first node only holds the root, so that the root has bounds as every other node has.
    pub const ROOT: Self = Self(1);

    /// A run of one to four items.
    pub fn leaf(start: usize, len: usize) -> Self {
        Self(Self::LEAF | (start as u32) << 2 | (len as u32 - 1))
    }

    #[inline(always)]
    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    #[inline(always)]
    pub fn run(self) -> Run {
        let start = ((self.0 & !Self::LEAF) >> 2) as usize;
        start..start + (self.0 & 3) as usize + 1
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node {
    /// The lower corners of the children, then the upper, by coordinate. An unused lane has them the wrong way round.
    pub sides: [[[f32; WIDTH]; 3]; 2],
    pub children: [Child; WIDTH],
}

impl Node {
    pub const EMPTY: Self = Self {
        sides: [[[f32::INFINITY; WIDTH]; 3], [[f32::NEG_INFINITY; WIDTH]; 3]],
        children: [Child(0); WIDTH],
    };

    /// The corners were rounded to nearest, and are moved out past that.
    #[inline]
    pub fn set(&mut self, lane: usize, child: Child, low: &[f32], high: &[f32]) {
        let padding = |x: f32| x.abs() * (2.0 * f32::EPSILON) + LEAST_PADDING;
        for axis in 0..3 {
            self.sides[0][axis][lane] = low[axis] - padding(low[axis]);
            self.sides[1][axis][lane] = high[axis] + padding(high[axis]);
        }
        self.children[lane] = child;
    }

    #[inline(always)]
    pub fn side<S: Simd>(&self, simd: S, side: usize, axis: usize) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.sides[side & 1][axis])
    }

    /// One bit for each child that is a leaf.
    #[inline(always)]
    pub fn leaves<S: Simd>(&self, simd: S) -> u64 {
        i32x8::from_fn(simd, |lane| self.children[lane].0.cast_signed()).simd_lt(0).to_bitmask()
    }

    pub fn is_used(&self, lane: usize) -> bool {
        self.sides[0][0][lane] <= self.sides[1][0][lane]
    }

    /// One bit for each lane in use.
    #[inline(always)]
    pub fn used<S: Simd>(&self, simd: S) -> u64 {
        self.side(simd, 0, 0).simd_le(self.side(simd, 1, 0)).to_bitmask()
    }
}
