//! Runs a kernel over whole batches, and sends its unsure lanes to the scalar test.

use super::kernel::MOST_COMPONENTS;
use super::lanes::{Answers, Lanes};
use super::packing::{BLOCK, Many, One, Packed};
use super::{Batch, BatchShape};
use alloc::vec::Vec;
use geom_core::internal::simd::{Level, Simd, dispatch, set_bits};
use geom_core::{Intersect, Real, Shape};
use geom_shapes::ShapeRef;

/// For each byte, the positions of its set bits, and its bits. They spare a branch for each hit.
static POSITIONS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let mut left = byte;
        let mut count = 0;
        while left != 0 {
            table[byte][count] = left.trailing_zeros();
            (left, count) = (left & (left - 1), count + 1);
        }
        byte += 1;
    }
    table
};
static BITS: [[bool; 8]; 256] = {
    let mut table = [[false; 8]; 256];
    let mut i = 0;
    while i < 8 * 256 {
        table[i / 8][i % 8] = (i / 8) >> (i % 8) & 1 == 1;
        i += 1;
    }
    table
};

/// The hits among the `count` shapes of a block that starts at `start`. `group` answers for the lanes
/// from a position in the block, and `exact` for one shape.
#[inline(always)]
fn block_hits(
    lanes: usize,
    start: usize,
    count: usize,
    group: impl Fn(usize) -> Answers,
    exact: &dyn Fn(usize) -> bool,
) -> u64 {
    let present = (1 << count.min(BLOCK)) - 1;
    let (mut hits, mut unsure) = (0, 0);
    for first in (0..BLOCK / lanes).map(|i| i * lanes) {
        let answers = group(first);
        hits |= answers.hits << first;
        unsure |= answers.unsure << first;
    }
    if unsure & present != 0 {
        hits |= settle(unsure & present, start, exact);
    }
    hits & present
}

#[cold]
fn settle(unsure: u64, start: usize, exact: &dyn Fn(usize) -> bool) -> u64 {
    set_bits(unsure).map(|lane| u64::from(exact(start + lane)) << lane).sum()
}

impl<T: Real, A: BatchShape<Scalar = T>> Batch<A> {
    pub(super) fn intersecting_at(&self, level: Level, shape: ShapeRef<T>, indices: &mut Vec<u32>) {
        indices.clear();
        let exact = |index: usize| shape.intersects(&self.shapes[index]);
        match shape {
            _ if shape.bounds().is_empty() => {}
            ShapeRef::Point(point) => self.against_one(level, point, &exact, indices),
            ShapeRef::Ray(ray) => self.against_one(level, ray, &exact, indices),
            ShapeRef::Plane(plane) => self.against_one(level, plane, &exact, indices),
            ShapeRef::HalfSpace(solid) => self.against_one(level, solid, &exact, indices),
            ShapeRef::Sphere(ball) => self.against_one(level, ball, &exact, indices),
            ShapeRef::Aabb(aabb) => self.against_one(level, aabb, &exact, indices),
            ShapeRef::Obb(obb) => self.against_one(level, obb, &exact, indices),
            // A kind with no kernel is only slower.
            _ => indices.extend((0..self.len()).filter(|&index| exact(index)).map(|index| index as u32)),
        }
    }

    fn against_one<P: Packed<Scalar = T>>(
        &self,
        level: Level,
        shape: &P,
        exact: &dyn Fn(usize) -> bool,
        indices: &mut Vec<u32>,
    ) {
        let one = P::components(shape);
        dispatch!(level, simd => self.run_one::<P, _>(simd, &one, exact, indices));
    }

    #[inline(always)]
    fn run_one<P: Packed<Scalar = T>, S: Simd>(
        &self,
        simd: S,
        one: &[T; MOST_COMPONENTS],
        exact: &dyn Fn(usize) -> bool,
        indices: &mut Vec<u32>,
    ) {
        for (rows, start) in self.rows.chunks_exact(A::COMPONENTS).zip((0..).step_by(BLOCK)) {
            let hits = block_hits(
                Lanes::<T, S>::LEN,
                start,
                self.len() - start,
                #[inline(always)]
                |first| A::kernel::<P, S>(&One(simd, one), &Many { simd, rows, first }),
                exact,
            );
            for (byte, base) in [(hits as u8, start as u32), ((hits >> 8) as u8, start as u32 + 8)] {
                let mut positions = POSITIONS[usize::from(byte)];
                let len = indices.len();
                positions.iter_mut().for_each(
                    #[inline(always)]
                    |position| *position += base,
                );
                indices.extend_from_slice(&positions);
                indices.truncate(len + byte.count_ones() as usize);
            }
        }
    }

    pub(super) fn intersects_each_at<B: BatchShape<Scalar = T>>(
        &self,
        level: Level,
        other: &Batch<B>,
        hits: &mut Vec<bool>,
    ) {
        hits.resize(self.len().next_multiple_of(BLOCK), false);
        let exact = |index: usize| self.shapes[index].as_shape_ref().intersects(&other.shapes[index]);
        dispatch!(level, simd => self.run_each(simd, other, &exact, hits));
        hits.truncate(self.len());
    }

    #[inline(always)]
    fn run_each<B: BatchShape<Scalar = T>, S: Simd>(
        &self,
        simd: S,
        other: &Batch<B>,
        exact: &dyn Fn(usize) -> bool,
        out: &mut [bool],
    ) {
        let blocks = self.rows.chunks_exact(A::COMPONENTS).zip(other.rows.chunks_exact(B::COMPONENTS));
        for (index, ((ours, theirs), out)) in blocks.zip(out.chunks_exact_mut(BLOCK)).enumerate() {
            let start = index * BLOCK;
            let hits = block_hits(
                Lanes::<T, S>::LEN,
                start,
                self.len() - start,
                #[inline(always)]
                |first| {
                    B::kernel::<A, S>(&Many { simd, rows: ours, first }, &Many { simd, rows: theirs, first })
                },
                exact,
            );
            out[..8].copy_from_slice(&BITS[usize::from(hits as u8)]);
            out[8..].copy_from_slice(&BITS[usize::from((hits >> 8) as u8)]);
        }
    }
}
