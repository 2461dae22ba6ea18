//! A ray against a scene.

use super::Scene;
use super::best::{Best, SceneHit, sort_by};
use super::slots::ShapeId;
use alloc::vec::Vec;
use geom_bvh::LeafId;
use geom_core::internal::tolerance::loosened;
use geom_core::internal::{V, widen};
use geom_core::{RayHit, Real, Shape};
use geom_shapes::{AsShapeRef, Ray, RayCast, RayOptions, SurfaceRayCast};

impl<T: Real, S: Shape<Scalar = T>> Scene<S> {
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
        keep: impl FnMut(ShapeId) -> bool,
    ) -> Option<SceneHit<RayHit<T>>>
    where
        S: RayCast,
    {
        self.first_hit(ray, max_t, keep, |shape, limit| shape.ray_cast(ray, limit))
    }

    /// The same with options, which apply to each shape alone.
    pub fn ray_cast_with(
        &self,
        ray: &Ray<T>,
        max_t: T,
        options: RayOptions,
        keep: impl FnMut(ShapeId) -> bool,
    ) -> Option<SceneHit<RayHit<T>>>
    where
        S: AsShapeRef<T>,
    {
        self.first_hit(ray, max_t, keep, |shape, limit| shape.ray_cast_with(ray, limit, options))
    }

    #[inline]
    fn first_hit(
        &self,
        ray: &Ray<T>,
        max_t: T,
        mut keep: impl FnMut(ShapeId) -> bool,
        cast: impl Fn(&S, T) -> Option<RayHit<T>>,
    ) -> Option<SceneHit<RayHit<T>>> {
        let mut best = Best::new(max_t);
        self.cast(ray, max_t, |leaf| {
            let limit = best.limit;
            best.offer(
                self.kept(leaf, &mut keep)
                    .and_then(|(id, shape)| cast(shape, limit).map(|hit| (id, hit.t, hit))),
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
        sort_by(hits, |hit| hit.t);
    }
}
