//! Inserting, removing and moving leaves, and keeping the tree good while that goes on.

use crate::node::{LEAF, NO_SLOT, Node, extent_sum};
use crate::tree::{ASIDE, FREE};
use crate::{Bvh, LeafId};
use alloc::vec::Vec;
use geom_core::internal::lesser;
use geom_core::internal::{check, clamp};
use geom_core::{Bounds, Error, Real};

/// The tree is rebuilt once its nodes have grown by this factor on average.
const WORN: f64 = 1.15;
/// One node's growth counts for no more than this, so that a few strays do not force a rebuild.
const MOST_GROWTH: f64 = 16.0;
/// When more than one leaf in this many changes, a pass over the whole tree is cheaper than single edits.
const FEW: usize = 32;
/// Of children that a new leaf would grow equally, this share of their size makes the smaller win.
const SIZE_PREFERENCE: f64 = 1e-3;
/// A small tree is spared a rebuild for this many more edits or garbage nodes.
const GRACE: usize = 16;

/// How deep a subtree of `count` leaves may get before it is rebuilt, as in a scapegoat tree.
pub(crate) const fn depth_limit(count: usize) -> usize {
    (count | 1).ilog2() as usize + 6
}

/// Changes are written this many at a time, so that their cache misses overlap.
const HANDFUL: usize = 256;

/// Takes new bounds for leaves that exist. The tree is whole again once it is dropped, even by a panic.
pub struct Updater<'a, T: Real> {
    tree: &'a mut Bvh<T>,
    held: Vec<(LeafId, Bounds<T>)>,
    /// How many changes to hold: at first, all that are few enough to be made one by one.
    capacity: usize,
    needs_refit: bool,
}

impl<T: Real> Updater<'_, T> {
    /// Gives a leaf new bounds.
    #[inline(always)]
    pub fn push(&mut self, id: LeafId, bounds: &Bounds<T>) {
        self.held.push((id, *bounds));
        if self.held.len() > self.capacity {
            (self.capacity, self.needs_refit) = (HANDFUL, true);
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let Bvh { nodes, places, .. } = &*self.tree;
        let holders = self.held.iter().filter_map(|(id, _)| nodes.get(places[id.index()] as usize / 4));
        core::hint::black_box(
            holders.map(|node| node.sides[0][0][0] + node.sides[1][0][0] + node.sides[1][2][0]).sum::<T>(),
        );
        self.held.drain(..).for_each(|(id, bounds)| self.tree.overwrite(id, bounds));
    }
}

impl<T: Real> Drop for Updater<'_, T> {
    fn drop(&mut self) {
        if self.needs_refit {
            self.flush();
            self.tree.refit();
        }
        self.held.drain(..).for_each(|(id, bounds)| self.tree.relocate(id, bounds));
    }
}

impl<T: Real> Bvh<T> {
    /// Adds a leaf.
    pub fn insert(&mut self, bounds: Bounds<T>) -> LeafId {
        let id = self.allocate();
        self.attach(id, bounds);
        id
    }

    /// Adds many leaves, with one build if that is cheaper. `on_insert` gets their ids, in order.
    pub fn insert_many(
        &mut self,
        leaves: impl IntoIterator<Item = Bounds<T>>,
        mut on_insert: impl FnMut(LeafId),
    ) {
        let mut leaves: Vec<_> = leaves.into_iter().map(|bounds| (LeafId(0), bounds)).collect();
        self.places.reserve(leaves.len() + 1);
        for (id, _) in &mut leaves {
            *id = self.allocate();
            on_insert(*id);
        }
        self.attach_many(leaves);
    }

    /// [`insert_many`](Self::insert_many) for a caller that hands out the ids itself. They are not in use.
    #[doc(hidden)]
    pub fn put_many(&mut self, leaves: Vec<(LeafId, Bounds<T>)>) {
        self.places.reserve(leaves.len() + 1);
        leaves.iter().for_each(|(id, _)| self.claim(*id));
        self.attach_many(leaves);
    }

    /// The same for one leaf.
    #[doc(hidden)]
    pub fn put(&mut self, id: LeafId, bounds: Bounds<T>) {
        self.claim(id);
        self.attach(id, bounds);
    }

    fn attach_many(&mut self, mut leaves: Vec<(LeafId, Bounds<T>)>) {
        if leaves.len() * FEW <= self.len() {
            return leaves.into_iter().for_each(|(id, bounds)| self.attach(id, bounds));
        }
        self.aside.extend(leaves.extract_if(.., |(_, bounds)| !is_in_tree(bounds)));
        self.rebuild(leaves);
    }

    /// Removes a leaf and returns its bounds.
    ///
    /// # Errors
    /// If there is no such leaf.
    pub fn remove(&mut self, id: LeafId) -> Result<Bounds<T>, Error> {
        self.take(id).inspect(|_| self.free.push(id))
    }

    /// [`remove`](Self::remove) for a caller that hands out the ids itself.
    #[doc(hidden)]
    pub fn take(&mut self, id: LeafId) -> Result<Bounds<T>, Error> {
        let bounds = self.get(id).ok_or(check::stale_id(id.index()))?;
        self.detach(id);
        self.places[id.index()] = FREE;
        self.len -= 1;
        self.count_edit();
        Ok(bounds)
    }

    /// Gives a leaf new bounds.
    ///
    /// # Errors
    /// If there is no such leaf.
    pub fn update(&mut self, id: LeafId, bounds: Bounds<T>) -> Result<(), Error> {
        self.check(id).map(|()| self.relocate(id, bounds))
    }

    /// Gives many leaves new bounds, with one refit.
    ///
    /// # Errors
    /// The first id that names no leaf. All the other leaves are updated.
    pub fn update_many(
        &mut self,
        changes: impl IntoIterator<Item = (LeafId, Bounds<T>)>,
    ) -> Result<(), Error> {
        let mut updater = self.updater();
        let mut outcome = Ok(());
        for (id, bounds) in changes {
            match updater.tree.check(id) {
                Ok(()) => updater.push(id, &bounds),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }

    /// [`update_many`](Self::update_many) for a caller with a loop of its own.
    #[doc(hidden)]
    pub fn updater(&mut self) -> Updater<'_, T> {
        Updater { capacity: self.len() / FEW, tree: self, held: Vec::new(), needs_refit: false }
    }

    #[inline(always)]
    fn check(&self, id: LeafId) -> Result<(), Error> {
        if self.places.get(id.index()).is_some_and(|&place| place != FREE) {
            Ok(())
        } else {
            Err(check::stale_id(id.index()))
        }
    }

    #[inline]
    fn allocate(&mut self) -> LeafId {
        let id = self.free.pop().unwrap_or(LeafId::from_index(self.places.len()));
        self.claim(id);
        id
    }

    #[inline]
    fn claim(&mut self, id: LeafId) {
        assert!(id.index() < 1 << 30, "a tree holds at most 2^30 leaves");
        while self.places.len() <= id.index() {
            self.places.push(FREE);
        }
        self.places[id.index()] = ASIDE;
        self.len += 1;
    }

    /// Changes a leaf and leaves its ancestors stale.
    #[inline(always)]
    fn overwrite(&mut self, id: LeafId, bounds: Bounds<T>) {
        match self.places[id.index()] {
            slot if slot != ASIDE && is_in_tree(&bounds) => {
                self.nodes[slot as usize / 4].set_bounds(slot as usize, &bounds)
            }
            _ => self.relocate(id, bounds),
        }
    }

    fn relocate(&mut self, id: LeafId, bounds: Bounds<T>) {
        let slot = self.places[id.index()] as usize;
        let around = (slot != ASIDE as usize).then(|| self.nodes[slot / 4].union());
        if is_in_tree(&bounds) && around.is_some_and(|around| around.union(&bounds) == around) {
            self.nodes[slot / 4].set_bounds(slot, &bounds);
            self.refit_above(slot / 4);
        } else {
            self.detach(id);
            self.attach(id, bounds);
        }
    }

    fn detach(&mut self, id: LeafId) {
        let mut slot = core::mem::replace(&mut self.places[id.index()], ASIDE);
        if slot == ASIDE {
            return self.aside.retain(|(own, _)| *own != id);
        }
        loop {
            let node = &mut self.nodes[slot as usize / 4];
            node.clear(slot as usize % 4);
            if node.used != 0 || node.parent == NO_SLOT {
                return self.refit_above(slot as usize / 4);
            }
            (slot, self.garbage) = (node.parent, self.garbage + 1);
        }
    }

    /// Goes down by least growth to a free lane, or to a leaf to pair up with.
    fn attach(&mut self, id: LeafId, bounds: Bounds<T>) {
        if !is_in_tree(&bounds) {
            return self.aside.push((id, bounds));
        }
        let mut index = 0;
        let mut depth = 1;
        let lane = loop {
            let node = &self.nodes[index];
            let next = self.nodes.len();
            let growth = |lane: usize| {
                let (own, joined) =
                    (extent_sum(&node.bounds(lane)), extent_sum(&node.bounds(lane).union(&bounds)));
                let cost = T::widen(joined - own) + SIZE_PREFERENCE * T::widen(own);
                // Overflow gives a NaN, whose sign, and so its place in the order, depends on the platform.
                (lesser(cost, f64::INFINITY), lane)
            };
            let best = node.lanes().map(growth).min_by(|a, b| a.0.total_cmp(&b.0));
            let is_good = |&(growth, lane): &(f64, usize)| {
                node.children[lane] & LEAF == 0 && growth <= T::widen(extent_sum(&node.bounds(lane)))
            };
            let Some((_, lane)) = best.filter(|best| node.used == 15 || is_good(best)) else {
                break node.used.trailing_ones() as usize;
            };
            let child = node.children[lane];
            let old = node.bounds(lane);
            if child & LEAF != 0 {
                let mut pair = Node::new((4 * index + lane) as u32);
                pair.set(0, child, &old);
                pair.fresh_extent_sum = extent_sum(&old.union(&bounds));
                self.places[LeafId::of(child).index()] = 4 * next as u32;
                self.nodes[index].children[lane] = next as u32;
                self.nodes.push(pair);
            }
            (index, depth) = (self.nodes[index].children[lane] as usize, depth + 1);
        };
        self.nodes[index].set(lane, id.0 | LEAF, &bounds);
        self.places[id.index()] = (4 * index + lane) as u32;
        self.refit_above(index);
        if depth > depth_limit(self.len()) {
            self.rebalance_above(index);
        }
        self.count_edit();
    }

    fn count_edit(&mut self) {
        self.edits += 1;
        if 2 * self.edits > self.len() + GRACE || 2 * self.garbage > self.nodes.len() + GRACE {
            self.rebuild(Vec::new());
        }
    }

    /// Rebuilds the lowest ancestor that is too deep for its size.
    fn rebalance_above(&mut self, mut index: usize) {
        let mut height = 1;
        while self.nodes[index].parent != NO_SLOT && height <= depth_limit(self.count_leaves(index)) {
            (index, height) = (self.nodes[index].parent as usize / 4, height + 1);
        }
        let slot = self.nodes[index].parent;
        let mut leaves = Vec::new();
        if slot == NO_SLOT {
            return self.rebuild(leaves);
        }
        self.take_leaves(index, &mut leaves);
        self.nodes[slot as usize / 4].children[slot as usize % 4] = self.nodes.len() as u32;
        self.append_subtree(&leaves, slot);
    }

    fn count_leaves(&self, index: usize) -> usize {
        let children = self.nodes[index].lanes().map(|lane| self.nodes[index].children[lane]);
        children.map(|child| if child & LEAF != 0 { 1 } else { self.count_leaves(child as usize) }).sum()
    }

    fn refit_above(&mut self, mut index: usize) {
        while self.nodes[index].parent != NO_SLOT {
            let slot = self.nodes[index].parent as usize;
            let bounds = self.nodes[index].union();
            index = slot / 4;
            if self.nodes[index].bounds(slot) == bounds {
                return;
            }
            self.nodes[index].set_bounds(slot, &bounds);
        }
    }

    fn refit(&mut self) {
        let mut growth = 0.0;
        let mut count = 0.0;
        for index in (1..self.nodes.len()).rev() {
            let node = &self.nodes[index];
            if node.used != 0 {
                let slot = node.parent as usize;
                let bounds = node.union();
                growth += clamp(T::widen(extent_sum(&bounds) / node.fresh_extent_sum), 0.0, MOST_GROWTH);
                count += 1.0;
                self.nodes[slot / 4].set_bounds(slot, &bounds);
            }
        }
        if growth > WORN * count {
            self.rebuild(Vec::new());
        }
    }
}

#[inline(always)]
fn is_in_tree<T: Real>(bounds: &Bounds<T>) -> bool {
    bounds.is_finite() & !bounds.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use nalgebra::{Point3, Vector3};

    fn cube(center: Point3<f64>, half: f64) -> Bounds<f64> {
        Bounds::new(center, center).expanded(half)
    }

    fn depth(tree: &Bvh<f64>, index: usize) -> usize {
        let inner = tree.nodes[index]
            .lanes()
            .map(|lane| tree.nodes[index].children[lane])
            .filter(|child| child & LEAF == 0);
        1 + inner.map(|child| depth(tree, child as usize)).max().unwrap_or(0)
    }

    /// The total surface of the nodes, to which the cost of a traversal is proportional.
    fn cost(tree: &Bvh<f64>) -> f64 {
        tree.nodes.iter().filter(|node| node.used != 0).map(|node| extent_sum(&node.union()).powi(2)).sum()
    }

    #[test]
    fn no_input_makes_the_tree_deep() {
        let families: [fn(f64) -> Bounds<f64>; 5] = [
            |_| cube(Point3::origin(), 1.0),
            |i| cube(Point3::new(i, 0.0, 0.0), 0.0),
            |i| cube(Point3::new(2.0_f64.powi(i as i32 / 10 - 1000), 0.0, 0.0), 0.0),
            |i| cube(Point3::new(i % 100.0, i / 100.0, 0.0), if i == 7.0 { 1e30 } else { 1e-3 }),
            |i| cube(Point3::origin(), 1.0 + i),
        ];
        for family in families {
            let leaves = (0..20_000).map(f64::from).map(family);
            let mut grown = Bvh::new();
            leaves.clone().for_each(|bounds| _ = grown.insert(bounds));
            assert!(depth(&leaves.collect(), 0) <= crate::build::depth_budget(20_000) as usize);
            assert!(depth(&grown, 0) <= depth_limit(20_000) && grown.nodes.len() < 40_000);
        }
    }

    #[test]
    fn the_tree_stays_good_while_everything_drifts() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut random = || Vector3::from_fn(|_, _| rng.f64() - 0.5);
        let paths: Vec<_> = (0..500).map(|_| (random() * 100.0, random() * 0.02)).collect();
        let at = |step: i32| {
            paths.iter().map(move |(phase, speed)| {
                cube((phase + speed * f64::from(step)).map(|x| 10.0 * x.sin()).into(), 0.4)
            })
        };
        let (mut together, mut singly): (Bvh<f64>, Bvh<f64>) = (at(0).collect(), at(0).collect());
        for step in 1..=3_000 {
            let changes = (0..).map(LeafId).zip(at(step));
            together.update_many(changes.clone()).unwrap();
            changes.for_each(|(id, bounds)| singly.update(id, bounds).unwrap());
            if step % 100 == 0 {
                let fresh = cost(&at(step).collect());
                assert!(cost(&together) < 1.5 * fresh && cost(&singly) < 1.5 * fresh, "step {step}");
            }
        }
    }
}
