//! Traversals by overlap: a region against the tree, and pairs of leaves.

use crate::many_probes::leaves_against;
use crate::node::{LEAF, Probe};
use crate::pair_search::PairSearch;
use crate::{Bvh, LeafId, threads};
use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Continue};
use core::ops::Range;
use geom_core::internal::greater;
use geom_core::internal::simd::set_bits;
use geom_core::{Bounds, Real};

/// The nodes in one thread's share of a pair search.
const SHARE: usize = 1024;

#[inline(always)]
fn put_in_order(pairs: &mut [(LeafId, LeafId)]) {
    pairs.iter_mut().for_each(|pair| *pair = (pair.0.min(pair.1), pair.0.max(pair.1)));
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
        mut visit: impl FnMut(LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if region.is_empty() {
            Continue(())
        } else {
            self.descend(0, &Probe::new(region, T::zero()), &mut visit)
        }
    }

    fn descend<B>(
        &self,
        index: u32,
        probe: &Probe<T>,
        visit: &mut impl FnMut(LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let node = &self.nodes[index as usize];
        for child in set_bits(node.overlapping(probe)).map(|lane| node.children[lane & 3]) {
            if child & LEAF != 0 { visit(LeafId::of(child))? } else { self.descend(child, probe, visit)? }
        }
        Continue(())
    }

    /// Visits once each pair of leaves that are at most `margin` apart on every axis, the lesser id first.
    /// A negative or NaN margin counts as zero.
    pub fn self_pairs<B>(
        &self,
        margin: T,
        mut visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.shares().try_for_each(|share| {
            self.share_of_pairs(share, margin, |pairs| pairs.iter().try_for_each(|&(a, b)| visit(a, b)))
        })
    }

    /// The search is cut up in the same way however many threads there are, so its order never changes.
    fn shares(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.nodes.len()).step_by(SHARE).map(|start| start..self.nodes.len().min(start + SHARE))
    }

    /// The share that starts at the root also has the pairs of the leaves beside the tree.
    fn share_of_pairs<B>(
        &self,
        share: Range<usize>,
        margin: T,
        mut visit: impl FnMut(&mut [(LeafId, LeafId)]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let margin = greater(margin, T::zero());
        let mut visit = |pairs: &mut [(LeafId, LeafId)]| {
            put_in_order(pairs);
            visit(pairs)
        };
        for (position, (id, bounds)) in self.aside.iter().enumerate().filter(|_| share.start == 0) {
            let region = bounds.expanded(margin);
            let earlier = self.aside[..position].iter().filter(|(_, other)| other.overlaps(&region));
            earlier.map(|(other, _)| *other).try_for_each(|other| visit(&mut [(other, *id)]))?;
            self.overlapping_in_tree(&region, |other| visit(&mut [(other, *id)]))?;
        }
        PairSearch::new([&self.nodes; 2], margin, visit).within(share)
    }

    /// Fills `out` with what `select` makes of [`self_pairs`](Self::self_pairs), which it gets in order, a
    /// few at a time. With the `parallel` feature the work is shared among threads.
    #[doc(hidden)]
    pub fn collect_self_pairs<R: Send>(
        &self,
        margin: T,
        out: &mut Vec<R>,
        select: impl Fn(&mut [(LeafId, LeafId)], &mut Vec<R>) + Sync,
    ) {
        out.clear();
        self.collect_shares(out, |share, out| {
            let _ = self.share_of_pairs::<()>(share, margin, |pairs| {
                select(pairs, out);
                Continue(())
            });
        });
    }

    /// The same for the pairs of a leaf of this tree and one of `other`, the lesser id first. It adds to `out`.
    #[doc(hidden)]
    pub fn collect_pairs_with<R: Send>(
        &self,
        other: &Self,
        margin: T,
        out: &mut Vec<R>,
        select: impl Fn(&mut [(LeafId, LeafId)], &mut Vec<R>) + Sync,
    ) {
        let (few, many) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        let margin = greater(margin, T::zero());
        let select = |pairs: &mut [(LeafId, LeafId)], out: &mut Vec<R>| {
            put_in_order(pairs);
            select(pairs, out);
        };
        let mut add = |a: LeafId, b: LeafId| {
            select(&mut [(a, b)], out);
            Continue::<()>(())
        };
        for (id, bounds) in &few.aside {
            let _ = many.overlapping(&bounds.expanded(margin), |theirs| add(*id, theirs));
        }
        for (id, bounds) in &many.aside {
            let _ = few.overlapping_in_tree(&bounds.expanded(margin), |theirs| add(*id, theirs));
        }
        few.collect_shares(out, |share, out| {
            leaves_against(&few.nodes[share], &many.nodes, margin, |pairs| select(pairs, out));
        });
    }

    fn collect_shares<R: Send>(&self, out: &mut Vec<R>, search: impl Fn(Range<usize>, &mut Vec<R>) + Sync) {
        if !threads::are_useful(self.len()) {
            return self.shares().for_each(|share| search(share, out));
        }
        let parts = threads::map(self.shares().collect(), |share| {
            let mut part = Vec::new();
            search(share, &mut part);
            part
        });
        parts.into_iter().for_each(|part| out.extend(part));
    }

    /// Visits each pair of a leaf of this tree and one of `other` whose bounds meet.
    pub fn pairs_with<B>(
        &self,
        other: &Self,
        visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.pairs_within(other, T::zero(), visit)
    }

    /// The same for bounds that are at most `margin` apart on every axis. It is not negative.
    #[doc(hidden)]
    pub fn pairs_within<B>(
        &self,
        other: &Self,
        margin: T,
        mut visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for (id, bounds) in &self.aside {
            other.overlapping(&bounds.expanded(margin), |theirs| visit(*id, theirs))?;
        }
        for (id, bounds) in &other.aside {
            self.overlapping_in_tree(&bounds.expanded(margin), |ours| visit(ours, *id))?;
        }
        PairSearch::new([&self.nodes, &other.nodes], margin, |pairs| {
            pairs.iter().try_for_each(|&(a, b)| visit(a, b))
        })
        .between()
    }
}
