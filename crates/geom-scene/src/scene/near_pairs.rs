//! The pairs that are within a distance, in one scene or between two: all, the first or the closest.

use super::Scene;
use super::slots::ShapeId;
use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};
use geom_bvh::LeafId;
use geom_core::internal::greater;
use geom_core::internal::tolerance::loosened;
use geom_core::{Distance, Real, Shape};

/// The two shapes that are nearest to each other.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct NearestPair<T: Real> {
    /// The lesser id, or between two scenes that in the first.
    pub a: ShapeId,
    /// The other.
    pub b: ShapeId,
    /// Zero if they meet.
    pub distance: T,
}

/// Each of these heeds the filters, and asks `keep` about a pair before it tests the shapes. So `keep` can be a matrix of
/// the collisions that are allowed. Distances are as [`Distance::is_within`] has them, and zero asks whether shapes meet.
impl<T: Real, S: Shape<Scalar = T>> Scene<S> {
    /// Every pair of shapes that are at most `distance` apart. The lesser id is first, and the list is sorted.
    pub fn pairs_within(
        &self,
        distance: T,
        mut keep: impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Vec<(ShapeId, ShapeId)>
    where
        S: Distance,
    {
        sorted(|add| {
            self.own_candidates(distance, |a, b| {
                self.near_pair(self, [a, b], distance, &mut keep).map_or(Continue(()), &mut *add)
            })
        })
    }

    /// Any one of those. It stops at the first that it finds.
    ///
    /// ```
    /// use geom_engine::prelude::*;
    ///
    /// // An arm that is folded back on itself. Links that share a joint always touch.
    /// let joints = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [0.2, 0.25]].map(|[x, y]| Point3::new(x, y, 0.0));
    /// let mut arm = Scene::new();
    /// let links = arm.insert_many(joints.windows(2).flat_map(|ends| Capsule::new(ends[0], ends[1], 0.1)))?;
    /// let may_collide = |a: ShapeId, b: ShapeId| b.index() > a.index() + 1;
    /// assert_eq!(arm.find_pair_within(0.0, may_collide), None);
    /// assert_eq!(arm.find_pair_within(0.1, may_collide), Some((links[0], links[2])));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn find_pair_within(
        &self,
        distance: T,
        mut keep: impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Option<(ShapeId, ShapeId)>
    where
        S: Distance,
    {
        self.own_candidates(distance, |a, b| {
            self.near_pair(self, [a, b], distance, &mut keep).map_or(Continue(()), Break)
        })
        .break_value()
    }

    /// The nearest two shapes, if they are at most `max_distance` apart. The lesser ids win a tie.
    pub fn nearest_pair(
        &self,
        max_distance: T,
        mut keep: impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Option<NearestPair<T>>
    where
        S: Distance,
    {
        // Each pair is found from a shape that is not static.
        let seekers = self.iter().filter(|(id, _)| !self.slots[id.index()].filter.is_static);
        let order = |own: ShapeId, other: ShapeId| {
            let is_its_turn = own < other || self.slots[other.index()].filter.is_static;
            is_its_turn.then(|| [own.min(other), own.max(other)])
        };
        self.closest(self, seekers, max_distance, order, &mut keep)
    }

    /// Every pair of a shape of this scene and one of `other` that are at most `distance` apart. The list is sorted.
    pub fn pairs_against<O: Shape<Scalar = T>>(
        &self,
        other: &Scene<O>,
        distance: T,
        mut keep: impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Vec<(ShapeId, ShapeId)>
    where
        S: Distance<O>,
    {
        sorted(|add| {
            self.candidates(other, distance, |a, b| {
                self.near_pair(other, [a, b], distance, &mut keep).map_or(Continue(()), &mut *add)
            })
        })
    }

    /// Any one of those. It stops at the first that it finds.
    pub fn find_pair_against<O: Shape<Scalar = T>>(
        &self,
        other: &Scene<O>,
        distance: T,
        mut keep: impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Option<(ShapeId, ShapeId)>
    where
        S: Distance<O>,
    {
        self.candidates(other, distance, |a, b| {
            self.near_pair(other, [a, b], distance, &mut keep).map_or(Continue(()), Break)
        })
        .break_value()
    }

    /// The nearest of those, if they are at most `max_distance` apart. The lesser ids win a tie. Each shape of this scene
    /// searches the other, so it is faster if this is the smaller.
    pub fn nearest_pair_against<O: Shape<Scalar = T>>(
        &self,
        other: &Scene<O>,
        max_distance: T,
        mut keep: impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Option<NearestPair<T>>
    where
        S: Distance<O>,
    {
        self.closest(other, self.iter(), max_distance, |own, other| Some([own, other]), &mut keep)
    }

    /// The lesser leaf is first.
    fn own_candidates<B>(
        &self,
        distance: T,
        mut visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let [fixed, moving] = self.trees.both();
        moving.self_pairs(room(distance), &mut visit)?;
        moving.pairs_within(fixed, room(distance), |a, b| visit(a.min(b), a.max(b)))
    }

    fn candidates<O: Shape<Scalar = T>, B>(
        &self,
        other: &Scene<O>,
        distance: T,
        mut visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let ([our_fixed, our_moving], [their_fixed, their_moving]) = (self.trees.both(), other.trees.both());
        let trees = [(our_moving, their_fixed), (our_moving, their_moving), (our_fixed, their_moving)];
        trees.into_iter().try_for_each(|(ours, theirs)| ours.pairs_within(theirs, room(distance), &mut visit))
    }

    /// The ids and the shapes of two leaves, if their filters and `keep` allow them to pair up.
    #[inline]
    fn allowed<'a, O: Shape<Scalar = T>>(
        &'a self,
        other: &'a Scene<O>,
        [a, b]: [LeafId; 2],
        keep: &mut impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Option<((ShapeId, ShapeId), &'a S, &'a O)> {
        let ((id_a, ours), (id_b, theirs)) = (self.entry(a)?, other.entry(b)?);
        let is_allowed =
            self.slots[a.index()].filter.allows(&other.slots[b.index()].filter) && keep(id_a, id_b);
        is_allowed.then_some(((id_a, id_b), ours, theirs))
    }

    #[inline]
    fn near_pair<O: Shape<Scalar = T>>(
        &self,
        other: &Scene<O>,
        leaves: [LeafId; 2],
        distance: T,
        keep: &mut impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Option<(ShapeId, ShapeId)>
    where
        S: Distance<O>,
    {
        let (ids, ours, theirs) = self.allowed(other, leaves, keep)?;
        S::is_within(ours, theirs, distance).then_some(ids)
    }

    /// `order` gives the ids of a seeker and a shape that it found as they are to be paired, if they are.
    fn closest<'a, O: Shape<Scalar = T>>(
        &'a self,
        other: &Scene<O>,
        seekers: impl Iterator<Item = (ShapeId, &'a S)>,
        max_distance: T,
        order: impl Fn(ShapeId, ShapeId) -> Option<[ShapeId; 2]>,
        keep: &mut impl FnMut(ShapeId, ShapeId) -> bool,
    ) -> Option<NearestPair<T>>
    where
        S: Distance<O>,
    {
        let mut limit = greater(max_distance, T::zero());
        let mut best: Option<NearestPair<T>> = None;
        for (seeker, shape) in seekers {
            other.trees.nearest(&shape.bounds(), loosened(limit), |leaf| {
                let ids = other.entry(leaf).and_then(|(found, _)| order(seeker, found));
                let wins_tie = |[a, b]: [ShapeId; 2]| best.is_none_or(|best| (a, b) < (best.a, best.b));
                let ids = ids.filter(|ids| !limit.is_zero() || wins_tie(*ids));
                // For meshes the verdict is far cheaper than the distance.
                if let Some(((a, b), ours, theirs)) =
                    ids.and_then(|ids| self.allowed(other, ids.map(ShapeId::leaf), keep))
                    && S::is_within(ours, theirs, loosened(limit))
                {
                    let distance = S::distance(ours, theirs);
                    if distance < limit || (distance == limit && wins_tie([a, b])) {
                        (limit, best) = (distance, Some(NearestPair { a, b, distance }));
                    }
                }
                loosened(limit)
            });
        }
        best
    }
}

/// How far apart the bounds of shapes within a distance can be.
fn room<T: Real>(distance: T) -> T {
    loosened(greater(distance, T::zero()))
}

/// What a search adds, in order.
fn sorted(
    search: impl FnOnce(&mut dyn FnMut((ShapeId, ShapeId)) -> ControlFlow<()>) -> ControlFlow<()>,
) -> Vec<(ShapeId, ShapeId)> {
    let mut pairs = Vec::new();
    let _ = search(&mut |pair| {
        pairs.push(pair);
        Continue(())
    });
    pairs.sort_unstable();
    pairs
}
