//! Bulk building: sort the leaves along a Morton curve, and split where the codes first differ.
//!
//! Leaves that share a code are coded again on their own grid, so clusters and outliers cost no quality.
//! A subtree that is about to exceed its depth budget is split evenly instead, so no input makes the
//! tree deep or the build quadratic.

use crate::node::{LEAF, NO_SLOT, Node, girth};
use crate::{Bvh, LeafId, threads};
use alloc::{vec, vec::Vec};
use geom_core::internal::{V, clamp, max_norm, widen};
use geom_core::{Bounds, Real};

const BITS: u32 = 10;

pub(crate) type Leaf<T> = (LeafId, Bounds<T>);

/// A Morton code above the position of its leaf.
type Key = u64;

/// How many levels a fresh subtree of `count` leaves may have. A full tree needs log₂ / 2.
pub(crate) fn depth_budget(count: usize) -> u32 {
    3 * count.max(1).ilog2() / 4 + 3
}

const SPREAD: [u32; 1 << BITS] = {
    let (mut table, mut i) = ([0; 1 << BITS], 1);
    while i < table.len() {
        table[i] = table[i / 2] << 3 | (i as u32 & 1);
        i += 1;
    }
    table
};

/// Gives `keys` the codes of a grid around their leaves, and sorts them.
fn sort<T: Real>(keys: &mut [Key], leaves: &[Leaf<T>]) {
    let center = |key: Key| {
        let bounds = &leaves[key as u32 as usize].1;
        widen(&bounds.min.coords) * 0.25 + widen(&bounds.max.coords) * 0.25
    };
    let (mut low, mut high) = (V::repeat(f64::INFINITY), V::repeat(f64::NEG_INFINITY));
    for point in keys.iter().map(|&key| center(key)) {
        (low, high) = (
            low.zip_map(&point, geom_core::internal::lesser),
            high.zip_map(&point, geom_core::internal::greater),
        );
    }
    let cells = f64::from(1 << BITS);
    let scale = cells / max_norm(&(high - low));
    for key in keys.iter_mut() {
        let at = (center(*key) - low) * scale;
        let spread = |x: f64| SPREAD[clamp(x, 0.0, cells - 1.0) as i32 as usize & (SPREAD.len() - 1)];
        *key = u64::from(spread(at.x) << 2 | spread(at.y) << 1 | spread(at.z)) << 32 | (*key & 0xffff_ffff);
    }
    if keys.len() < 1024 { keys.sort_unstable() } else { radix_sort(keys) }
}

fn radix_sort(keys: &mut [Key]) {
    let digit = |key: Key, pass: u32| (key >> (32 + pass * BITS)) as usize & ((1 << BITS) - 1);
    let mut starts = vec![[0_u32; 1 << BITS]; 3];
    keys.iter().for_each(|&key| (0..3).for_each(|pass| starts[pass as usize][digit(key, pass)] += 1));
    let mut spare = keys.to_vec();
    let (mut from, mut to) = (&mut spare[..], keys);
    for (pass, starts) in (0..).zip(&mut starts) {
        starts.iter_mut().fold(0, |total, start| total + core::mem::replace(start, total));
        for &key in from.iter() {
            let next = &mut starts[digit(key, pass)];
            to[*next as usize] = key;
            *next += 1;
        }
        core::mem::swap(&mut from, &mut to);
    }
}

/// Where to cut more than one key in two.
#[inline]
fn cut<T: Real>(keys: &mut [Key], leaves: &[Leaf<T>]) -> usize {
    let difference = |keys: &[Key]| (keys[0] ^ keys[keys.len() - 1]) >> 32;
    if difference(keys) == 0 {
        sort(keys, leaves);
    }
    match difference(keys).checked_ilog2() {
        Some(bit) => keys.partition_point(|key| key >> (32 + bit) & 1 == 0),
        None => keys.len() / 2,
    }
}

/// Cuts more than four keys into four runs, each of which fits in `levels` levels.
#[inline]
fn quarter<'k, T: Real>(keys: &'k mut [Key], leaves: &[Leaf<T>], levels: u32) -> [&'k mut [Key]; 4] {
    let mut ends = [0, keys.len(), 0, 0, 0];
    if keys.len() as u64 > 1 << (2 * levels) {
        ends = [0, 1, 2, 3, 4].map(|i| keys.len() * i / 4);
    } else {
        for runs in 1..4 {
            let longest = (0..runs).max_by_key(|&i| ends[i + 1] - ends[i]).unwrap_or(0);
            let at = ends[longest] + cut(&mut keys[ends[longest]..ends[longest + 1]], leaves);
            for i in (longest + 1..=runs).rev() {
                ends[i + 1] = ends[i];
            }
            ends[longest + 1] = at;
        }
    }
    let (front, back) = keys.split_at_mut(ends[2]);
    let ((first, second), (third, fourth)) =
        (front.split_at_mut(ends[1]), back.split_at_mut(ends[3] - ends[2]));
    [first, second, third, fourth]
}

/// Appends the subtree over `keys` to `nodes`, and returns its bounds.
fn emit<T: Real>(
    nodes: &mut Vec<Node<T>>,
    keys: &mut [Key],
    leaves: &[Leaf<T>],
    parent: u32,
    levels: u32,
) -> Bounds<T> {
    let index = nodes.len();
    nodes.push(Node::new(parent));
    let put_leaf = |node: &mut Node<T>, lane: usize, key: Key| {
        let (id, bounds) = &leaves[key as u32 as usize];
        node.set(lane, id.0 | LEAF, bounds);
    };
    if keys.len() <= 4 {
        keys.iter().enumerate().for_each(|(lane, &key)| put_leaf(&mut nodes[index], lane, key));
    } else if index == 0 && threads::are_useful(keys.len()) {
        let subtrees = threads::map(quarter(keys, leaves, levels - 1).into(), |run| {
            let mut own = Vec::new();
            let bounds = (run.len() > 1).then(|| emit(&mut own, run, leaves, NO_SLOT, levels - 1));
            (own, bounds, run[0])
        });
        for (lane, (own, bounds, key)) in subtrees.into_iter().enumerate() {
            let Some(bounds) = bounds else {
                put_leaf(&mut nodes[0], lane, key);
                continue;
            };
            let base = nodes.len() as u32;
            nodes[0].set(lane, base, &bounds);
            nodes.extend(own.into_iter().map(|node| rebased(node, base, lane as u32)));
        }
    } else {
        for (lane, run) in quarter(keys, leaves, levels - 1).into_iter().enumerate() {
            if let [key] = run {
                put_leaf(&mut nodes[index], lane, *key);
            } else {
                let child = nodes.len() as u32;
                let bounds = emit(nodes, run, leaves, (4 * index + lane) as u32, levels - 1);
                nodes[index].set(lane, child, &bounds);
            }
        }
    }
    let bounds = nodes[index].union();
    nodes[index].fresh_girth = girth(&bounds);
    bounds
}

/// A node of a subtree that was built on its own, once the subtree starts at `base` and hangs in `slot`.
fn rebased<T: Real>(mut node: Node<T>, base: u32, slot: u32) -> Node<T> {
    node.parent = if node.parent == NO_SLOT { slot } else { node.parent + 4 * base };
    node.lanes()
        .for_each(|lane| node.children[lane] += if node.children[lane] & LEAF == 0 { base } else { 0 });
    node
}

impl<T: Real> Bvh<T> {
    /// Appends a subtree over `leaves`, whose bounds are finite, to hang in slot `parent`.
    pub(crate) fn append_subtree(&mut self, leaves: &[Leaf<T>], parent: u32) {
        let mut keys: Vec<Key> = (0..leaves.len() as u64).collect();
        sort(&mut keys, leaves);
        let first = self.nodes.len();
        self.nodes.reserve(leaves.len() / 2);
        emit(&mut self.nodes, &mut keys, leaves, parent, depth_budget(leaves.len()));
        // Lanes that hold no leaf write to a spare place, which is cheaper than a branch.
        let spare = self.places.len();
        self.places.push(0);
        for (index, node) in self.nodes.iter().enumerate().skip(first) {
            for (lane, &child) in node.children.iter().enumerate() {
                let id =
                    core::hint::select_unpredictable(child & LEAF != 0, LeafId::of(child).index(), spare);
                self.places[id] = (4 * index + lane) as u32;
            }
        }
        self.places.pop();
    }

    /// Builds the tree afresh over its own leaves and `extra`.
    pub(crate) fn rebuild(&mut self, mut extra: Vec<Leaf<T>>) {
        extra.reserve_exact(self.len() - extra.len());
        self.take_leaves(0, &mut extra);
        self.nodes.clear();
        (self.edits, self.garbage) = (0, 0);
        self.append_subtree(&extra, NO_SLOT);
    }

    /// Moves the leaves under a node into `leaves`, and turns the subtree into garbage.
    pub(crate) fn take_leaves(&mut self, index: usize, leaves: &mut Vec<Leaf<T>>) {
        for lane in self.nodes[index].lanes() {
            match self.nodes[index].children[lane] {
                child if child & LEAF != 0 => {
                    leaves.push((LeafId::of(child), self.nodes[index].bounds(lane)))
                }
                child => self.take_leaves(child as usize, leaves),
            }
        }
        self.nodes[index].used = 0;
        self.garbage += 1;
    }
}
