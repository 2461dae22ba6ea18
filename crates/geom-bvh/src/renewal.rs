//! Building a tree afresh beside the one in use, a few microseconds at a time.
//!
//! The leaves are copied, and then built on from the top down. Those that were edited meanwhile are edited again, and the
//! two trees change places. The old one's memory is kept for the next time, since giving it back takes long too.

use crate::build::{SHORT_RUN, append_subtree, depth_budget};
use crate::node::{NO_SLOT, Node, extent_sum};
use crate::renewal_stage::{Cut, OpenNode, Run, Stage};
use crate::tree::{ASIDE, FREE, Renewal, room_for_nodes, room_for_places};
use crate::{Bvh, LeafId};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use core::ops::Range;
use geom_core::{Bounds, Real};
use nalgebra::Point3;

/// One step copies this many leaves, or sorts this many to either side of a cut, or repeats this many edits.
const COPIED: usize = 256;
const SORTED: usize = 1024;
const REPEATED: usize = 8;

#[inline(always)]
fn center<T: Real>(bounds: &Bounds<T>) -> Bounds<T> {
    let point = Point3::from(bounds.min.coords * T::of(0.25) + bounds.max.coords * T::of(0.25));
    Bounds::new(point, point)
}

impl<T: Real> Renewal<T> {
    pub fn is_running(&self) -> bool {
        !matches!(self.stage, Stage::Idle)
    }

    #[cfg(test)]
    pub fn nodes(&self) -> &[Node<T>] {
        &self.tree.nodes
    }

    pub fn start(&mut self, live: &Bvh<T>) {
        make_room(&mut self.tree.nodes, room_for_nodes(live.len()));
        make_room(&mut self.tree.places, room_for_places(live.places.len()));
        make_room(&mut self.leaves, live.len());
        (self.tree.spare, self.tree.is_in_order) = (NO_SLOT, true);
        self.open.clear();
        self.edited.clear();
        self.stage = Stage::Copying { centers: Bounds::empty() };
    }

    pub fn cancel(&mut self) {
        self.stage = Stage::Idle;
    }

    /// Does some of the work, after an edit of one leaf.
    pub fn step(&mut self, live: &mut Bvh<T>, edited: LeafId) {
        self.edited.push(edited);
        self.stage = match core::mem::take(&mut self.stage) {
            Stage::Idle => Stage::Idle,
            Stage::Copying { centers } => self.copy(live, centers),
            Stage::Building => self.build(),
            Stage::Cutting(cut) => self.cut(cut),
            Stage::Repeating => self.repeat(live),
        };
    }

    fn copy(&mut self, live: &Bvh<T>, mut centers: Bounds<T>) -> Stage<T> {
        for &place in live.places.iter().skip(self.tree.places.len()).take(COPIED) {
            if place != FREE && place != ASIDE {
                let bounds = live.nodes[place as usize / 4].bounds(place as usize);
                centers = centers.union(&center(&bounds));
                self.leaves.push((LeafId::from_index(self.tree.places.len()), bounds));
            }
            self.tree.places.push(place);
        }
        if self.tree.places.len() < live.places.len() {
            return Stage::Copying { centers };
        }
        let levels = depth_budget(self.leaves.len());
        if self.leaves.len() <= SHORT_RUN {
            append_subtree(&mut self.tree, &self.leaves, NO_SLOT, levels);
            return Stage::Repeating;
        }
        self.open_node(Run { range: 0..self.leaves.len(), centers }, NO_SLOT, levels);
        Stage::Building
    }

    fn open_node(&mut self, run: Run<T>, slot: u32, levels: u32) {
        let index = self.tree.nodes.len();
        self.tree.nodes.push(Node::new(slot));
        self.open.push(OpenNode { index, levels, runs: ArrayVec::from_iter([run]), cuts_left: 3 });
    }

    fn build(&mut self) -> Stage<T> {
        let Some(open) = self.open.last_mut() else { return Stage::Repeating };
        if open.cuts_left > 0 {
            open.cuts_left -= 1;
            // A node that is about to exceed its levels is split evenly, as in a bulk build.
            let count: usize = open.runs.iter().map(|run| run.range.len()).sum();
            let is_crowded = count as u64 > 1 << (2 * (open.levels - 1));
            let longest = (0..open.runs.len()).max_by_key(|&run| open.runs[run].range.len()).unwrap_or(0);
            let Run { range, centers } = open.runs.remove(longest);
            if is_crowded {
                open.runs.extend(halves(range, centers));
                return Stage::Building;
            }
            let axis = (centers.max - centers.min).imax();
            let side = Run { range: range.start..range.start, centers: Bounds::empty() };
            let middle = (centers.min[axis] + centers.max[axis]) * T::of(0.5);
            return self.cut(Cut { axis, middle, sides: [side.clone(), side], end: range.end });
        }
        let (index, levels) = (open.index, open.levels - 1);
        let Some(run) = open.runs.pop() else { return self.close_node(index) };
        let slot = 4 * index + open.runs.len();
        if run.range.len() > SHORT_RUN {
            self.open_node(run, slot as u32, levels);
        } else {
            let entry = append_subtree(&mut self.tree, &self.leaves[run.range], slot as u32, levels);
            self.tree.link(slot, &entry);
        }
        Stage::Building
    }

    fn close_node(&mut self, index: usize) -> Stage<T> {
        self.open.pop();
        let node = &mut self.tree.nodes[index];
        let (entry, slot) = (node.as_entry(index), node.parent);
        node.fresh_extent_sum = extent_sum(&entry.bounds);
        if slot != NO_SLOT {
            self.tree.link(slot as usize, &entry);
        }
        Stage::Building
    }

    fn cut(&mut self, mut cut: Cut<T>) -> Stage<T> {
        let [left, right] = &mut cut.sides;
        let stop = cut.end.min(right.range.end + SORTED);
        let mut split = left.range.end;
        for next in right.range.end..stop {
            let at = center(&self.leaves[next].1);
            if at.min[cut.axis] < cut.middle {
                self.leaves.swap(split, next);
                split += 1;
                left.centers = left.centers.union(&at);
            } else {
                right.centers = right.centers.union(&at);
            }
        }
        (left.range.end, right.range) = (split, split..stop);
        if stop < cut.end {
            return Stage::Cutting(cut);
        }
        let is_one_sided = left.range.is_empty() || right.range.is_empty();
        let sides = if is_one_sided {
            halves(left.range.start..stop, left.centers.union(&right.centers))
        } else {
            cut.sides
        };
        self.open.last_mut().into_iter().for_each(|open| open.runs.extend(sides.clone()));
        Stage::Building
    }

    fn repeat(&mut self, live: &mut Bvh<T>) -> Stage<T> {
        let tree = &mut self.tree;
        tree.places.resize(live.places.len(), FREE);
        tree.len = live.len;
        for id in self.edited.drain(self.edited.len().saturating_sub(REPEATED)..) {
            if ![FREE, ASIDE].contains(&tree.places[id.index()]) {
                tree.detach(id);
            }
            match live.places[id.index()] {
                place @ (FREE | ASIDE) => tree.places[id.index()] = place,
                place => tree.attach(id, live.nodes[place as usize / 4].bounds(place as usize)),
            }
            tree.lower_if_tall();
        }
        if !self.edited.is_empty() {
            return Stage::Repeating;
        }
        core::mem::swap(&mut live.nodes, &mut tree.nodes);
        core::mem::swap(&mut live.places, &mut tree.places);
        (live.spare, live.is_in_order, live.edits) = (tree.spare, tree.is_in_order, 0);
        Stage::Idle
    }
}

/// Empties a list. If it has no room for `len`, it gets a quarter more, and what it held is not copied.
fn make_room<E>(list: &mut Vec<E>, len: usize) {
    list.clear();
    if list.capacity() <= len {
        *list = Vec::with_capacity(len + len / 4);
    }
}

/// With no regard to where the leaves are.
fn halves<T: Real>(Range { start, end }: Range<usize>, centers: Bounds<T>) -> [Run<T>; 2] {
    let middle = start.midpoint(end);
    [start..middle, middle..end].map(|range| Run { range, centers })
}
