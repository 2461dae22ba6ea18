//! The nearest pair of pieces, or the deepest contact of shapes that meet.

use super::answer::PartProximity;
use super::contacts;
use super::interior::is_enclosed;
use super::node::{Branch, Node, Sheet};
use super::roots::Roots;
use super::view::{FacetAnswer, Parts, View};
use super::walk::SearchLimit;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::pair::{Need, NoProximity, Request};
use geom_convex::{Pose, PoseChain};
use geom_core::internal::V;
use geom_core::{Part, Real};

/// The first shape is under `pose`.
#[inline(never)]
pub fn proximity<T: Real>(
    views: [View<T>; 2],
    pose: Option<&Pose>,
    request: Request,
) -> Result<PartProximity, NoProximity> {
    let roots = Roots::new(views, pose);
    let search = |nodes: [&Node<T>; 2]| {
        let wants_depth = request.need != Need::Distance;
        match wants_depth.then(|| contacts::deepest_at_rest(nodes)).flatten() {
            Some(Some(deepest)) => return Ok(deepest),
            Some(None) if !(request.within > 0.0) => return Err(NoProximity::Beyond),
            Some(None) | None => {}
        }
        match nearest(nodes, request.within) {
            Err(NoProximity::Meeting) if wants_depth => contacts::deepest(&roots).ok_or(NoProximity::Beyond),
            nearest => nearest,
        }
    };
    let found = roots.with_nodes(search).ok_or(NoProximity::Beyond)??;
    Ok(if roots.are_reversed { found.flipped() } else { found })
}

/// The proximity of the nearest pieces that are about `within` reach, unless the shapes meet.
fn nearest<T: Real>(nodes: [&Node<T>; 2], within: f64) -> Result<PartProximity, NoProximity> {
    let limit = SearchLimit::within(within);
    let mut best = None;
    let search = limit.bodies(nodes, &mut |bodies| {
        limit.pieces(bodies, &mut |leaves| {
            match leaves.pair().proximity(Request { within: limit.get(), ..Request::distance() }) {
                Ok(proximity) => {
                    limit.lower_to(proximity.distance);
                    leaves.named(proximity).keep_in(&mut best);
                }
                Err(NoProximity::Meeting) => return Break(()),
                Err(NoProximity::Beyond) => {}
            }
            Continue(())
        })?;
        if is_enclosed(bodies) { Break(()) } else { Continue(()) }
    });
    if search.is_break() { Err(NoProximity::Meeting) } else { best.ok_or(NoProximity::Beyond) }
}

/// From a point to a shape under `pose`, if that is one surface and so has a loop of its own. The distance
/// is negative inside a solid.
pub fn from_point<T: Real>(point: &V, parts: &dyn Parts<T>, pose: Option<&Pose>) -> Option<PartProximity> {
    let chain = pose.map(|pose| PoseChain { pose, parent: None });
    let branch = Branch::new(parts, chain.as_ref(), None);
    let Sheet { facets, frame, .. } = branch.sheet()?;
    let FacetAnswer { facet, answer: proximity } = facets.signed_proximity(frame, point)?;
    Some(PartProximity { proximity, parts: [Part::default(), branch.part(facet)] })
}
