//! The manifolds of every pair of pieces within a margin.

use super::answer::PartProximity;
use super::interior::{Surfaces, expulsion};
use super::node::Node;
use super::view::View;
use super::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::manifold::{RawManifold, within_margin};
use geom_core::{Part, Real};

#[inline(never)]
pub fn manifolds<T: Real>(views: [View<T>; 2], margin: T, report: &mut dyn FnMut(&RawManifold, [Part; 2])) {
    let Some(nodes) = Node::roots(views) else { return };
    let limit = SearchLimit::within(T::widen(margin));
    let _ = limit.bodies(nodes.each_ref(), &mut |bodies| {
        if let Some(single) = of_bodies(bodies, &limit, margin, report) {
            report(&RawManifold::Single(single.proximity), single.parts);
        }
        Continue(())
    });
}

/// Reports the manifolds of the bodies' pieces. Returns one more contact if those do not say enough.
fn of_bodies<T: Real>(
    bodies: [&Node<T>; 2],
    limit: &SearchLimit,
    margin: T,
    report: &mut dyn FnMut(&RawManifold, [Part; 2]),
) -> Option<PartProximity> {
    // Facets would push a body whose middle is inside a solid every way at once.
    if let Some(expelled) = expulsion(bodies, Surfaces::Meeting) {
        return Some(expelled);
    }
    let mut deepest = None;
    let mut has_reported = false;
    let _ = limit.pieces(bodies, &mut |leaves| {
        let pair = leaves.pair();
        let Some(proximity) = within_margin(&pair, None, margin) else { return Continue(()) };
        leaves.named(proximity).keep_in(&mut deepest);
        let manifold = match leaves.allowed_normal(&proximity) {
            Some(normal) => RawManifold::along(&pair, &normal, margin),
            None => Some(RawManifold::around(&pair, &proximity, margin)),
        };
        if let Some(manifold) = manifold {
            report(&manifold, leaves.parts());
            has_reported = true;
        }
        Continue(())
    });
    let enclosed = match Surfaces::given(deepest.as_ref()) {
        Surfaces::Apart => expulsion(bodies, Surfaces::Apart),
        Surfaces::Meeting => None,
    };
    // Bodies that have a contact must have a manifold, even if every normal was disallowed.
    enclosed.or(deepest.filter(|_| !has_reported))
}
