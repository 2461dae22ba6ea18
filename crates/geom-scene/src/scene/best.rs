//! Choosing among the answers of many shapes.

use super::slots::ShapeId;
use geom_core::Real;
use geom_core::internal::tolerance::loosened;

/// The shape that answered a scene query, and its answer.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SceneHit<H> {
    /// The shape.
    pub id: ShapeId,
    /// The ray hit, the impact, the contact or the distance.
    pub hit: H,
}

/// Keeps the answer with the least key. The lesser id wins a tie, so the shape of the tree cannot show.
pub(super) struct Best<T, H> {
    pub limit: T,
    pub found: Option<SceneHit<H>>,
}

impl<T: Real, H> Best<T, H> {
    pub fn new(limit: T) -> Self {
        Self { limit, found: None }
    }

    /// Returns the limit for the tree, with room for the error of a measurement.
    #[inline]
    pub fn offer(&mut self, answer: Option<(ShapeId, T, H)>) -> T {
        if let Some((id, key, hit)) = answer
            && (key < self.limit
                || (key == self.limit && self.found.as_ref().is_none_or(|found| id < found.id)))
        {
            (self.limit, self.found) = (key, Some(SceneHit { id, hit }));
        }
        loosened(self.limit)
    }
}

/// The least key first, and then the lesser id.
pub(super) fn sort_by<T: Real, H>(hits: &mut [SceneHit<H>], key: impl Fn(&H) -> T) {
    hits.sort_unstable_by(|a, b| {
        T::widen(key(&a.hit)).total_cmp(&T::widen(key(&b.hit))).then(a.id.cmp(&b.id))
    });
}
