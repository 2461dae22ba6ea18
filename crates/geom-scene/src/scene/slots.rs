//! Where a scene keeps its shapes, and how they are named.

use super::filter::Filter;
use alloc::vec::Vec;
use core::iter::{Enumerate, Flatten, FusedIterator};
use core::ops::{Index, IndexMut};
use core::slice;
use geom_bvh::LeafId;

/// Names a shape in the [`Scene`](crate::Scene) that issued it. Once the shape is removed, it names nothing.
///
/// An id does not know its scene. Given to another, it names whichever shape has the same id there, if any,
/// and that is not an error. If you have several scenes, keep track of which issued each id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId {
    pub(super) index: u32,
    pub(super) generation: u32,
}

impl ShapeId {
    /// A small number to index your own lists by. A removed shape's index is given to a later one.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The id as one number, to keep in a physics engine's user data or to send. The same edits give the same numbers.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The inverse of [`to_bits`](Self::to_bits). A number that no scene has issued names nothing.
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }

    #[inline]
    pub(super) fn leaf(self) -> LeafId {
        LeafId::from_index(self.index())
    }
}

/// The shape is in the middle, so that reading the two ends fetches it.
#[derive(Debug, Clone)]
#[repr(C)]
pub(super) struct Slot<S> {
    pub filter: Filter,
    pub shape: Option<S>,
    pub generation: u32,
}

impl<S> Slot<S> {
    /// The shape and its id, if the slot is at this index and is not empty.
    #[inline(always)]
    pub fn entry(&self, index: usize) -> Option<(ShapeId, &S)> {
        Some((ShapeId { index: index as u32, generation: self.generation }, self.shape.as_ref()?))
    }
}

/// The slots in one block.
const BLOCK: usize = 1024;

/// A list that grows by blocks, so that no edit has to move all the shapes.
#[derive(Debug, Clone)]
pub(super) struct Slots<S> {
    /// All but the last are full.
    blocks: Vec<Vec<Slot<S>>>,
}

impl<S> Slots<S> {
    pub fn new() -> Self {
        Self { blocks: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |last| (self.blocks.len() - 1) * BLOCK + last.len())
    }

    pub fn push(&mut self, slot: Slot<S>) {
        match self.blocks.last_mut() {
            Some(last) if last.len() < BLOCK => last.push(slot),
            last => {
                // A small scene does not pay for a whole block.
                let mut block = Vec::with_capacity(if last.is_some() { BLOCK } else { 0 });
                block.push(slot);
                self.blocks.push(block);
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&Slot<S>> {
        self.blocks.get(index / BLOCK)?.get(index % BLOCK)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Slot<S>> {
        self.blocks.get_mut(index / BLOCK)?.get_mut(index % BLOCK)
    }

    pub fn iter(&self) -> Flatten<slice::Iter<'_, Vec<Slot<S>>>> {
        self.blocks.iter().flatten()
    }

    pub fn into_iter(self) -> impl Iterator<Item = Slot<S>> {
        self.blocks.into_iter().flatten()
    }
}

impl<S> Index<usize> for Slots<S> {
    type Output = Slot<S>;

    #[inline(always)]
    fn index(&self, index: usize) -> &Slot<S> {
        &self.blocks[index / BLOCK][index % BLOCK]
    }
}

impl<S> IndexMut<usize> for Slots<S> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut Slot<S> {
        &mut self.blocks[index / BLOCK][index % BLOCK]
    }
}

/// Every shape of a [`Scene`](crate::Scene) with its id, in the order of the ids. `for (id, shape) in &scene` makes one.
#[derive(Debug, Clone)]
pub struct SceneIter<'a, S>(pub(super) Enumerate<Flatten<slice::Iter<'a, Vec<Slot<S>>>>>);

impl<'a, S> Iterator for SceneIter<'a, S> {
    type Item = (ShapeId, &'a S);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.find_map(|(index, slot)| slot.entry(index))
    }
}

impl<S> FusedIterator for SceneIter<'_, S> {}
