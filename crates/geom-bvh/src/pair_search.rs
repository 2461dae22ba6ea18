//! The search for overlapping pairs of leaves, in one tree or between two.
//!
//! A recursive search spends most of its time on mispredicted branches. This one sorts each overlap into
//! one of three lists without a branch, and then works through each list in a loop of its own.

use crate::LeafId;
use crate::edit::depth_limit;
use crate::node::{LEAF, Node, Probe};
use core::hint::select_unpredictable as select;
use core::ops::ControlFlow::{self, Continue};
use core::ops::Range;
use geom_core::Real;
use geom_core::internal::simd::set_bits;

/// A list is worked through once it is this long.
const HANDFUL: usize = 96;
const LEVELS: usize = depth_limit(1 << 30) + 1;

/// A stack whose pushes need no branch. `N` is a power of two that it never reaches.
struct List<E, const N: usize> {
    items: [E; N],
    len: usize,
}

impl<E: Copy, const N: usize> List<E, N> {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, item: E) {
        debug_assert!(self.len < N);
        self.items[self.len % N] = item;
        self.len += usize::from(is_wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<E> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len % N])
    }
}

pub(crate) struct PairSearch<'a, T, F> {
    sides: [&'a [Node<T>]; 2],
    margin: T,
    /// Takes some pairs, each with the leaf of the first side first.
    visit: F,
    /// A node of each side.
    nodes: List<[u32; 2], { (15 * LEVELS + 17).next_power_of_two() }>,
    /// A leaf's slot, and a node of the other side, marked with `LEAF` if that is the first side.
    mixed: List<[u32; 2], { (HANDFUL + 3 * LEVELS + 21).next_power_of_two() }>,
    leaves: List<(LeafId, LeafId), { (HANDFUL + 17).next_power_of_two() }>,
}

impl<'a, T: Real, B, F: FnMut(&mut [(LeafId, LeafId)]) -> ControlFlow<B>> PairSearch<'a, T, F> {
    #[inline(always)]
    pub fn new(sides: [&'a [Node<T>]; 2], margin: T, visit: F) -> Self {
        let (nodes, mixed) = (List { items: [[0; 2]; _], len: 0 }, List { items: [[0; 2]; _], len: 0 });
        Self {
            sides,
            margin,
            visit,
            nodes,
            mixed,
            leaves: List { items: [(LeafId(0), LeafId(0)); _], len: 0 },
        }
    }

    /// The pairs between the two sides.
    pub fn between(&mut self) -> ControlFlow<B> {
        self.search([0, 0], self.sides[0][0].overlapping_each(&self.sides[1][0], self.margin, 3))?;
        self.finish()
    }

    /// The pairs of one tree whose lowest common ancestor is among these nodes.
    pub fn within(&mut self, nodes: Range<usize>) -> ControlFlow<B> {
        // Each child with the next, and the first two with the next but one.
        const EACH_PAIR_ONCE: u64 = 0x03f0;
        for (index, node) in nodes.clone().zip(&self.sides[0][nodes]) {
            self.search([index as u32; 2], node.overlapping_each(node, self.margin, 2) & EACH_PAIR_ONCE)?;
        }
        self.finish()
    }

    fn finish(&mut self) -> ControlFlow<B> {
        self.open_mixed()?;
        self.report()
    }

    fn report(&mut self) -> ControlFlow<B> {
        let len = core::mem::take(&mut self.leaves.len);
        (self.visit)(&mut self.leaves.items[..len])
    }

    /// Goes down from two nodes whose children overlap as in `overlaps`.
    #[inline(always)]
    fn search(&mut self, mut indices: [u32; 2], mut overlaps: u64) -> ControlFlow<B> {
        loop {
            let (a, b) = (&self.sides[0][indices[0] as usize], &self.sides[1][indices[1] as usize]);
            for bit in set_bits(overlaps) {
                let (lane_a, lane_b) = (bit % 4, (bit + bit / 4) % 4);
                let (first, second) = (a.children[lane_a], b.children[lane_b]);
                let (slot_a, slot_b) = (4 * indices[0] + lane_a as u32, 4 * indices[1] + lane_b as u32);
                self.nodes.push_if((first | second) & LEAF == 0, [first, second]);
                self.mixed.push_if(
                    (first ^ second) & LEAF != 0,
                    select(first & LEAF != 0, [slot_a, second], [slot_b, first | LEAF]),
                );
                self.leaves.push_if(first & second & LEAF != 0, (LeafId::of(first), LeafId::of(second)));
            }
            if self.leaves.len.max(self.mixed.len) >= HANDFUL {
                self.finish()?;
            }
            let Some(next) = self.nodes.pop() else { return Continue(()) };
            (indices, overlaps) = (
                next,
                self.sides[0][next[0] as usize].overlapping_each(
                    &self.sides[1][next[1] as usize],
                    self.margin,
                    3,
                ),
            );
        }
    }

    #[inline(never)]
    fn open_mixed(&mut self) -> ControlFlow<B> {
        while let Some([slot, node]) = self.mixed.pop() {
            if self.leaves.len >= HANDFUL {
                self.report()?;
            }
            let (side, mark) = (usize::from(node & LEAF != 0), node & LEAF);
            let (holder, node) =
                (&self.sides[side][slot as usize / 4], &self.sides[1 - side][(node & !LEAF) as usize]);
            let leaf = LeafId::of(holder.children[slot as usize % 4]);
            let hits = node.overlapping(&Probe::new(&holder.bounds(slot as usize), self.margin));
            for (lane, &child) in node.children.iter().enumerate() {
                let is_hit = hits >> lane & 1 != 0;
                self.mixed.push_if(is_hit & (child & LEAF == 0), [slot, child | mark]);
                self.leaves.push_if(
                    is_hit & (child & LEAF != 0),
                    select(side == 0, (leaf, LeafId::of(child)), (LeafId::of(child), leaf)),
                );
            }
        }
        Continue(())
    }
}
