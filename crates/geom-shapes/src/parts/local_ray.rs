//! A ray as a shape made of parts sees it, and the first of its hits on them.
#![allow(missing_docs, reason = "it is not public API")]

use core::ops::Range;
use geom_bvh::fixed::Path;
use geom_convex::region::{LocalFrame, RelativePoint};
use geom_core::RayHit;
use geom_core::internal::tolerance::loosened;
use geom_core::internal::{V, sum_norm};

/// The sizes of a direction that can be turned. At the ends of the float range that would lose it.
const TURNABLE: Range<f64> = 1e-290..1e300;

/// A ray up to `origin + max_t * direction`.
#[derive(Clone, Copy)]
pub struct WorldRay {
    pub origin: V,
    pub direction: V,
    pub max_t: f64,
    /// Whether it passes through the back of a triangle that bounds no solid.
    pub skips_backs: bool,
}

impl WorldRay {
    #[inline(always)]
    pub fn new(origin: V, direction: V, max_t: f64) -> Self {
        Self { origin, direction, max_t, skips_backs: false }
    }
}

/// A ray in the relative coordinates of a frame.
pub struct LocalRay {
    pub origin: V,
    pub direction: V,
    /// How far the origin can be from the truth.
    pub error: f64,
}

impl LocalRay {
    #[inline(always)]
    pub fn new(frame: &LocalFrame, ray: &WorldRay) -> Self {
        let RelativePoint { point: origin, error } = frame.relative(&ray.origin);
        Self { origin, direction: frame.axes.to_local(&ray.direction), error }
    }

    /// Where the parts that the ray can meet are.
    #[inline(always)]
    pub fn path(&self, frame: &LocalFrame) -> Path {
        if self.error.is_finite() && TURNABLE.contains(&sum_norm(&self.direction)) {
            let start = frame.pivot + self.origin;
            Path {
                start,
                direction: self.direction,
                half: V::repeat(self.error + f64::EPSILON * sum_norm(&start)),
            }
        } else {
            Path { start: V::zeros(), direction: V::x(), half: V::repeat(f64::INFINITY) }
        }
    }
}

/// Keeps the first of the hits on some parts. The earlier part wins a tie.
pub struct FirstHit {
    pub hit: Option<RayHit<f64>>,
    pub key: u64,
    pub t: f64,
}

impl FirstHit {
    #[inline(always)]
    pub fn up_to(max_t: f64) -> Self {
        Self { hit: None, key: u64::MAX, t: max_t }
    }

    #[inline(always)]
    pub fn offer(&mut self, key: u64, hit: Option<RayHit<f64>>) {
        if let Some(hit) = hit
            && (hit.t, key) < (self.t, self.key)
        {
            *self = Self { hit: Some(hit), key, t: hit.t };
        }
    }

    /// How far a search must still go.
    #[inline(always)]
    pub fn search_limit(&self) -> f64 {
        loosened(self.t)
    }
}
