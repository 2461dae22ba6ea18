//! Traversals by overlap: a region against the tree, and pairs of leaves.

use crate::node::{LEAF, Node, Probe};
use crate::{Bvh, LeafId, threads};
use alloc::vec::Vec;
use core::ops::{ControlFlow, Range};
use geom_core::internal::greater;
use geom_core::internal::simd::set_bits;
use geom_core::{Bounds, Real};

/// Candidates are handed over this many at a time, so that the caller's cache misses overlap.
const HANDFUL: usize = 128;
/// The nodes in one thread's share of a pair search.
const SHARE: usize = 1024;

/// A search for pairs between two trees, which may be the same.
struct Pairs<'a, T, F> {
    sides: [&'a [Node<T>]; 2],
    margin: T,
    visit: F,
}

impl<T: Real, B, F: FnMut(LeafId, LeafId) -> ControlFlow<B>> Pairs<'_, T, F> {
    /// The pairs under two children that are known to overlap.
    #[inline(always)]
    fn children(&mut self, a: &Node<T>, lane_a: usize, b: &Node<T>, lane_b: usize) -> ControlFlow<B> {
        let (first, second) = (a.children[lane_a & 3], b.children[lane_b & 3]);
        let Self { sides, margin, visit } = self;
        match (first & LEAF != 0, second & LEAF != 0) {
            (true, true) => visit(LeafId::of(first), LeafId::of(second)),
            (true, false) => descend(sides[1], second, &Probe::new(&a.bounds(lane_a), *margin), |other| {
                visit(LeafId::of(first), other)
            }),
            (false, true) => descend(sides[0], first, &Probe::new(&b.bounds(lane_b), *margin), |other| {
                visit(other, LeafId::of(second))
            }),
            (false, false) => self.nodes(first as usize, second as usize),
        }
    }

    /// Four bits for each child of `a`: the children of `b` that it meets.
    #[inline(always)]
    fn grid(&self, a: &Node<T>, b: &Node<T>) -> u64 {
        // An unused lane's empty bounds could meet something once an infinite margin is added.
        let row = |lane: usize| {
            (b.overlapping(&Probe::new(&a.bounds(lane), self.margin)) * u64::from(a.used >> lane & 1))
                << (4 * lane)
        };
        row(0) | row(1) | row(2) | row(3)
    }

    fn nodes(&mut self, a: usize, b: usize) -> ControlFlow<B> {
        let (a, b) = (&self.sides[0][a], &self.sides[1][b]);
        set_bits(self.grid(a, b)).try_for_each(
            #[inline(always)]
            |bit| self.children(a, bit / 4, b, bit % 4),
        )
    }

    /// The pairs whose lowest common ancestor is one of these nodes.
    fn within(&mut self, range: Range<usize>) -> ControlFlow<B> {
        const ABOVE_DIAGONAL: u64 = 0x08ce;
        for node in &self.sides[0][range] {
            set_bits(self.grid(node, node) & ABOVE_DIAGONAL).try_for_each(
                #[inline(always)]
                |bit| self.children(node, bit / 4, node, bit % 4),
            )?;
        }
        ControlFlow::Continue(())
    }
}

#[inline(always)]
fn descend<T: Real, B>(
    nodes: &[Node<T>],
    root: u32,
    probe: &Probe<T>,
    mut visit: impl FnMut(LeafId) -> ControlFlow<B>,
) -> ControlFlow<B> {
    fn inner<T: Real, B>(
        nodes: &[Node<T>],
        index: u32,
        probe: &Probe<T>,
        visit: &mut impl FnMut(LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let node = &nodes[index as usize];
        for child in set_bits(node.overlapping(probe)).map(|lane| node.children[lane & 3]) {
            if child & LEAF != 0 { visit(LeafId::of(child))? } else { inner(nodes, child, probe, visit)? }
        }
        ControlFlow::Continue(())
    }
    inner(nodes, root, probe, &mut visit)
}

impl<T: Real> Bvh<T> {
    /// Visits each leaf whose bounds meet `region`.
    pub fn overlapping<B>(
        &self,
        region: &Bounds<T>,
        mut visit: impl FnMut(LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.aside.iter().filter(|(_, bounds)| bounds.overlaps(region)).try_for_each(|(id, _)| visit(*id))?;
        self.overlapping_in_tree(region, visit)
    }

    fn overlapping_in_tree<B>(
        &self,
        region: &Bounds<T>,
        visit: impl FnMut(LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if region.is_empty() {
            ControlFlow::Continue(())
        } else {
            descend(&self.nodes, 0, &Probe::new(region, T::zero()), visit)
        }
    }

    /// Visits once each pair of leaves that are at most `margin` apart on every axis, the lesser id first.
    /// A negative or NaN margin counts as zero.
    pub fn self_pairs<B>(
        &self,
        margin: T,
        mut visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.share_of_pairs(0..self.nodes.len(), margin, &mut visit)
    }

    /// The share that starts at the root also has the pairs of the leaves beside the tree.
    fn share_of_pairs<B>(
        &self,
        share: Range<usize>,
        margin: T,
        visit: &mut impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (margin, mut visit) =
            (greater(margin, T::zero()), |a: LeafId, b: LeafId| visit(a.min(b), a.max(b)));
        for (position, (id, bounds)) in self.aside.iter().enumerate().filter(|_| share.start == 0) {
            let region = bounds.expanded(margin);
            let earlier = self.aside[..position].iter().filter(|(_, other)| other.overlaps(&region));
            earlier.map(|(other, _)| *other).try_for_each(|other| visit(other, *id))?;
            self.overlapping_in_tree(&region, |other| visit(other, *id))?;
        }
        Pairs { sides: [&self.nodes; 2], margin, visit }.within(share)
    }

    /// Fills `out` with what `select` makes of each of [`self_pairs`](Self::self_pairs), in the same order.
    /// With the `parallel` feature the work is shared among threads.
    pub fn collect_self_pairs<R: Send>(
        &self,
        margin: T,
        out: &mut Vec<R>,
        select: impl Fn(LeafId, LeafId) -> Option<R> + Sync,
    ) {
        let search = |share: Range<usize>, out: &mut Vec<R>| {
            let (mut handful, mut count) = ([(LeafId(0), LeafId(0)); HANDFUL], 0);
            let mut flush =
                |pairs: &[(LeafId, LeafId)]| out.extend(pairs.iter().filter_map(|&(a, b)| select(a, b)));
            let _ = self.share_of_pairs::<()>(share, margin, &mut |a, b| {
                handful[count % HANDFUL] = (a, b);
                count += 1;
                if count % HANDFUL == 0 {
                    flush(&handful);
                }
                ControlFlow::Continue(())
            });
            flush(&handful[..count % HANDFUL]);
        };
        out.clear();
        if !threads::are_useful(self.len()) {
            return search(0..self.nodes.len(), out);
        }
        let parts = threads::map((0..self.nodes.len()).step_by(SHARE).collect(), |start| {
            let mut part = Vec::new();
            search(start..self.nodes.len().min(start + SHARE), &mut part);
            part
        });
        parts.into_iter().for_each(|part| out.extend(part));
    }

    /// Visits each pair of a leaf of this tree and one of `other` whose bounds meet.
    pub fn pairs_with<B>(
        &self,
        other: &Self,
        mut visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.aside
            .iter()
            .try_for_each(|(id, bounds)| other.overlapping(bounds, |theirs| visit(*id, theirs)))?;
        other
            .aside
            .iter()
            .try_for_each(|(id, bounds)| self.overlapping_in_tree(bounds, |ours| visit(ours, *id)))?;
        Pairs { sides: [&self.nodes, &other.nodes], margin: T::zero(), visit }.nodes(0, 0)
    }
}
