//! Bringing the nodes above some changed leaves up to date.

use crate::Bvh;
use crate::node::{Entry, LEAF, NO_SLOT, Node, extent_sum};
use crate::tree::LeafId;
use alloc::vec::Vec;
use geom_core::Real;
use geom_core::internal::clamp;

/// A refit of the whole tree goes on to rebuild it once its nodes have grown by this factor on average.
const WORN: f64 = 1.15;
/// One node's growth counts for no more than this, so that a few strays do not force a rebuild.
const MOST_GROWTH: f64 = 16.0;

/// How much some nodes have grown since they were made.
#[derive(Default)]
struct Wear {
    growth: f64,
    nodes: f64,
}

impl<T: Real> Bvh<T> {
    /// Puts a leaf or a node in a slot, and tells it so.
    #[inline]
    pub(crate) fn link(&mut self, slot: usize, entry: &Entry<T>) {
        self.nodes[slot / 4].set(slot % 4, entry);
        if entry.child & LEAF != 0 {
            self.places[LeafId::of(entry.child).index()] = slot as u32;
        } else {
            self.nodes[entry.child as usize].parent = slot as u32;
            self.is_in_order &= entry.child as usize > slot / 4;
        }
    }

    /// The index of an empty node.
    pub(crate) fn take_spare(&mut self) -> usize {
        if self.spare == NO_SLOT {
            self.nodes.push(Node::new(NO_SLOT));
            return self.nodes.len() - 1;
        }
        let index = self.spare as usize;
        self.spare = self.nodes[index].parent;
        index
    }

    pub(crate) fn give_back(&mut self, index: usize) {
        self.nodes[index] = Node::new(self.spare);
        self.spare = index as u32;
    }

    /// For one node that has changed.
    pub(crate) fn refit_above(&mut self, mut index: usize) {
        while self.nodes[index].parent != NO_SLOT {
            let slot = self.nodes[index].parent as usize;
            let entry = self.nodes[index].as_entry(index);
            index = slot / 4;
            let parent = &mut self.nodes[index];
            if parent.bounds(slot) == entry.bounds && parent.heights[slot % 4] == entry.height {
                return;
            }
            parent.set(slot % 4, &entry);
        }
    }

    /// For leaves anywhere that have new bounds.
    pub(crate) fn refit(&mut self) {
        let mut wear = Wear::default();
        if self.is_in_order {
            (1..self.nodes.len()).rev().for_each(|index| self.refit_one(index, &mut wear));
        } else {
            self.refit_under(0, &mut wear);
        }
        if wear.growth > WORN * wear.nodes || self.has_had_many_edits() {
            self.rebuild(Vec::new());
        }
    }

    fn refit_under(&mut self, index: usize, wear: &mut Wear) {
        for lane in self.nodes[index].lanes() {
            let child = self.nodes[index].children[lane];
            if child & LEAF == 0 {
                self.refit_under(child as usize, wear);
                self.refit_one(child as usize, wear);
            }
        }
    }

    #[inline(always)]
    fn refit_one(&mut self, index: usize, wear: &mut Wear) {
        let node = &self.nodes[index];
        if node.used != 0 {
            let slot = node.parent as usize;
            let bounds = node.union();
            wear.growth += clamp(T::widen(extent_sum(&bounds) / node.fresh_extent_sum), 0.0, MOST_GROWTH);
            wear.nodes += 1.0;
            self.nodes[slot / 4].set_bounds(slot, &bounds);
        }
    }
}
