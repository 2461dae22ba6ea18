//! One shape against a scene, where it stands. Filters play no part; the `_where` and `_into` forms take a predicate.

use super::Scene;
use super::best::{Best, SceneHit};
use super::slots::ShapeId;
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};
use geom_core::internal::greater;
use geom_core::internal::tolerance::loosened;
use geom_core::{Collide, Contact, Distance, Intersect, Real, Shape};
use nalgebra::Point3;

impl<T: Real, S: Shape<Scalar = T>> Scene<S> {
    /// The shapes that meet `shape`, in the order of their ids.
    pub fn intersecting<Q: Shape<Scalar = T>>(&self, shape: &Q) -> Vec<ShapeId>
    where
        S: Intersect<Q>,
    {
        let mut ids = Vec::new();
        self.intersecting_into(shape, |_| true, &mut ids);
        ids
    }

    /// Fills `ids` with those of [`intersecting`](Self::intersecting) that `keep` accepts.
    pub fn intersecting_into<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        mut keep: impl FnMut(ShapeId) -> bool,
        ids: &mut Vec<ShapeId>,
    ) where
        S: Intersect<Q>,
    {
        ids.clear();
        let _ = self.trees.overlapping(&shape.bounds(), |leaf| {
            ids.extend(
                self.kept(leaf, &mut keep).filter(|(_, own)| S::intersects(own, shape)).map(|(id, _)| id),
            );
            Continue(())
        });
        ids.sort_unstable();
    }

    /// The contact of `shape` with each shape that is within `margin` of it, in the order of their ids. In a contact,
    /// `shape` is `a`.
    pub fn contacts_of<Q: Shape<Scalar = T>>(&self, shape: &Q, margin: T) -> Vec<SceneHit<Contact<T>>>
    where
        S: Collide<Q>,
    {
        let mut contacts = Vec::new();
        self.contacts_of_into(shape, margin, |_| true, &mut contacts);
        contacts
    }

    /// Fills `contacts` with those of [`contacts_of`](Self::contacts_of) that `keep` accepts.
    pub fn contacts_of_into<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        margin: T,
        mut keep: impl FnMut(ShapeId) -> bool,
        contacts: &mut Vec<SceneHit<Contact<T>>>,
    ) where
        S: Collide<Q>,
    {
        contacts.clear();
        let region = shape.bounds().expanded(loosened(greater(margin, T::zero())));
        let _ = self.trees.overlapping(&region, |leaf| {
            let found = self.kept(leaf, &mut keep);
            contacts.extend(
                found.and_then(|(id, own)| Some(SceneHit { id, hit: own.contact(shape, margin)?.flipped() })),
            );
            Continue(())
        });
        contacts.sort_unstable_by_key(|found| found.id);
    }

    /// Whether any shape is at most `distance` from `shape`, as [`Distance::is_within`] has it. It stops at the first.
    pub fn is_within<Q: Shape<Scalar = T>>(&self, shape: &Q, distance: T) -> bool
    where
        S: Distance<Q>,
    {
        self.is_within_where(shape, distance, |_| true)
    }

    /// The same among the shapes that `keep` accepts.
    pub fn is_within_where<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        distance: T,
        mut keep: impl FnMut(ShapeId) -> bool,
    ) -> bool
    where
        S: Distance<Q>,
    {
        let region = shape.bounds().expanded(loosened(greater(distance, T::zero())));
        let outcome = self.trees.overlapping(&region, |leaf| {
            let is_near =
                self.kept(leaf, &mut keep).is_some_and(|(_, own)| S::is_within(own, shape, distance));
            if is_near { Break(()) } else { Continue(()) }
        });
        outcome.is_break()
    }

    /// The shape nearest to `shape` and its distance, if that is at most `max_distance`.
    pub fn nearest<Q: Shape<Scalar = T>>(&self, shape: &Q, max_distance: T) -> Option<SceneHit<T>>
    where
        S: Distance<Q>,
    {
        self.nearest_where(shape, max_distance, |_| true)
    }

    /// The same among the shapes that `keep` accepts.
    pub fn nearest_where<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        max_distance: T,
        keep: impl FnMut(ShapeId) -> bool,
    ) -> Option<SceneHit<T>>
    where
        S: Distance<Q>,
    {
        self.nearest_by(shape, max_distance, keep, |own| own.distance(shape))
    }

    /// The shape nearest to `point`. Unlike [`nearest`](Self::nearest), this needs only `Shape`.
    pub fn nearest_to_point(&self, point: &Point3<T>, max_distance: T) -> Option<SceneHit<T>> {
        self.nearest_by(point, max_distance, |_| true, |own| own.distance_to_point(point))
    }

    fn nearest_by(
        &self,
        shape: &impl Shape<Scalar = T>,
        max_distance: T,
        mut keep: impl FnMut(ShapeId) -> bool,
        measure: impl Fn(&S) -> T,
    ) -> Option<SceneHit<T>> {
        let mut best = Best::new(max_distance);
        self.trees.nearest(&shape.bounds(), loosened(max_distance), |leaf| {
            best.offer(
                self.kept(leaf, &mut keep)
                    .map(|(id, own)| (id, measure(own)))
                    .map(|(id, distance)| (id, distance, distance)),
            )
        });
        best.found
    }
}
