//! Keeping the manifolds of two whole shapes in their cache.

use super::excerpt::{Attempt, on_excerpts};
use super::name::PartName;
use super::node::{Node, with_leaves};
use super::roots::Roots;
use super::view::View;
use geom_convex::manifold::{Keeper, RawManifold};
use geom_convex::pair::Need;
use geom_convex::placed::diagonal;
use geom_convex::stance::Stance;
use geom_core::Real;
use geom_core::internal::{KeptPatch, Terms, greater, lesser};

/// A manifold, and the pieces that it is between.
pub struct PartManifold {
    pub manifold: RawManifold,
    pub parts: [PartName; 2],
}

/// Gives each manifold to `store` as a patch, and then says when they hold. `None` unless all can be kept.
/// `contact` gives the signed distance of shapes that are not both convex.
pub fn keep<T: Real>(
    views: [View<T>; 2],
    stances: &[Stance; 2],
    margin: T,
    manifolds: &[PartManifold],
    contact: impl Fn() -> Option<f64>,
    mut store: impl FnMut(KeptPatch),
) -> Option<Terms> {
    let deepest = manifolds.iter().map(|found| -found.manifold.deepest().distance).fold(0.0, greater);
    let mut on = |roots: &Roots<T>| {
        roots.with_nodes(|nodes| of_nodes(nodes, stances, margin, manifolds, &contact, &mut store)).flatten()
    };
    // The manifolds name the blocks of the first excerpt, unless they are too deep for that.
    let roots = Roots::in_order(views);
    let on_blocks =
        |roots: &Roots<T>, room: f64| Attempt::Done(if deepest <= room { on(roots) } else { None });
    on_excerpts(&roots, T::widen(margin), on_blocks).unwrap_or_else(|| on(&roots))
}

fn of_nodes<T: Real>(
    nodes: [&Node<T>; 2],
    stances: &[Stance; 2],
    margin: T,
    manifolds: &[PartManifold],
    contact: &dyn Fn() -> Option<f64>,
    store: &mut dyn FnMut(KeptPatch),
) -> Option<Terms> {
    let size = nodes.iter().filter_map(|node| diagonal(&node.envelope())).reduce(lesser)?;
    let mut keeper = Keeper::new(stances, size, T::widen(margin), T::widen(T::EPSILON))?;
    let mut own = None;
    let mut doubt = 0.0;
    for PartManifold { manifold, parts } in manifolds {
        let mut patch = None;
        with_leaves(nodes, *parts, |leaves| {
            let pair = leaves.pair();
            // A body behind a one-sided facet is pushed to its front as soon as it touches.
            if pair.is_plain() && !leaves.is_at_a_back(&manifold.normal()) {
                doubt = greater(doubt, pair.doubt());
                own = pair.measure(f64::INFINITY, Need::Depth, None).ok().map(|own| own.distance);
                patch = own.and_then(|own| keeper.patch(&pair, own, manifold, PartName::public(*parts)));
            }
        });
        store(patch?);
    }
    let are_convex = nodes.iter().all(|node| node.branch().is_none());
    keeper.terms(if are_convex { own? } else { contact()? }, doubt)
}
