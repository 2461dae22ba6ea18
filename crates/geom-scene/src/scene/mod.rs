mod best;
mod contacts;
mod filter;
mod near_pairs;
mod pairs;
mod queries;
mod rays;
mod slots;
mod stride;
mod sweeps;
mod trees;

pub use best::SceneHit;
pub use contacts::{ContactOptions, ContactPair, Contacts};
pub use filter::Filter;
pub use near_pairs::NearestPair;
pub use slots::{SceneIter, ShapeId};

use alloc::vec::Vec;
use geom_bvh::LeafId;
use geom_core::internal::check;
use geom_core::{Bounds, Error, Manifolds, Shape};
use slots::{Slot, Slots};
use trees::Trees;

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
    slots: Slots<S>,
    /// The slots that are empty. The last is filled first.
    free: Vec<LeafId>,
    trees: Trees<S::Scalar>,
    contacts: Contacts<S::Scalar>,
}

#[inline(always)]
fn live_slot<S>(slots: &mut Slots<S>, id: ShapeId) -> Result<&mut Slot<S>, Error> {
    let slot =
        slots.get_mut(id.index()).filter(|slot| slot.generation == id.generation && slot.shape.is_some());
    slot.ok_or(check::stale_id(id.index()))
}

impl<S: Shape> Scene<S> {
    /// An empty scene.
    pub fn new() -> Self {
        Self { slots: Slots::new(), free: Vec::new(), trees: Trees::default(), contacts: Contacts::new() }
    }

    /// The number of shapes.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the id names a shape.
    pub fn contains(&self, id: ShapeId) -> bool {
        self.get(id).is_some()
    }

    /// The bounds of all the shapes. Empty voxels count as a point, and a shape that an edit made NaN as where it was.
    pub fn bounds(&self) -> Bounds<S::Scalar> {
        self.trees.moving.bounds().union(&self.trees.fixed.bounds())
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
        self.contacts.note_edit(index);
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
        self.insert_many_with(shapes, Filter::ALL)
    }

    /// Adds many shapes that have one filter.
    ///
    /// # Errors
    /// As for [`insert_many`](Self::insert_many).
    pub fn insert_many_with(
        &mut self,
        shapes: impl IntoIterator<Item = S>,
        filter: Filter,
    ) -> Result<Vec<ShapeId>, Error> {
        // The shapes wait in slots, which an empty scene takes over, so that a large one is never held twice.
        let mut new = Slots::new();
        shapes.into_iter().for_each(|shape| new.push(Slot { generation: 0, filter, shape: Some(shape) }));
        let shapes = new.iter().filter_map(|slot| slot.shape.as_ref());
        shapes
            .enumerate()
            .try_for_each(|(index, shape)| check::member(check::element("shapes", index), shape).map(drop))?;
        let ids: Vec<ShapeId> = if self.slots.len() == 0 {
            self.slots = new;
            (0..self.slots.len() as u32).map(|index| ShapeId { index, generation: 0 }).collect()
        } else {
            new.into_iter().map(|slot| self.occupy(slot.shape, filter)).collect()
        };
        let leaves = ids
            .iter()
            .filter_map(|&id| Some((id.leaf(), check::member("shape", self.get(id)?).ok()?)))
            .collect();
        self.trees.of(&filter).put_many(leaves);
        Ok(ids)
    }

    /// Puts `shape` in the place of another, which it returns. The id and the filter stay.
    ///
    /// # Errors
    /// If the id is stale or the shape is not finite. The scene is then unchanged.
    pub fn replace(&mut self, id: ShapeId, shape: S) -> Result<S, Error> {
        let slot = live_slot(&mut self.slots, id)?;
        self.trees.of(&slot.filter).update(id.leaf(), check::member("shape", &shape)?)?;
        self.contacts.note_edit(id.index());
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
        self.contacts.note_edit(id.index());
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
                    self.contacts.note_edit(id.index());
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
        self.contacts.note_edit(id.index());
        self.free.push(id.leaf());
        slot.generation = slot.generation.wrapping_add(1);
        slot.shape.take().ok_or(check::stale_id(id.index()))
    }

    /// Takes every shape out. Their ids become stale, as if each had been removed.
    pub fn clear(&mut self) {
        self.trees = Trees::default();
        self.free.clear();
        for index in (0..self.slots.len()).rev() {
            let slot = &mut self.slots[index];
            slot.generation = slot.generation.wrapping_add(slot.shape.take().is_some().into());
            self.contacts.note_edit(index);
            self.free.push(LeafId::from_index(index));
        }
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
        self.contacts.note_edit(id.index());
        if old.is_static != filter.is_static {
            let bounds = self.trees.of(&old).take(id.leaf())?;
            self.trees.of(&filter).put(id.leaf(), bounds);
        }
        Ok(())
    }

    /// Every shape with its id, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (ShapeId, &S)> {
        self.into_iter()
    }

    /// A predicate for any query that takes one. It accepts the shapes that one with this filter would pair with.
    ///
    /// ```
    /// use geom_engine::prelude::*;
    ///
    /// let (glass, stone) = (0b01, 0b10);
    /// let pane = |z: f64| Aabb::new(Point3::new(-1.0, -1.0, z), Point3::new(1.0, 1.0, z + 0.1));
    /// let mut scene = Scene::new();
    /// scene.insert_with(pane(1.0)?, Filter::STATIC.in_groups(glass))?;
    /// let wall = scene.insert_with(pane(2.0)?, Filter::STATIC.in_groups(stone))?;
    ///
    /// let sight = Ray::new(Point3::origin(), Vector3::z())?;
    /// let opaque = scene.allowed_by(Filter::ALL.meeting(!glass));
    /// assert_eq!(scene.ray_cast_where(&sight, f64::INFINITY, opaque).unwrap().id, wall);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn allowed_by(&self, filter: Filter) -> impl Fn(ShapeId) -> bool + Copy {
        move |id| self.filter(id).is_some_and(|own| own.allows(&filter))
    }

    /// Brings the [`contacts`](Self::contacts) up to date with the shapes, and returns them.
    ///
    /// Each pair has a cache, and one that has not moved is not looked at. With the `parallel` feature the pairs are shared
    /// among threads, with the same result.
    pub fn update_contacts(&mut self, options: ContactOptions<S::Scalar>) -> &Contacts<S::Scalar>
    where
        S: Manifolds,
    {
        self.update_contacts_where(options, |_, _| true)
    }

    /// The same among the pairs that `keep` accepts. It gets the lesser id first, and may change its mind between updates.
    pub fn update_contacts_where(
        &mut self,
        options: ContactOptions<S::Scalar>,
        keep: impl Fn(ShapeId, ShapeId) -> bool + Sync,
    ) -> &Contacts<S::Scalar>
    where
        S: Manifolds,
    {
        self.contacts.update(&self.slots, options, keep);
        &self.contacts
    }

    /// The contacts as the last [`update_contacts`](Self::update_contacts) left them.
    pub fn contacts(&self) -> &Contacts<S::Scalar> {
        &self.contacts
    }

    #[inline(always)]
    fn entry(&self, leaf: LeafId) -> Option<(ShapeId, &S)> {
        self.slots[leaf.index()].entry(leaf.index())
    }

    #[inline]
    fn kept(&self, leaf: LeafId, keep: &mut impl FnMut(ShapeId) -> bool) -> Option<(ShapeId, &S)> {
        self.entry(leaf).filter(|(id, _)| keep(*id))
    }
}

impl<'a, S: Shape> IntoIterator for &'a Scene<S> {
    type Item = (ShapeId, &'a S);
    type IntoIter = SceneIter<'a, S>;

    fn into_iter(self) -> SceneIter<'a, S> {
        SceneIter(self.slots.iter().enumerate())
    }
}

impl<S: Shape> Default for Scene<S> {
    fn default() -> Self {
        Self::new()
    }
}
