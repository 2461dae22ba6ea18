//! The nearest or deepest pair of pieces.

use super::answer::PartProximity;
use super::interior::{Surfaces, expulsion};
use super::node::{Branch, Node, Sheet, are_reversed};
use super::view::{FacetAnswer, Parts, View};
use super::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::pair::Request;
use geom_convex::{ConvexPiece, PoseChain};
use geom_core::internal::{V, lesser};
use geom_core::{Part, Real};

/// The proximity of the nearest parts that are about `within` reach, or of the deepest if some meet. The
/// first shape is under `chain`.
#[inline(never)]
pub fn proximity<T: Real>(
    [a, b]: [View<T>; 2],
    chain: Option<&PoseChain>,
    within: f64,
) -> Option<PartProximity> {
    let (a, b) = (&Node::root(a, chain)?, &Node::root(b, None)?);
    if are_reversed([a, b]) { Some(nearest([b, a], within)?.flipped()) } else { nearest([a, b], within) }
}

fn nearest<T: Real>(nodes: [&Node<T>; 2], within: f64) -> Option<PartProximity> {
    let limit = SearchLimit::within(within);
    let mut best = None;
    let _ = limit.bodies(nodes, &mut |bodies| {
        let of_surfaces = between_surfaces(bodies, &limit);
        // A facet alone would push a body that is mostly inside a solid farther in.
        let expelled = expulsion(bodies, Surfaces::given(of_surfaces.as_ref()));
        if let Some(found) = expelled.or(of_surfaces) {
            limit.lower_to(found.distance());
            found.keep_in(&mut best);
        }
        Continue(())
    });
    best
}

/// What orders the proximities within one pair of bodies, field by field. The least wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Rank {
    distance: f64,
    is_sideways: bool,
    parts: [Part; 2],
}

fn between_surfaces<T: Real>(bodies: [&Node<T>; 2], limit: &SearchLimit) -> Option<PartProximity> {
    let mut best: Option<(Rank, PartProximity)> = None;
    let _ = limit.pieces(bodies, &mut |leaves| {
        let pair = leaves.pair();
        let Ok(proximity) = pair.proximity(Request::depth(limit.get())) else { return Continue(()) };
        // Of two contacts that are equally deep but for rounding, a floor should give that of its face.
        let is_sideways = proximity.distance <= 0.0 && !leaves.have_face_normal(&proximity.normal);
        let distance =
            if is_sideways { lesser(proximity.distance + pair.noise(), 0.0) } else { proximity.distance };
        let rank = Rank { distance, is_sideways, parts: leaves.parts() };
        if best.as_ref().is_none_or(|(least, _)| rank < *least) {
            best = Some((rank, leaves.named(proximity)));
        }
        limit.lower_to(proximity.distance);
        Continue(())
    });
    best.map(|(_, found)| found)
}

/// From a point to a shape under `chain`, if that is one surface and so has a loop of its own. The distance
/// is negative inside a solid.
pub fn from_point<T: Real>(
    point: &V,
    parts: &dyn Parts<T>,
    chain: Option<&PoseChain>,
) -> Option<PartProximity> {
    let branch = Branch::new(parts, chain, None);
    let Sheet { facets, frame } = branch.sheet()?;
    let FacetAnswer { facet, answer: mut proximity } = facets.nearest_to_point(frame, point)?;
    if proximity.distance > 0.0 && facets.is_solid() && facets.encloses(frame, &ConvexPiece::point(*point)) {
        proximity.distance = -proximity.distance;
        proximity.normal = -proximity.normal;
    }
    Some(PartProximity { proximity, parts: [Part::default(), branch.part(facet)] })
}
