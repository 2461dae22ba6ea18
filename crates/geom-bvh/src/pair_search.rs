//! The search for overlapping pairs of leaves, in one tree or between two.

use crate::LeafId;
use crate::node::{LEAF, Node, Probe};
use core::ops::ControlFlow::{self, Continue};
use core::ops::Range;
use geom_core::Real;
use geom_core::internal::simd::set_bits;

/// Pairs are handed over this many at a time, so that the caller's cache misses overlap.
const HANDFUL: usize = 128;

pub(crate) struct PairSearch<'a, T, F> {
    sides: [&'a [Node<T>]; 2],
    margin: T,
    /// Takes some pairs, each with the leaf of the first side first.
    visit: F,
    found: [(LeafId, LeafId); HANDFUL],
    len: usize,
}

impl<'a, T: Real, B, F: FnMut(&mut [(LeafId, LeafId)]) -> ControlFlow<B>> PairSearch<'a, T, F> {
    #[inline(always)]
    pub fn new(sides: [&'a [Node<T>]; 2], margin: T, visit: F) -> Self {
        Self { sides, margin, visit, found: [(LeafId(0), LeafId(0)); HANDFUL], len: 0 }
    }

    /// The pairs between the two sides.
    pub fn between(&mut self) -> ControlFlow<B> {
        self.nodes(0, 0)?;
        self.report()
    }

    /// The pairs of one tree whose lowest common ancestor is among these nodes.
    pub fn within(&mut self, nodes: Range<usize>) -> ControlFlow<B> {
        // Each child with the next, and the first two with the next but one.
        const EACH_PAIR_ONCE: u64 = 0x03f0;
        for node in &self.sides[0][nodes] {
            self.children(node, node, node.overlapping_each(node, self.margin, 2) & EACH_PAIR_ONCE)?;
        }
        self.report()
    }

    #[inline(never)]
    fn report(&mut self) -> ControlFlow<B> {
        let len = core::mem::take(&mut self.len);
        (self.visit)(&mut self.found[..len])
    }

    #[inline(always)]
    fn keep(&mut self, first: u32, second: u32) -> ControlFlow<B> {
        self.found[self.len % HANDFUL] = (LeafId::of(first), LeafId::of(second));
        self.len += 1;
        if self.len >= HANDFUL { self.report() } else { Continue(()) }
    }

    fn nodes(&mut self, a: u32, b: u32) -> ControlFlow<B> {
        let (a, b) = (&self.sides[0][a as usize], &self.sides[1][b as usize]);
        self.children(a, b, a.overlapping_each(b, self.margin, 3))
    }

    /// Goes down from two nodes whose children overlap as in `overlaps`.
    #[inline(always)]
    fn children(&mut self, a: &Node<T>, b: &Node<T>, overlaps: u64) -> ControlFlow<B> {
        for bit in set_bits(overlaps) {
            let (lane_a, lane_b) = (bit % 4, (bit + bit / 4) % 4);
            let (first, second) = (a.children[lane_a], b.children[lane_b]);
            if (first | second) & LEAF == 0 {
                self.nodes(first, second)?;
            } else if first & second & LEAF != 0 {
                self.keep(first, second)?;
            } else {
                let (holder, lane) =
                    core::hint::select_unpredictable(first & LEAF != 0, (a, lane_a), (b, lane_b));
                self.leaf_and_node(
                    [first, second],
                    usize::from(first & LEAF != 0),
                    &Probe::new(&holder.bounds(lane), self.margin),
                )?;
            }
        }
        Continue(())
    }

    /// The child on `side` is a node, and the other is the leaf that `probe` stands for.
    fn leaf_and_node(&mut self, mut children: [u32; 2], side: usize, probe: &Probe<T>) -> ControlFlow<B> {
        let node = &self.sides[side & 1][children[side & 1] as usize];
        for child in set_bits(node.overlapping(probe)).map(|lane| node.children[lane & 3]) {
            children =
                core::hint::select_unpredictable(side == 0, [child, children[1]], [children[0], child]);
            if child & LEAF != 0 {
                self.keep(children[0], children[1])?
            } else {
                self.leaf_and_node(children, side, probe)?
            }
        }
        Continue(())
    }
}
