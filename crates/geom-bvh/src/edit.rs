//! Inserting, removing and moving leaves.

use crate::node::{Entry, LEAF, NO_SLOT, extent_sum};
use crate::tree::{ASIDE, FREE, room_for_places};
use crate::{Bvh, LeafId};
use alloc::vec::Vec;
use geom_core::internal::{check, lesser};
use geom_core::{Bounds, Error, Real};

/// When more than one leaf in this many changes, a pass over the whole tree is cheaper than single edits.
const FEW: usize = 32;
/// Of children that a new leaf would grow equally, this share of their size makes the smaller win.
const SIZE_PREFERENCE: f64 = 1e-3;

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
        self.tree.cancel_renewal();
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
        self.keep_up(id);
        id
    }

    /// Adds many leaves, with one build if that is cheaper. `on_insert` gets their ids, in order.
    pub fn insert_many(
        &mut self,
        leaves: impl IntoIterator<Item = Bounds<T>>,
        mut on_insert: impl FnMut(LeafId),
    ) {
        let mut leaves: Vec<_> = leaves.into_iter().map(|bounds| (LeafId(0), bounds)).collect();
        self.make_places(leaves.len());
        for (id, _) in &mut leaves {
            *id = self.allocate();
            on_insert(*id);
        }
        self.attach_many(leaves);
    }

    /// [`insert_many`](Self::insert_many) for a caller that hands out the ids itself. They are not in use.
    #[doc(hidden)]
    pub fn put_many(&mut self, leaves: Vec<(LeafId, Bounds<T>)>) {
        self.make_places(leaves.len());
        leaves.iter().for_each(|(id, _)| self.claim(*id));
        self.attach_many(leaves);
    }

    /// The same for one leaf.
    #[doc(hidden)]
    pub fn put(&mut self, id: LeafId, bounds: Bounds<T>) {
        self.claim(id);
        self.attach(id, bounds);
        self.keep_up(id);
    }

    fn make_places(&mut self, count: usize) {
        if !self.are_few(count) {
            self.places.reserve(room_for_places(self.places.len() + count) - self.places.len());
        }
    }

    fn are_few(&self, count: usize) -> bool {
        count * FEW <= self.len()
    }

    fn attach_many(&mut self, mut leaves: Vec<(LeafId, Bounds<T>)>) {
        if self.are_few(leaves.len()) {
            for (id, bounds) in leaves {
                self.attach(id, bounds);
                self.keep_up(id);
            }
            return;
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
        self.keep_up(id);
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
            _ => {
                self.detach(id);
                self.attach(id, bounds);
                self.keep_low();
            }
        }
    }

    fn relocate(&mut self, id: LeafId, bounds: Bounds<T>) {
        let slot = self.places[id.index()] as usize;
        let around = (slot != ASIDE as usize).then(|| self.nodes[slot / 4].union());
        if is_in_tree(&bounds) && around.is_some_and(|around| around.union(&bounds) == around) {
            self.nodes[slot / 4].set_bounds(slot, &bounds);
            self.refit_above(slot / 4);
            self.step_renewal(id);
        } else {
            self.detach(id);
            self.attach(id, bounds);
            self.keep_up(id);
        }
    }

    pub(crate) fn detach(&mut self, id: LeafId) {
        let slot = core::mem::replace(&mut self.places[id.index()], ASIDE);
        if slot == ASIDE {
            return self.aside.retain(|(own, _)| *own != id);
        }
        let mut index = slot as usize / 4;
        let node = &mut self.nodes[index];
        node.clear(slot as usize % 4);
        if node.used.is_power_of_two() && node.parent != NO_SLOT {
            let (only, above) = (node.entry(node.used.trailing_zeros() as usize), node.parent as usize);
            self.give_back(index);
            self.link(above, &only);
            index = above / 4;
        }
        self.refit_above(index);
    }

    /// Goes down by least growth to a free lane, or to a leaf to pair up with.
    pub(crate) fn attach(&mut self, id: LeafId, bounds: Bounds<T>) {
        if !is_in_tree(&bounds) {
            return self.aside.push((id, bounds));
        }
        let mut index = 0;
        let lane = loop {
            let node = &self.nodes[index];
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
            let old = node.entry(lane);
            if old.child & LEAF != 0 {
                let pair = self.take_spare();
                self.link(4 * pair, &old);
                self.nodes[pair].fresh_extent_sum = extent_sum(&old.bounds.union(&bounds));
                self.link(4 * index + lane, &Entry { child: pair as u32, ..old });
            }
            index = self.nodes[index].children[lane] as usize;
        };
        self.link(4 * index + lane, &Entry::leaf(id.0, bounds));
        self.refit_above(index);
    }
}

#[inline(always)]
fn is_in_tree<T: Real>(bounds: &Bounds<T>) -> bool {
    bounds.is_finite() & !bounds.is_empty()
}
