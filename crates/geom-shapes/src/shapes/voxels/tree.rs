//! A sparse set of places, as a tree with 64 children to a node. A leaf, a *brick*, is one word.
//!
//! Nodes are shared, and an edit copies only those over its brick. The same set always has the same tree.

use super::mask::{Place, PlaceRange, SHIFT, between, bit_of, position_of, range_of, rank};
use alloc::sync::Arc;
use core::array::from_fn;
use geom_core::internal::digest;
use geom_core::internal::simd::set_bits;

#[derive(Clone, Default, PartialEq)]
pub struct PlaceTree {
    root: Option<Node>,
    /// That of the root, which is the smallest node that holds all places. Zero with no root.
    shift: u32,
    /// A sum over the bricks, so that an edit can mend it.
    pub digest: u64,
}

/// It is never empty.
#[derive(Clone, PartialEq)]
struct Node {
    mask: u64,
    count: u64,
    range: PlaceRange,
    /// One for each bit of the mask.
    children: Children,
}

#[derive(Clone, PartialEq)]
enum Children {
    Bricks(Arc<[u64]>),
    Nodes(Arc<[Node]>),
}

/// Up to 64 places, in the cube of 4 that starts at `base`.
#[derive(Clone, Copy)]
pub struct Brick {
    pub base: Place,
    pub mask: u64,
}

impl Brick {
    /// The one that has only this place.
    #[inline]
    pub fn of(place: Place) -> Self {
        Self { base: aligned(place, SHIFT), mask: 1 << bit_of(place, 0) }
    }

    pub fn places(self) -> impl Iterator<Item = Place> {
        set_bits(self.mask).map(move |bit| offset(self.base, position_of(bit), 0))
    }

    #[inline(always)]
    fn range(self) -> PlaceRange {
        range_of(self.mask).map(|end| offset(self.base, end, 0))
    }

    fn digest(self) -> u64 {
        if self.mask == 0 {
            0
        } else {
            digest(self.base.into_iter().map(u64::from).fold(0, digest), self.mask)
        }
    }
}

/// A node or a brick, where it is.
#[derive(Clone, Copy)]
pub struct Cube<'a> {
    pub base: Place,
    /// Its children have sides of 2 to this power. Those of a brick are single places.
    pub shift: u32,
    /// The children that are not empty.
    pub mask: u64,
    node: Option<&'a Node>,
}

impl<'a> Cube<'a> {
    #[inline(always)]
    pub fn is_brick(&self) -> bool {
        self.node.is_none()
    }

    pub fn is_full(&self) -> bool {
        self.node
            .map_or(self.mask == u64::MAX, |node| u128::from(node.count) == 1 << (3 * (self.shift + SHIFT)))
    }

    /// The smallest box around its places.
    #[inline(always)]
    pub fn range(&self) -> PlaceRange {
        self.node.map_or_else(|| Brick { base: self.base, mask: self.mask }.range(), |node| node.range)
    }

    /// The first place of a child, which may be empty.
    #[inline(always)]
    pub fn base_of(&self, bit: usize) -> Place {
        offset(self.base, position_of(bit), self.shift)
    }

    /// A child that is not empty. `None` if this is a brick.
    #[inline(always)]
    pub fn child(&self, bit: usize) -> Option<Self> {
        let (base, index) = (self.base_of(bit), rank(self.mask, bit));
        Some(match &self.node?.children {
            Children::Bricks(bricks) => Self { base, shift: 0, mask: bricks[index], node: None },
            Children::Nodes(nodes) => {
                Self { base, shift: self.shift - SHIFT, mask: nodes[index].mask, node: Some(&nodes[index]) }
            }
        })
    }

    /// The children, empty or not, that reach into a box.
    #[inline(always)]
    pub fn slots_in(&self, [first, last]: &PlaceRange) -> u64 {
        let position =
            |place: &Place, axis: usize| (place[axis] as i32 - self.base[axis] as i32) >> self.shift;
        let on = |axis: usize| between(axis, position(first, axis), position(last, axis));
        on(0) & on(1) & on(2)
    }

    /// Visits the bricks that reach into a box, each with only its places in that.
    pub fn bricks_in(&self, range: &PlaceRange, visit: &mut impl FnMut(Brick)) {
        let mask = self.mask & self.slots_in(range);
        if self.is_brick() {
            return visit(Brick { base: self.base, mask });
        }
        for child in set_bits(mask).filter_map(|bit| self.child(bit)) {
            // Most are bricks, which need no call.
            if child.is_brick() {
                visit(Brick { base: child.base, mask: child.mask & child.slots_in(range) });
            } else {
                child.bricks_in(range, visit);
            }
        }
    }
}

impl PlaceTree {
    #[inline(always)]
    pub fn root(&self) -> Option<Cube<'_>> {
        let node = self.root.as_ref()?;
        Some(Cube {
            base: aligned(node.range[0], self.shift + SHIFT),
            shift: self.shift,
            mask: node.mask,
            node: Some(node),
        })
    }

    pub fn len(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.count)
    }

    /// The mask of the brick that has room for a place.
    #[inline]
    fn mask_at(&self, place: Place) -> u64 {
        let Some(mut cube) = self.root().filter(|root| root.base == aligned(place, root.shift + SHIFT))
        else {
            return 0;
        };
        while !cube.is_brick() {
            let bit = bit_of(place, cube.shift);
            match (cube.mask >> bit & 1 == 1).then(|| cube.child(bit)).flatten() {
                Some(child) => cube = child,
                None => return 0,
            }
        }
        cube.mask
    }

    #[inline]
    pub fn contains(&self, place: Place) -> bool {
        self.mask_at(place) >> bit_of(place, 0) & 1 == 1
    }

    /// All that are not empty, depth first.
    pub fn bricks(&self) -> impl Iterator<Item = Brick> {
        let mut path: alloc::vec::Vec<_> =
            self.root().map(|root| (root, set_bits(root.mask))).into_iter().collect();
        core::iter::from_fn(move || {
            loop {
                let (cube, bits) = path.last_mut()?;
                match bits.next().and_then(|bit| cube.child(bit)) {
                    Some(child) if child.is_brick() => {
                        return Some(Brick { base: child.base, mask: child.mask });
                    }
                    Some(child) => path.push((child, set_bits(child.mask))),
                    None => drop(path.pop()),
                }
            }
        })
    }

    /// Adds the places of a brick, and says whether any is new.
    pub fn insert(&mut self, brick: Brick) -> bool {
        let old = Brick { mask: self.mask_at(brick.base), ..brick };
        let new = Brick { mask: brick.mask & !old.mask, ..brick };
        if new.mask == 0 {
            return false;
        }
        self.note(old, old.mask | new.mask);
        let Some(root) = &mut self.root else {
            (self.root, self.shift) = (Some(Node::of(new, SHIFT)), SHIFT);
            return true;
        };
        while aligned(root.range[0], self.shift + SHIFT) != aligned(new.base, self.shift + SHIFT) {
            self.shift += SHIFT;
            *root = root.clone().parent(self.shift);
        }
        root.insert(new, self.shift);
        true
    }

    /// Takes a place out, and says whether it was there.
    pub fn remove(&mut self, place: Place) -> bool {
        let gone = Brick::of(place);
        let old = Brick { mask: self.mask_at(place), ..gone };
        if old.mask & gone.mask == 0 {
            return false;
        }
        self.note(old, old.mask & !gone.mask);
        let Some(root) = self.root.as_mut().filter(|root| root.count > 1) else {
            *self = Self::default();
            return true;
        };
        root.remove(place, self.shift);
        while let Children::Nodes(nodes) = &root.children
            && let [only] = &nodes[..]
        {
            *root = only.clone();
            self.shift -= SHIFT;
        }
        true
    }

    fn note(&mut self, old: Brick, mask: u64) {
        self.digest = self.digest.wrapping_sub(old.digest()).wrapping_add(Brick { mask, ..old }.digest());
    }
}

impl Node {
    /// The node that has only this brick under it.
    fn of(brick: Brick, shift: u32) -> Self {
        let lowest = Self {
            mask: 1 << bit_of(brick.base, SHIFT),
            count: brick.mask.count_ones().into(),
            range: brick.range(),
            children: Children::Bricks([brick.mask].into()),
        };
        (2..=shift / SHIFT).fold(lowest, |child, level| child.parent(level * SHIFT))
    }

    fn parent(self, shift: u32) -> Self {
        let Self { count, range, .. } = self;
        Self { mask: 1 << bit_of(range[0], shift), count, range, children: Children::Nodes([self].into()) }
    }

    /// None of the brick's places is here yet.
    fn insert(&mut self, brick: Brick, shift: u32) {
        let bit = bit_of(brick.base, shift);
        let (index, is_there) = (rank(self.mask, bit), self.mask >> bit & 1 == 1);
        match &mut self.children {
            Children::Bricks(bricks) if is_there => Arc::make_mut(bricks)[index] |= brick.mask,
            Children::Nodes(nodes) if is_there => Arc::make_mut(nodes)[index].insert(brick, shift - SHIFT),
            Children::Bricks(bricks) => *bricks = with(bricks, index, brick.mask),
            Children::Nodes(nodes) => *nodes = with(nodes, index, Self::of(brick, shift - SHIFT)),
        }
        self.mask |= 1 << bit;
        self.count += u64::from(brick.mask.count_ones());
        self.range = union(self.range, brick.range());
    }

    /// The place is here, and is not the only one.
    fn remove(&mut self, place: Place, shift: u32) {
        let bit = bit_of(place, shift);
        let index = rank(self.mask, bit);
        let own = Brick::of(place).mask;
        let is_last = match &self.children {
            Children::Bricks(bricks) => bricks[index] == own,
            Children::Nodes(nodes) => nodes[index].count == 1,
        };
        match &mut self.children {
            Children::Bricks(bricks) if is_last => *bricks = without(bricks, index),
            Children::Nodes(nodes) if is_last => *nodes = without(nodes, index),
            Children::Bricks(bricks) => Arc::make_mut(bricks)[index] &= !own,
            Children::Nodes(nodes) => Arc::make_mut(nodes)[index].remove(place, shift - SHIFT),
        }
        self.mask &= !(u64::from(is_last) << bit);
        self.count -= 1;
        if (0..3).any(|axis| self.range.iter().any(|end| end[axis] == place[axis])) {
            let cube = Cube { base: aligned(place, shift + SHIFT), shift, mask: self.mask, node: Some(self) };
            let ranges = set_bits(self.mask).filter_map(|bit| cube.child(bit)).map(|child| child.range());
            self.range = ranges.reduce(union).unwrap_or(self.range);
        }
    }
}

#[inline(always)]
fn aligned(place: Place, shift: u32) -> Place {
    place.map(|position| position >> shift << shift)
}

#[inline(always)]
fn offset(base: Place, position: Place, shift: u32) -> Place {
    from_fn(|axis| base[axis] + (position[axis] << shift))
}

#[inline(always)]
fn union(a: PlaceRange, b: PlaceRange) -> PlaceRange {
    [from_fn(|axis| a[0][axis].min(b[0][axis])), from_fn(|axis| a[1][axis].max(b[1][axis]))]
}

fn with<E: Clone>(list: &[E], index: usize, new: E) -> Arc<[E]> {
    list[..index].iter().cloned().chain([new]).chain(list[index..].iter().cloned()).collect()
}

fn without<E: Clone>(list: &[E], index: usize) -> Arc<[E]> {
    list[..index].iter().chain(&list[index + 1..]).cloned().collect()
}
