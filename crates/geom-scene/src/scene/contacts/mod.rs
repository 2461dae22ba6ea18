//! The contacts of a whole scene, kept from step to step.

mod members;
mod watch;

use super::slots::{ShapeId, Slots};
use alloc::vec::Vec;
use geom_bvh::threads;
use geom_core::internal::greater;
use geom_core::{Manifold, Manifolds, Real};
use members::{Members, Reading};
use watch::Watch;

/// The pairs in one thread's share.
const SHARE: usize = 512;
/// A pair takes about as long as this many leaves of a tree do.
const WORK_OF_A_PAIR: usize = 4;

/// What [`Scene::update_contacts`](crate::Scene::update_contacts) looks for. Start from `default()`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct ContactOptions<T: Real> {
    /// Two shapes are in contact while they are at most this far apart. A negative or NaN margin counts as zero.
    pub margin: T,
    /// A pair keeps its manifolds as they are until its two shapes have moved by this much together, so their points and
    /// depths can be that far out of date. Which pairs are in contact does not depend on it. It is zero by default, and
    /// counts only up to the margin.
    pub tolerance: T,
}

impl<T: Real> ContactOptions<T> {
    /// These options with another margin.
    #[must_use]
    pub fn with_margin(self, margin: T) -> Self {
        Self { margin, ..self }
    }

    /// These options with another tolerance.
    #[must_use]
    pub fn with_tolerance(self, tolerance: T) -> Self {
        Self { tolerance, ..self }
    }
}

/// Two shapes that are in contact.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ContactPair<'a, T: Real> {
    /// The lesser id, which is `a` in the manifolds.
    pub a: ShapeId,
    /// The greater.
    pub b: ShapeId,
    /// There is at least one.
    pub manifolds: &'a [Manifold<T>],
}

/// The pairs of a [`Scene`](crate::Scene) that are in contact, and what changed in the last update. Each list is sorted,
/// and has the lesser id of a pair first.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let mut scene: Scene<AnyShape<f32>> = Scene::new();
/// let ground = scene.insert_with(HalfSpace::new(Point3::origin(), Vector3::y())?.into(), Filter::STATIC)?;
/// let block = Aabb::new(Point3::origin(), Point3::new(1.0, 1.0, 1.0))?;
/// let id = scene.insert(block.into())?;
/// let options = ContactOptions::default().with_margin(0.02);
///
/// assert_eq!(scene.update_contacts(options).began(), [(ground, id)]);
/// for pair in scene.contacts().iter() {
///     assert_eq!((pair.manifolds[0].normal, pair.manifolds[0].points().len()), (Vector3::y(), 4));
/// }
/// scene.replace(id, block.translated(&Vector3::y()).into())?;
/// assert_eq!(scene.update_contacts(options).ended(), [(ground, id)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Contacts<T: Real> {
    /// Those of the last update, if it came to its end.
    options: Option<ContactOptions<T>>,
    members: Members<T>,
    /// Every pair whose loose bounds meet and whose filters allow it, in order.
    watches: Vec<Watch<T>>,
    events: Events,
    len: usize,
}

#[derive(Debug, Clone, Default)]
struct Events {
    began: Vec<(ShapeId, ShapeId)>,
    ended: Vec<(ShapeId, ShapeId)>,
}

impl<T: Real> Contacts<T> {
    /// The number of pairs in contact.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Every pair in contact.
    pub fn iter(&self) -> impl Iterator<Item = ContactPair<'_, T>> {
        self.watches.iter().filter_map(as_pair)
    }

    /// The contact of two shapes, which may be given in either order.
    pub fn get(&self, a: ShapeId, b: ShapeId) -> Option<ContactPair<'_, T>> {
        let place = self.watches.binary_search_by_key(&(a.min(b), a.max(b)), |watch| watch.ids).ok()?;
        as_pair(&self.watches[place])
    }

    /// The pairs that are in contact, and were not in the update before.
    pub fn began(&self) -> &[(ShapeId, ShapeId)] {
        &self.events.began
    }

    /// The pairs that were, and are not. If a shape was removed, its id is stale.
    pub fn ended(&self) -> &[(ShapeId, ShapeId)] {
        &self.events.ended
    }

    pub(super) fn new() -> Self {
        Self {
            options: None,
            members: Members::default(),
            watches: Vec::new(),
            events: Events::default(),
            len: 0,
        }
    }

    #[inline(always)]
    pub(super) fn note_edit(&mut self, index: usize) {
        self.members.note_edit(index);
    }

    pub(super) fn update<S: Manifolds<Scalar = T>>(
        &mut self,
        slots: &Slots<S>,
        options: ContactOptions<T>,
        keep: impl Fn(ShapeId, ShapeId) -> bool + Sync,
    ) {
        let [margin, tolerance] =
            [options.margin, options.tolerance].map(|length| greater(length, T::zero()));
        let options = ContactOptions { margin, tolerance };
        let is_afresh = self.options.take() != Some(options);
        if is_afresh {
            self.members = Members::default();
            self.watches.iter_mut().for_each(Watch::expire);
            self.len = self.iter().count();
        }
        self.events.began.clear();
        self.events.ended.clear();
        if let Some(refitted) = self.members.update(slots, margin) {
            self.merge(self.members.pairs_of(&refitted), is_afresh);
        } else if is_afresh {
            self.merge(Vec::new(), is_afresh);
        }

        let readings = &self.members.readings;
        let renew = |watches: &mut [Watch<T>], events: &mut Events| {
            renew(watches, slots, readings, options, &keep, events)
        };
        if threads::are_useful(WORK_OF_A_PAIR * self.watches.len()) {
            let shares = threads::map(self.watches.chunks_mut(SHARE).collect(), |share| {
                let mut events = Events::default();
                renew(share, &mut events);
                events
            });
            for Events { began, ended } in shares {
                self.events.began.extend(began);
                self.events.ended.extend(ended);
            }
        } else {
            renew(&mut self.watches, &mut self.events);
        }
        self.events.ended.sort_unstable();
        self.len = self.len + self.events.began.len() - self.events.ended.len();
        self.options = Some(options);
    }

    /// Makes `found` the pairs of the shapes that were refitted, or with `has_all` of every shape.
    fn merge(&mut self, found: Vec<(ShapeId, ShapeId)>, has_all: bool) {
        let readings = &self.members.readings;
        let (mut found, mut new) = (found.into_iter().peekable(), Vec::new());
        let is_in_doubt = |(a, b): (ShapeId, ShapeId)| {
            has_all | readings[a.index()].is_refitted | readings[b.index()].is_refitted
        };
        let mut kept = 0;
        for place in 0..self.watches.len() {
            let watch = &self.watches[place];
            if is_in_doubt(watch.ids) {
                new.extend(core::iter::from_fn(|| found.next_if(|ids| *ids < watch.ids)));
                if found.next_if_eq(&watch.ids).is_none() {
                    self.events.ended.extend(watch.is_touching().then_some(watch.ids));
                    continue;
                }
            }
            if kept != place {
                self.watches.swap(kept, place);
            }
            kept += 1;
        }
        self.watches.truncate(kept);
        new.extend(found);

        // In place and from the back, since a second list would be fresh memory in every step.
        let mut unmoved = self.watches.len();
        self.watches.extend(new.iter().copied().map(Watch::new));
        for (before, &ids) in new.iter().enumerate().rev() {
            while unmoved > 0 && self.watches[unmoved - 1].ids > ids {
                self.watches.swap(unmoved - 1, unmoved + before);
                unmoved -= 1;
            }
            self.watches[unmoved + before] = Watch::new(ids);
        }
    }
}

fn as_pair<T: Real>(watch: &Watch<T>) -> Option<ContactPair<'_, T>> {
    Some(ContactPair { a: watch.ids.0, b: watch.ids.1, manifolds: watch.manifolds()? })
}

#[inline(never)]
fn renew<T: Real, S: Manifolds<Scalar = T>>(
    watches: &mut [Watch<T>],
    slots: &Slots<S>,
    readings: &[Reading],
    options: ContactOptions<T>,
    keep: &impl Fn(ShapeId, ShapeId) -> bool,
    events: &mut Events,
) {
    for watch in watches {
        let (a, b) = watch.ids;
        let readings = [&readings[a.index()], &readings[b.index()]];
        let was_touching = watch.is_touching();
        if !keep(a, b) {
            *watch = Watch::new(watch.ids);
        } else if watch.holds(readings) {
            continue;
        } else if let (Some(first), Some(second)) = (&slots[a.index()].shape, &slots[b.index()].shape) {
            watch.renew([first, second], readings, options.margin, T::widen(options.tolerance));
        }
        match (was_touching, watch.is_touching()) {
            (false, true) => events.began.push(watch.ids),
            (true, false) => events.ended.push(watch.ids),
            (false, false) | (true, true) => {}
        }
    }
}
