use crate::node::{LEAF, NO_SLOT, Node};
use crate::renewal_stage::{OpenNode, Stage};
use alloc::{boxed::Box, vec, vec::Vec};
use geom_core::{Bounds, Real};

/// The place of a leaf that has been removed.
pub(crate) const FREE: u32 = u32::MAX;
/// The place of a leaf whose bounds are empty or infinite. It is kept in a list beside the tree.
pub(crate) const ASIDE: u32 = u32::MAX - 1;

/// Names a leaf of a [`Bvh`]. A removed leaf's id is given to a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LeafId(pub(crate) u32);

impl LeafId {
    /// The id with this [`index`](Self::index).
    #[inline(always)]
    pub fn from_index(index: usize) -> Self {
        Self(u32::try_from(index).unwrap_or(u32::MAX))
    }

    /// A small number to index your own lists by. For a tree that was collected, the leaf's position.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) fn of(child: u32) -> Self {
        Self(child & !LEAF)
    }
}

/// A tree of up to 2³⁰ bounds, which may be empty or infinite. It rebuilds itself as edits wear it, a little in each.
///
/// Each traversal calls a visitor, which can end it early by returning `Break`.
///
/// ```
/// use core::ops::ControlFlow;
/// use geom_engine::Bvh;
/// use geom_engine::prelude::*;
///
/// let cube = |x: f32| Bounds::new(Point3::new(x, 0.0, 0.0), Point3::new(x + 1.0, 1.0, 1.0));
/// let tree: Bvh<f32> = [0.0, 5.0, 6.0].into_iter().map(cube).collect();
/// let first = tree.self_pairs(0.0, |a, b| ControlFlow::Break([a.index(), b.index()]));
/// assert_eq!(first, ControlFlow::Break([1, 2]));
/// ```
#[derive(Debug)]
pub struct Bvh<T: Real> {
    /// The first is the root, which always exists.
    pub(crate) nodes: Vec<Node<T>>,
    /// For each id, the slot of its leaf, [`FREE`] or [`ASIDE`].
    pub(crate) places: Vec<u32>,
    pub(crate) aside: Vec<(LeafId, Bounds<T>)>,
    pub(crate) free: Vec<LeafId>,
    pub(crate) len: usize,
    /// How many leaves have been put in or taken out one by one since the last build.
    pub(crate) edits: usize,
    /// The first of the nodes that are not in use, or [`NO_SLOT`].
    pub(crate) spare: u32,
    /// Whether each node comes after its parent, as a build leaves them. A refit is then one backward sweep.
    pub(crate) is_in_order: bool,
    pub(crate) renewal: Option<Box<Renewal<T>>>,
}

/// Room for the nodes of a fresh tree, and for those that insertions add until it is next renewed. So no edit has to move
/// it in memory. Pages that are not written to take none.
pub(crate) fn room_for_nodes(leaves: usize) -> usize {
    leaves + leaves / 2
}

/// The same for its places.
pub(crate) fn room_for_places(places: usize) -> usize {
    3 * places
}

impl<T: Real> Clone for Bvh<T> {
    fn clone(&self) -> Self {
        fn with_its_room<E: Clone>(list: &Vec<E>) -> Vec<E> {
            let mut copy = Vec::with_capacity(list.capacity());
            copy.extend_from_slice(list);
            copy
        }
        Self {
            nodes: with_its_room(&self.nodes),
            places: with_its_room(&self.places),
            aside: self.aside.clone(),
            free: self.free.clone(),
            renewal: self.renewal.clone(),
            ..*self
        }
    }
}

/// A second tree that is being built, to take the place of the first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Renewal<T: Real> {
    pub stage: Stage<T>,
    /// Only its nodes and places count.
    pub tree: Bvh<T>,
    pub leaves: Vec<(LeafId, Bounds<T>)>,
    /// The nodes that are being built, from the root down.
    pub open: Vec<OpenNode<T>>,
    pub edited: Vec<LeafId>,
}

impl<T: Real> Bvh<T> {
    /// An empty tree. To build one from many bounds, `collect` them.
    pub fn new() -> Self {
        Self {
            nodes: vec![Node::new(NO_SLOT)],
            places: Vec::new(),
            aside: Vec::new(),
            free: Vec::new(),
            len: 0,
            edits: 0,
            spare: NO_SLOT,
            is_in_order: true,
            renewal: None,
        }
    }

    /// The number of leaves.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no leaves.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bounds of one leaf, if it exists.
    #[inline]
    pub fn get(&self, id: LeafId) -> Option<Bounds<T>> {
        match *self.places.get(id.index())? {
            FREE => None,
            ASIDE => self.aside.iter().find(|(own, _)| *own == id).map(|(_, bounds)| *bounds),
            slot => Some(self.nodes[slot as usize / 4].bounds(slot as usize)),
        }
    }

    /// The bounds of all the leaves.
    pub fn bounds(&self) -> Bounds<T> {
        self.aside.iter().fold(self.nodes[0].union(), |all, (_, bounds)| all.union(bounds))
    }
}

impl<T: Real> Default for Bvh<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real> FromIterator<Bounds<T>> for Bvh<T> {
    fn from_iter<I: IntoIterator<Item = Bounds<T>>>(leaves: I) -> Self {
        let mut tree = Self::new();
        tree.insert_many(leaves, |_| {});
        tree
    }
}
