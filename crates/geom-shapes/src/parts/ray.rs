//! A ray against a shape made of parts. It is taken into the shape's frame once, not each part out of it.

use super::node::{Branch, Node, Sheet};
use super::region::Region;
use super::view::{Parts, WorldRay};
use core::ops::ControlFlow::Continue;
use core::ops::Range;
use geom_bvh::fixed::Path;
use geom_convex::region::{LocalFrame, RelativePoint};
use geom_core::internal::tolerance::loosened;
use geom_core::internal::{V, sum_norm};
use geom_core::{Part, RayHit, Real};

/// The sizes of a direction that can be turned. At the ends of the float range that would lose it.
const TURNABLE: Range<f64> = 1e-290..1e300;

/// The first hit, with the part that it is on.
#[inline(always)]
pub fn cast_ray<T: Real>(parts: &dyn Parts<T>, ray: &WorldRay) -> Option<RayHit<f64>> {
    on_branch(&Branch::new(parts, None, None), ray)
}

#[inline(always)]
fn on_branch<T: Real>(branch: &Branch<T>, ray: &WorldRay) -> Option<RayHit<f64>> {
    match branch.sheet() {
        Some(Sheet { facets, frame, .. }) => {
            facets.cast_ray(frame, ray).map(|found| named(found.answer, branch.part(found.facet)))
        }
        None => on_each_part(branch, ray),
    }
}

fn on_each_part<T: Real>(branch: &Branch<T>, ray: &WorldRay) -> Option<RayHit<f64>> {
    let mut first = FirstHit::up_to(ray.max_t);
    let path = Region::Along(LocalRay::new(&branch.frame, ray).path(&branch.frame));
    let _ = branch.parts.search(&path, first.search_limit(), &mut |index| {
        branch.with_child(index, |child| {
            let hit = match child {
                Node::Leaf(leaf) => geom_convex::ray::cast(&leaf.piece, &ray.origin, &ray.direction)
                    .map(|hit| named(hit, leaf.part)),
                Node::Branch(inner) => on_branch(inner, &WorldRay { max_t: first.t, ..*ray }),
            };
            first.offer(index, hit);
            Continue(())
        })?;
        Continue(first.search_limit())
    });
    first.hit
}

#[inline(always)]
fn named(mut hit: RayHit<f64>, part: Part) -> RayHit<f64> {
    hit.part = part;
    hit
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
    pub index: usize,
    t: f64,
}

impl FirstHit {
    #[inline(always)]
    pub fn up_to(max_t: f64) -> Self {
        Self { hit: None, index: usize::MAX, t: max_t }
    }

    #[inline(always)]
    pub fn offer(&mut self, index: usize, hit: Option<RayHit<f64>>) {
        if let Some(hit) = hit
            && (hit.t, index) < (self.t, self.index)
        {
            *self = Self { hit: Some(hit), index, t: hit.t };
        }
    }

    /// How far a search must still go.
    #[inline(always)]
    pub fn search_limit(&self) -> f64 {
        loosened(self.t)
    }
}
