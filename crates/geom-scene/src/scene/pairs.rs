//! Pairs of shapes in a scene.

use super::Scene;
use super::slots::ShapeId;
use alloc::vec::Vec;
use geom_bvh::LeafId;
use geom_core::internal::tolerance::loosened;
use geom_core::{Intersect, Real, Shape};

impl<T: Real, S: Shape<Scalar = T>> Scene<S> {
    /// Every pair of shapes that intersect and whose filters allow it, the lesser id first.
    ///
    /// The order depends only on what was done to the scene, not on the number of threads.
    pub fn intersecting_pairs(&self) -> Vec<(ShapeId, ShapeId)>
    where
        S: Intersect,
    {
        let mut pairs = Vec::new();
        self.intersecting_pairs_into(|_, _| true, &mut pairs);
        pairs
    }

    /// Fills `pairs` with those of [`intersecting_pairs`](Self::intersecting_pairs) that `keep` accepts.
    /// It is asked before the shapes are tested.
    pub fn intersecting_pairs_into(
        &self,
        keep: impl Fn(ShapeId, ShapeId) -> bool + Sync,
        pairs: &mut Vec<(ShapeId, ShapeId)>,
    ) where
        S: Intersect,
    {
        self.collect_pairs(T::zero(), pairs, |(id_a, a), (id_b, b)| keep(id_a, id_b) && a.intersects(b));
    }

    /// The pairs whose bounds are within `margin` and whose filters allow it: every pair that has a contact
    /// with that margin, and some more.
    pub fn candidate_pairs(&self, margin: T) -> Vec<(ShapeId, ShapeId)> {
        let mut pairs = Vec::new();
        self.candidate_pairs_into(margin, |_, _| true, &mut pairs);
        pairs
    }

    /// Fills `pairs` with those of [`candidate_pairs`](Self::candidate_pairs) that `keep` accepts.
    pub fn candidate_pairs_into(
        &self,
        margin: T,
        keep: impl Fn(ShapeId, ShapeId) -> bool + Sync,
        pairs: &mut Vec<(ShapeId, ShapeId)>,
    ) {
        self.collect_pairs(loosened(margin), pairs, |(a, _), (b, _)| keep(a, b));
    }

    #[inline]
    fn collect_pairs(
        &self,
        margin: T,
        pairs: &mut Vec<(ShapeId, ShapeId)>,
        keep: impl Fn((ShapeId, &S), (ShapeId, &S)) -> bool + Sync,
    ) {
        let select = |candidates: &mut [(LeafId, LeafId)], pairs: &mut Vec<(ShapeId, ShapeId)>| {
            // With no branch in it, this pass has many slots on their way from memory at once.
            let mut allowed = 0;
            let mut generations = 0;
            for next in 0..candidates.len() {
                let (a, b) =
                    (&self.slots[candidates[next].0.index()], &self.slots[candidates[next].1.index()]);
                candidates[allowed] = candidates[next];
                allowed += usize::from(a.filter.allows(&b.filter));
                generations ^= a.generation ^ b.generation;
            }
            core::hint::black_box(generations);
            // Hits are kept without a branch too, since it could not be predicted.
            for &(a, b) in &candidates[..allowed] {
                if let (Some(a), Some(b)) = (self.entry(a), self.entry(b)) {
                    let len = pairs.len();
                    pairs.push((a.0, b.0));
                    pairs.truncate(len + usize::from(keep(a, b)));
                }
            }
        };
        self.trees.moving.collect_self_pairs(margin, pairs, select);
        self.trees.moving.collect_pairs_with(&self.trees.fixed, margin, pairs, select);
    }
}
