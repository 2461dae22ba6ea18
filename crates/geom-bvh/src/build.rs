//! Bulk building, from the top down.
//!
//! A subtree that is about to exceed its depth budget is split evenly, so no input makes the tree deep or
//! the build quadratic.

use crate::morton::{Key, Leaf, cut};
use crate::node::{Entry, LEAF, NO_SLOT, Node, extent_sum};
use crate::tree::room_for_nodes;
use crate::{Bvh, LeafId, morton, threads};
use alloc::vec::Vec;
use geom_core::Real;

/// A subtree of this many leaves is built in a few microseconds, and so within one edit.
pub(crate) const SHORT_RUN: usize = 96;
/// Threads build apart and their nodes are then copied, so they take no more leaves than this at a time.
const WAVE: usize = 1 << 17;

/// Whether a subtree may hand its own subtrees to other threads.
#[derive(Clone, Copy, PartialEq)]
enum Threading {
    Shared,
    Alone,
}

/// How many levels a fresh subtree of `count` leaves may have. A full tree needs log₂ / 2.
pub(crate) fn depth_budget(count: usize) -> u32 {
    3 * count.max(1).ilog2() / 4 + 3
}

/// Cuts more than four keys into four runs, each of which fits in `levels` levels. The last may be empty.
#[inline]
fn quarter<'k, T: Real>(keys: &'k mut [Key], leaves: &[Leaf<T>], levels: u32) -> [&'k mut [Key]; 4] {
    let mut ends = [0, keys.len(), keys.len(), keys.len(), keys.len()];
    if keys.len() as u64 > 1 << (2 * levels) {
        ends = [0, 1, 2, 3, 4].map(|i| keys.len() * i / 4);
    } else {
        for runs in 1..4 {
            let length = |run: &usize| ends[run + 1] - ends[*run];
            let longest = (0..runs).max_by_key(length).filter(|run| length(run) > 4);
            // A run that fits one node is cut only if all its leaves can move up here, which saves that node.
            let movable = || (0..runs).filter(|run| (2..=5 - runs).contains(&length(run))).min_by_key(length);
            let Some(run) = longest.or_else(movable) else { break };
            let at = ends[run]
                + if longest.is_some() { cut(&mut keys[ends[run]..ends[run + 1]], leaves) } else { 1 };
            for i in (run + 1..=runs).rev() {
                ends[i + 1] = ends[i];
            }
            ends[run + 1] = at;
        }
    }
    let (front, back) = keys.split_at_mut(ends[2]);
    let ((first, second), (third, fourth)) =
        (front.split_at_mut(ends[1]), back.split_at_mut(ends[3] - ends[2]));
    [first, second, third, fourth]
}

/// Appends the subtree over `keys` to `nodes`, and returns what its parent holds. Threads do not change the result.
fn emit<T: Real>(
    nodes: &mut Vec<Node<T>>,
    keys: &mut [Key],
    leaves: &[Leaf<T>],
    parent: u32,
    levels: u32,
    threading: Threading,
) -> Entry<T> {
    let index = nodes.len();
    nodes.push(Node::new(parent));
    let put_leaf = |node: &mut Node<T>, lane: usize, key: Key| {
        let (id, bounds) = &leaves[key as u32 as usize];
        node.set(lane, &Entry::leaf(id.0, *bounds));
    };
    if keys.len() <= 4 {
        keys.iter().enumerate().for_each(|(lane, &key)| put_leaf(&mut nodes[index], lane, key));
    } else if threading == Threading::Shared && keys.len() <= WAVE && threads::are_useful(keys.len()) {
        let subtrees = threads::map(quarter(keys, leaves, levels - 1).into(), |run| {
            let mut own = Vec::with_capacity(run.len() / 2);
            let entry =
                (run.len() > 1).then(|| emit(&mut own, run, leaves, NO_SLOT, levels - 1, Threading::Alone));
            (own, entry, run.first().copied())
        });
        for (lane, (own, entry, key)) in subtrees.into_iter().enumerate() {
            let Some(entry) = entry else {
                key.into_iter().for_each(|key| put_leaf(&mut nodes[index], lane, key));
                continue;
            };
            let base = nodes.len() as u32;
            nodes[index].set(lane, &Entry { child: base, ..entry });
            nodes.extend(own.into_iter().map(|node| rebased(node, base, (4 * index + lane) as u32)));
        }
    } else {
        for (lane, run) in quarter(keys, leaves, levels - 1).into_iter().enumerate() {
            if let [key] = run {
                put_leaf(&mut nodes[index], lane, *key);
            } else if !run.is_empty() {
                let entry = emit(nodes, run, leaves, (4 * index + lane) as u32, levels - 1, threading);
                nodes[index].set(lane, &entry);
            }
        }
    }
    let entry = nodes[index].as_entry(index);
    nodes[index].fresh_extent_sum = extent_sum(&entry.bounds);
    entry
}

/// A node of a subtree that was built on its own, once the subtree starts at `base` and hangs in `slot`.
fn rebased<T: Real>(mut node: Node<T>, base: u32, slot: u32) -> Node<T> {
    node.parent = if node.parent == NO_SLOT { slot } else { node.parent + 4 * base };
    node.lanes()
        .for_each(|lane| node.children[lane] += if node.children[lane] & LEAF == 0 { base } else { 0 });
    node
}

/// Adds the nodes over some leaves, whose bounds are finite, and returns what the slot `parent` is to hold.
pub(crate) fn append_subtree<T: Real>(
    tree: &mut Bvh<T>,
    leaves: &[Leaf<T>],
    parent: u32,
    levels: u32,
) -> Entry<T> {
    if let ([(id, bounds)], true) = (leaves, parent != NO_SLOT) {
        return Entry::leaf(id.0, *bounds);
    }
    let mut keys: Vec<Key> = (0..leaves.len() as u64).collect();
    morton::sort(&mut keys, leaves);
    let first = tree.nodes.len();
    let entry = emit(&mut tree.nodes, &mut keys, leaves, parent, levels, Threading::Shared);
    // Lanes that hold no leaf write to a spare place, which is cheaper than a branch.
    let spare = tree.places.len();
    tree.places.push(0);
    for (index, node) in tree.nodes.iter().enumerate().skip(first) {
        for (lane, &child) in node.children.iter().enumerate() {
            let id = core::hint::select_unpredictable(child & LEAF != 0, LeafId::of(child).index(), spare);
            tree.places[id] = (4 * index + lane) as u32;
        }
    }
    tree.places.pop();
    entry
}

impl<T: Real> Bvh<T> {
    /// Builds the tree afresh over its own leaves and some more, whose bounds are finite.
    pub(crate) fn rebuild(&mut self, mut leaves: Vec<Leaf<T>>) {
        leaves.reserve_exact(self.len() - leaves.len());
        self.list_leaves(0, &mut leaves);
        self.cancel_renewal();
        let room = self.nodes.capacity().max(room_for_nodes(leaves.len()));
        self.nodes.clear();
        if leaves.len() > SHORT_RUN {
            // Giving the old nodes back keeps them from adding to the peak of the sort.
            self.nodes = Vec::new();
        }
        self.nodes.reserve_exact(room);
        (self.edits, self.spare, self.is_in_order) = (0, NO_SLOT, true);
        append_subtree(self, &leaves, NO_SLOT, depth_budget(leaves.len()));
    }

    fn list_leaves(&self, index: usize, leaves: &mut Vec<Leaf<T>>) {
        let node = &self.nodes[index];
        for lane in node.lanes() {
            match node.children[lane] {
                child if child & LEAF != 0 => leaves.push((LeafId::of(child), node.bounds(lane))),
                child => self.list_leaves(child as usize, leaves),
            }
        }
    }
}
