//! Building from the top down.
//!
//! Nearly all nodes are at the bottom, so those are kept full: a run is cut only while it is too long for the level
//! below.

use super::node::{Child, MAX_DEPTH, Node, WIDTH};
use super::split::{Item, exact_cut, median_cut, sampled_cut};
use crate::threads;
use alloc::{vec, vec::Vec};
use arrayvec::ArrayVec;
use geom_core::internal::simd::SimdBase;

/// Each level holds this many times the items of the one below. Cuts are uneven, so it is less than the width.
const GROWTH: usize = 6;
/// From this depth on cuts are even. Twelve such levels hold as many items as a tree can.
const EVEN_FROM: usize = MAX_DEPTH - 12;

/// Some items, and the position of the first among all.
struct Stretch<'a> {
    items: &'a mut [Item],
    start: usize,
}

type Stretches<'a> = ArrayVec<Stretch<'a>, WIDTH>;

impl<'a> Stretch<'a> {
    fn halves(self, at: usize) -> [Self; 2] {
        let (front, back) = self.items.split_at_mut(at);
        [Self { items: front, start: self.start }, Self { items: back, start: self.start + at }]
    }

    /// Cuts it into the children of one node.
    fn children(self, run: usize, depth: usize) -> Stretches<'a> {
        let mut children = Stretches::new();
        let mut longest_child = WIDTH * run;
        if self.items.len() <= longest_child {
            self.into_leaves(run, WIDTH, &mut children);
            return children;
        }
        while longest_child * GROWTH < self.items.len() {
            longest_child *= GROWTH;
        }
        children.push(self);
        while !children.is_full() {
            let too_long = (0..children.len()).filter(|&lane| children[lane].items.len() > longest_child);
            let Some(lane) = too_long.max_by_key(|&lane| children[lane].items.len()) else { break };
            let stretch = children.remove(lane);
            let at = if depth < EVEN_FROM { sampled_cut(stretch.items) } else { median_cut(stretch.items) };
            stretch.halves(at).into_iter().rev().for_each(|half| children.insert(lane, half));
        }
        children
    }

    /// Adds at most `room` leaves.
    fn into_leaves(self, run: usize, room: usize, leaves: &mut Stretches<'a>) {
        if self.items.len() <= run {
            return leaves.push(self);
        }
        let at = exact_cut(self.items, run, room);
        let [front, back] = self.halves(at);
        let end = leaves.len() + room;
        front.into_leaves(run, room - back.items.len().div_ceil(run), leaves);
        back.into_leaves(run, end - leaves.len(), leaves);
    }
}

/// A leaf or a node, and its bounds.
struct Subtree {
    child: Child,
    bounds: Item,
}

impl Subtree {
    fn hang(&self, node: &mut Node, lane: usize) {
        node.set(lane, self.child, self.bounds.low.as_slice(), self.bounds.high.as_slice());
    }
}

fn emit(nodes: &mut Vec<Node>, stretch: Stretch, run: usize, depth: usize) -> Subtree {
    if stretch.items.len() <= run && depth > 0 {
        let bounds = stretch.items.iter().fold(Item::nothing(), Item::union);
        return Subtree { child: Child::leaf(stretch.start, stretch.items.len()), bounds };
    }
    let index = nodes.len();
    nodes.push(Node::EMPTY);
    let is_shared = depth == 0 && threads::are_useful(stretch.items.len());
    let children = stretch.children(run, depth);
    let subtrees: ArrayVec<Subtree, WIDTH> = if is_shared {
        let built = threads::map(children.into_iter().collect(), |child| {
            let mut own = Vec::new();
            (emit(&mut own, child, run, 1), own)
        });
        built.into_iter().map(|(subtree, own)| graft(nodes, subtree, own)).collect()
    } else {
        children.into_iter().map(|child| emit(nodes, child, run, depth + 1)).collect()
    };
    let mut bounds = Item::nothing();
    for (lane, subtree) in subtrees.iter().enumerate() {
        subtree.hang(&mut nodes[index], lane);
        bounds = bounds.union(&subtree.bounds);
    }
    Subtree { child: Child(index as u32), bounds }
}

/// Appends a subtree that was built on its own.
fn graft(nodes: &mut Vec<Node>, subtree: Subtree, own: Vec<Node>) -> Subtree {
    let base = nodes.len() as u32;
    let moved = |child: Child| if child.is_leaf() { child } else { Child(child.0 + base) };
    nodes.extend(own.into_iter().map(|node| Node { children: node.children.map(moved), ..node }));
    Subtree { child: moved(subtree.child), ..subtree }
}

/// The nodes over some items, which it puts in the tree's order. `run` is 1, 2 or 4.
pub(super) fn build(items: &mut [Item], run: usize) -> Vec<Node> {
    let mut nodes = vec![Node::EMPTY];
    nodes.reserve(items.len() / (4 * run));
    emit(&mut nodes, Stretch { items, start: 0 }, run, 0).hang(&mut nodes[0], 0);
    nodes.shrink_to_fit();
    nodes
}
