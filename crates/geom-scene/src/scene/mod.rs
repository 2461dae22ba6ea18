mod filter;
mod pairs;
mod queries;
mod trees;

pub use filter::Filter;
pub use queries::SceneHit;

use alloc::vec::Vec;
use geom_bvh::LeafId;
use geom_core::internal::check;
use geom_core::{Error, Shape};
use trees::Trees;

/// Names a shape in the [`Scene`] that issued it. Once the shape is removed, it names nothing.
///
/// An id does not know its scene. Given to another, it names whichever shape has the same id there, if any,
/// and that is not an error. If you have several scenes, keep track of which issued each id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId {
    index: u32,
    generation: u32,
}

impl ShapeId {
    /// A small number to index your own lists by. A removed shape's index is given to a later one.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    #[inline]
    fn leaf(self) -> LeafId {
        LeafId::from_index(self.index())
    }
}

/// The shape is in the middle, so that reading the two ends fetches it.
#[derive(Debug, Clone)]
#[repr(C)]
struct Slot<S> {
    filter: Filter,
    shape: Option<S>,
    generation: u32,
}

/// Shapes of one type, which can be `AnyShape` or your own, with trees that are always up to date.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let mut scene: Scene<AnyShape<f32>> = Scene::new();
/// let ground = scene.insert_with(HalfSpace::new(Point3::origin(), Vector3::y())?.into(), Filter::STATIC)?;
/// let ball = Sphere::new(Point3::new(0.0, 3.0, 0.0), 1.0)?;
/// let id = scene.insert(ball.into())?;
/// assert!(scene.intersecting_pairs().is_empty());
/// scene.replace(id, ball.translated(&Vector3::new(0.0, -2.0, 0.0)).into())?;
/// assert_eq!(scene.intersecting_pairs(), [(ground, id)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Scene<S: Shape> {
    /// A slot has the index of its leaf.
    slots: Vec<Slot<S>>,
    /// The slots that are empty. The last is filled first.
    free: Vec<LeafId>,
    trees: Trees<S::Scalar>,
}

#[inline(always)]
fn live_slot<S>(slots: &mut [Slot<S>], id: ShapeId) -> Result<&mut Slot<S>, Error> {
    let slot =
        slots.get_mut(id.index()).filter(|slot| slot.generation == id.generation && slot.shape.is_some());
    slot.ok_or(check::stale_id(id.index()))
}

impl<S: Shape> Scene<S> {
    /// An empty scene.
    pub fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), trees: Trees::default() }
    }

    /// The number of shapes.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a shape that pairs with everything.
    ///
    /// # Errors
    /// If the shape is not finite: it was moved by a NaN or an infinity. Unbounded shapes are fine.
    pub fn insert(&mut self, shape: S) -> Result<ShapeId, Error> {
        self.insert_with(shape, Filter::ALL)
    }

    /// Adds a shape with a filter.
    ///
    /// # Errors
    /// As for [`insert`](Self::insert).
    pub fn insert_with(&mut self, shape: S, filter: Filter) -> Result<ShapeId, Error> {
        let bounds = check::member("shape", &shape)?;
        let id = self.occupy(Some(shape), filter);
        self.trees.of(&filter).put(id.leaf(), bounds);
        Ok(id)
    }

    fn occupy(&mut self, shape: Option<S>, filter: Filter) -> ShapeId {
        let index = self.free.pop().map_or(self.slots.len(), LeafId::index);
        if index == self.slots.len() {
            self.slots.push(Slot { generation: 0, filter, shape: None });
        }
        let slot = &mut self.slots[index];
        slot.shape = shape;
        slot.filter = filter;
        ShapeId { index: index as u32, generation: slot.generation }
    }

    /// Adds many shapes with one build of the tree, and returns their ids in order.
    ///
    /// # Errors
    /// If a shape is not finite. None is then added.
    pub fn insert_many(&mut self, shapes: impl IntoIterator<Item = S>) -> Result<Vec<ShapeId>, Error> {
        // The shapes wait in slots, which an empty scene takes over, so that a large one is never held twice.
        let new: Vec<_> = shapes
            .into_iter()
            .map(|shape| Slot { generation: 0, filter: Filter::ALL, shape: Some(shape) })
            .collect();
        let shapes = new.iter().filter_map(|slot| slot.shape.as_ref());
        shapes
            .enumerate()
            .try_for_each(|(index, shape)| check::member(check::element("shapes", index), shape).map(drop))?;
        let ids: Vec<ShapeId> = if self.slots.is_empty() {
            self.slots = new;
            (0..self.slots.len() as u32).map(|index| ShapeId { index, generation: 0 }).collect()
        } else {
            new.into_iter().map(|slot| self.occupy(slot.shape, Filter::ALL)).collect()
        };
        let leaves = ids
            .iter()
            .filter_map(|&id| Some((id.leaf(), check::member("shape", self.get(id)?).ok()?)))
            .collect();
        self.trees.moving.put_many(leaves);
        Ok(ids)
    }

    /// Puts `shape` in the place of another, which it returns. The id and the filter stay.
    ///
    /// # Errors
    /// If the id is stale or the shape is not finite. The scene is then unchanged.
    pub fn replace(&mut self, id: ShapeId, shape: S) -> Result<S, Error> {
        let slot = live_slot(&mut self.slots, id)?;
        self.trees.of(&slot.filter).update(id.leaf(), check::member("shape", &shape)?)?;
        slot.shape.replace(shape).ok_or(check::stale_id(id.index()))
    }

    /// Changes a shape in place, as for a height field or voxels, and returns what `change` does.
    ///
    /// A shape that becomes the empty set stays in the scene, and meets nothing. Voxels with no cells, and a height field
    /// that is all holes, may be inserted too.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn edit<R>(&mut self, id: ShapeId, change: impl FnOnce(&mut S) -> R) -> Result<R, Error> {
        let slot = live_slot(&mut self.slots, id)?;
        let shape = slot.shape.as_mut().ok_or(check::stale_id(id.index()))?;
        let result = change(shape);
        if let Ok(bounds) = check::member("shape", shape) {
            self.trees.of(&slot.filter).update(id.leaf(), bounds)?;
        }
        Ok(result)
    }

    /// Replaces many shapes, with one refit of the tree.
    ///
    /// # Errors
    /// The first stale id or non-finite shape. Each such entry is left as it was, and all others are replaced.
    pub fn replace_many(&mut self, changes: impl IntoIterator<Item = (ShapeId, S)>) -> Result<(), Error> {
        let mut outcome = Ok(());
        let mut updaters = [self.trees.moving.updater(), self.trees.fixed.updater()];
        for (position, (id, shape)) in changes.into_iter().enumerate() {
            match (live_slot(&mut self.slots, id), check::member(check::element("changes", position), &shape))
            {
                (Ok(slot), Ok(bounds)) => {
                    updaters[usize::from(slot.filter.is_static)].push(id.leaf(), &bounds);
                    slot.shape = Some(shape);
                }
                (Err(error), _) | (_, Err(error)) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }

    /// Takes a shape out.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn remove(&mut self, id: ShapeId) -> Result<S, Error> {
        let slot = live_slot(&mut self.slots, id)?;
        self.trees.of(&slot.filter).take(id.leaf())?;
        self.free.push(id.leaf());
        slot.generation = slot.generation.wrapping_add(1);
        slot.shape.take().ok_or(check::stale_id(id.index()))
    }

    /// The shape, unless the id is stale.
    #[inline]
    pub fn get(&self, id: ShapeId) -> Option<&S> {
        self.slots.get(id.index()).filter(|slot| slot.generation == id.generation)?.shape.as_ref()
    }

    /// The shape's filter, unless the id is stale.
    pub fn filter(&self, id: ShapeId) -> Option<Filter> {
        self.get(id).map(|_| self.slots[id.index()].filter)
    }

    /// Changes a shape's filter.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_filter(&mut self, id: ShapeId, filter: Filter) -> Result<(), Error> {
        let old = core::mem::replace(&mut live_slot(&mut self.slots, id)?.filter, filter);
        if old.is_static != filter.is_static {
            let bounds = self.trees.of(&old).take(id.leaf())?;
            self.trees.of(&filter).put(id.leaf(), bounds);
        }
        Ok(())
    }

    /// Every shape with its id, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (ShapeId, &S)> {
        (0..self.slots.len()).filter_map(|index| self.entry(LeafId::from_index(index)))
    }

    #[inline(always)]
    fn entry(&self, leaf: LeafId) -> Option<(ShapeId, &S)> {
        let slot = &self.slots[leaf.index()];
        Some((ShapeId { index: leaf.index() as u32, generation: slot.generation }, slot.shape.as_ref()?))
    }
}

impl<S: Shape> Default for Scene<S> {
    fn default() -> Self {
        Self::new()
    }
}
