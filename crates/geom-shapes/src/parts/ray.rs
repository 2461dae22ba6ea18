//! A ray against a shape made of parts. It is taken into the shape's frame once, not each part out of it.

use super::local_ray::{FirstHit, LocalRay, WorldRay};
use super::name::PartName;
use super::node::{Branch, Node, Sheet};
use super::region::Region;
use super::view::Parts;
use core::ops::ControlFlow::Continue;
use geom_core::{RayHit, Real};

/// The first hit, with the part that it is on.
#[inline(always)]
pub fn cast_ray<T: Real>(parts: &dyn Parts<T>, ray: &WorldRay) -> Option<RayHit<f64>> {
    on_branch(&Branch::new(parts, None, None), ray)
}

#[inline(always)]
fn on_branch<T: Real>(branch: &Branch<T>, ray: &WorldRay) -> Option<RayHit<f64>> {
    if let Some(Sheet { facets, frame, .. }) = branch.sheet() {
        facets.cast_ray(frame, ray).map(|found| named(found.answer, branch.part(found.facet as u64)))
    } else if let Some(cells) = branch.parts.cells() {
        cells.cast_ray(&branch.frame, ray).map(|found| named(found.answer, branch.part(found.key)))
    } else {
        on_each_part(branch, ray)
    }
}

fn on_each_part<T: Real>(branch: &Branch<T>, ray: &WorldRay) -> Option<RayHit<f64>> {
    let mut first = FirstHit::up_to(ray.max_t);
    let path = Region::Along(LocalRay::new(&branch.frame, ray).path(&branch.frame));
    let _ = branch.parts.search(&path, first.search_limit(), &mut |key| {
        branch.with_child(key, |child| {
            let hit = match child {
                Node::Leaf(leaf)
                    if ray.skips_backs && geom_convex::ray::meets_back(&leaf.piece, &ray.direction) =>
                {
                    None
                }
                Node::Leaf(leaf) => geom_convex::ray::cast(&leaf.piece, &ray.origin, &ray.direction)
                    .map(|hit| named(hit, leaf.part)),
                Node::Branch(inner) => on_branch(inner, &WorldRay { max_t: first.t, ..*ray }),
            };
            first.offer(key, hit);
            Continue(())
        })?;
        Continue(first.search_limit())
    });
    first.hit
}

#[inline(always)]
pub(super) fn named(mut hit: RayHit<f64>, name: PartName) -> RayHit<f64> {
    hit.part = name.part;
    hit
}
