//! One shape or ray against a scene. Filters play no part; the `_where` and `_into` forms take a predicate.

use super::{Scene, ShapeId};
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};
use geom_bvh::LeafId;
use geom_core::internal::tolerance::{loosened, relative_error};
use geom_core::internal::{Footing, V, greater, max_norm, widen};
use geom_core::{Bounds, Distance, Impact, Intersect, RayHit, Real, Shape, Sweep, SweepOptions};
use geom_shapes::{Ray, RayCast};
use nalgebra::{Point3, Vector3};

/// The shape that answered a scene query, and its answer.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SceneHit<H> {
    /// The shape.
    pub id: ShapeId,
    /// The ray hit, the impact or the distance.
    pub hit: H,
}

/// Keeps the answer with the least key. The lesser id wins a tie, so the shape of the tree cannot show.
struct Best<T, H> {
    limit: T,
    found: Option<SceneHit<H>>,
}

impl<T: Real, H> Best<T, H> {
    fn new(limit: T) -> Self {
        Self { limit, found: None }
    }

    /// Returns the limit for the tree, with room for the error of a measurement.
    #[inline]
    fn offer(&mut self, answer: Option<(ShapeId, T, H)>) -> T {
        if let Some((id, key, hit)) = answer
            && (key < self.limit
                || (key == self.limit && self.found.as_ref().is_none_or(|found| id < found.id)))
        {
            (self.limit, self.found) = (key, Some(SceneHit { id, hit }));
        }
        loosened(self.limit)
    }
}

impl<T: Real, S: Shape<Scalar = T>> Scene<S> {
    #[inline]
    fn kept(&self, leaf: LeafId, keep: &mut impl FnMut(ShapeId) -> bool) -> Option<(ShapeId, &S)> {
        self.entry(leaf).filter(|(id, _)| keep(*id))
    }

    #[inline]
    fn cast(&self, ray: &Ray<T>, max_t: T, visit: impl FnMut(LeafId) -> T) {
        self.trees.cast(
            &widen(&ray.origin().coords),
            &widen(&ray.direction()),
            &V::zeros(),
            loosened(max_t),
            visit,
        );
    }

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

    /// The first shape that `ray` hits, up to `max_t`.
    pub fn ray_cast(&self, ray: &Ray<T>, max_t: T) -> Option<SceneHit<RayHit<T>>>
    where
        S: RayCast,
    {
        self.ray_cast_where(ray, max_t, |_| true)
    }

    /// The same among the shapes that `keep` accepts.
    pub fn ray_cast_where(
        &self,
        ray: &Ray<T>,
        max_t: T,
        mut keep: impl FnMut(ShapeId) -> bool,
    ) -> Option<SceneHit<RayHit<T>>>
    where
        S: RayCast,
    {
        let mut best = Best::new(max_t);
        self.cast(ray, max_t, |leaf| {
            let limit = best.limit;
            best.offer(
                self.kept(leaf, &mut keep)
                    .and_then(|(id, shape)| shape.ray_cast(ray, limit).map(|hit| (id, hit.t, hit))),
            )
        });
        best.found
    }

    /// The first hit on each shape that `ray` meets, up to `max_t`, nearest first.
    pub fn ray_hits(&self, ray: &Ray<T>, max_t: T) -> Vec<SceneHit<RayHit<T>>>
    where
        S: RayCast,
    {
        let mut hits = Vec::new();
        self.ray_hits_into(ray, max_t, |_| true, &mut hits);
        hits
    }

    /// Fills `hits` with those of [`ray_hits`](Self::ray_hits) that `keep` accepts.
    pub fn ray_hits_into(
        &self,
        ray: &Ray<T>,
        max_t: T,
        mut keep: impl FnMut(ShapeId) -> bool,
        hits: &mut Vec<SceneHit<RayHit<T>>>,
    ) where
        S: RayCast,
    {
        hits.clear();
        self.cast(ray, max_t, |leaf| {
            hits.extend(
                self.kept(leaf, &mut keep)
                    .and_then(|(id, shape)| Some(SceneHit { id, hit: shape.ray_cast(ray, max_t)? })),
            );
            loosened(max_t)
        });
        hits.sort_unstable_by(|a, b| T::widen(a.hit.t).total_cmp(&T::widen(b.hit.t)).then(a.id.cmp(&b.id)));
    }

    /// The first shape that `shape` meets as it moves by `displacement`. In the impact, `shape` is `a`.
    ///
    /// This is the earliest of its own sweeps against each shape, except that with `ignore_leaving` it also
    /// passes over the shapes that are level with a floor that it starts on.
    pub fn sweep<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        displacement: &Vector3<T>,
        options: SweepOptions<T>,
    ) -> Option<SceneHit<Impact<T>>>
    where
        S: Sweep<Q>,
    {
        self.sweep_where(shape, displacement, options, |_| true)
    }

    /// The same among the shapes that `keep` accepts. It may be asked twice about a shape.
    pub fn sweep_where<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        displacement: &Vector3<T>,
        options: SweepOptions<T>,
        mut keep: impl FnMut(ShapeId) -> bool,
    ) -> Option<SceneHit<Impact<T>>>
    where
        S: Sweep<Q>,
    {
        let mut best = Best::new(T::one());
        let bounds = shape.bounds().expanded(loosened(greater(options.margin, T::zero())));
        let footing = if options.ignore_leaving {
            self.footing(shape, &bounds, options, &mut keep)
        } else {
            Footing::default()
        };
        let mut visit = |leaf: LeafId| {
            let impact = self
                .kept(leaf, &mut keep)
                .and_then(|(id, own)| Some((id, own.swept_by(shape, displacement, options, &footing)?)));
            best.offer(impact.map(|(id, impact)| (id, impact.time, impact)))
        };
        if bounds.is_finite() && *displacement != Vector3::zeros() {
            let (min, max) = (widen(&bounds.min.coords) * 0.5, widen(&bounds.max.coords) * 0.5);
            let half = (max - min).add_scalar(relative_error::<T>() * max_norm(&(max - min)));
            self.trees.cast(&(min + max), &widen(displacement), &half, loosened(T::one()), visit);
        } else {
            let _ = self.trees.overlapping(&bounds.expanded(displacement.amax()), |leaf| {
                visit(leaf);
                Continue(())
            });
        }
        best.found
    }

    /// What `shape` starts on, among the shapes that reach into `bounds`.
    fn footing<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        bounds: &Bounds<T>,
        options: SweepOptions<T>,
        keep: &mut impl FnMut(ShapeId) -> bool,
    ) -> Footing
    where
        S: Sweep<Q>,
    {
        let mut near = Vec::new();
        let _ = self.trees.overlapping(bounds, |leaf| {
            near.extend(self.kept(leaf, keep).filter(|(_, own)| own.bounds().overlaps(bounds)));
            Continue(())
        });
        // The shape of the tree must not show.
        near.sort_unstable_by_key(|(id, _)| *id);
        S::footing_among(&near.iter().map(|(_, own)| *own).collect::<Vec<_>>(), shape, options)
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
