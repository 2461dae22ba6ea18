//! Keeping the manifolds of two whole shapes in their cache.

use super::node::{Node, with_leaves};
use super::view::View;
use geom_convex::manifold::{Keeper, RawManifold};
use geom_convex::pair::Need;
use geom_convex::placed::diagonal;
use geom_convex::stance::Stance;
use geom_core::internal::{KeptPatch, Terms, greater, lesser};
use geom_core::{Part, Real};

/// A manifold, and the pieces that it is between.
pub struct PartManifold {
    pub manifold: RawManifold,
    pub parts: [Part; 2],
}

/// Gives each manifold to `store` as a patch, and then says when they hold. `None` unless all can be kept.
/// `contact` gives the signed distance of shapes that are not both convex.
pub fn keep<T: Real>(
    views: [View<T>; 2],
    stances: &[Stance; 2],
    margin: T,
    manifolds: &[PartManifold],
    contact: impl FnOnce() -> Option<f64>,
    mut store: impl FnMut(KeptPatch),
) -> Option<Terms> {
    let nodes = Node::roots(views)?;
    let size = nodes.iter().filter_map(|node| diagonal(&node.envelope())).reduce(lesser)?;
    let mut keeper = Keeper::new(stances, size, T::widen(margin), T::widen(T::EPSILON))?;
    let mut own = None;
    let mut doubt = 0.0;
    for PartManifold { manifold, parts } in manifolds {
        let mut patch = None;
        with_leaves(nodes.each_ref(), *parts, |leaves| {
            let pair = leaves.pair();
            // A body behind a one-sided facet is pushed to its front as soon as it touches.
            if pair.is_plain() && !leaves.is_at_a_back(&manifold.normal()) {
                doubt = greater(doubt, pair.doubt());
                own = pair.measure(f64::INFINITY, Need::Depth, None).ok().map(|own| own.distance);
                patch = own.and_then(|own| keeper.patch(&pair, own, manifold, *parts));
            }
        });
        store(patch?);
    }
    let are_convex = nodes.iter().all(|node| node.branch().is_none());
    keeper.terms(if are_convex { own? } else { contact()? }, doubt)
}
