//! The nearest pair of pieces, or the deepest contact of shapes that meet.

use super::answer::{FacetAnswer, PartProximity};
use super::cells::CellAnswer;
use super::contacts;
use super::interior::is_enclosed;
use super::intersects::do_meet;
use super::name::PartName;
use super::node::{Node, Sheet};
use super::roots::Roots;
use super::view::{Parts, View};
use super::walk::SearchLimit;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::pair::{Need, NoProximity, Request};
use geom_convex::{ConvexPiece, Pose, PoseChain};
use geom_core::Real;
use geom_core::internal::V;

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

/// From a point to a shape under `pose`, if that has a loop of its own: a surface has, and cells have for the way out
/// of them. The distance is negative inside a solid.
pub fn from_point<T: Real>(
    point: &V,
    parts: &dyn Parts<T>,
    pose: Option<&Pose>,
    need: Need,
) -> Option<PartProximity> {
    let chain = pose.map(|pose| PoseChain { pose, parent: None });
    let shape = Node::root(View::Parts(parts), chain.as_ref())?;
    let branch = shape.branch()?;
    let named =
        |key: u64, proximity| PartProximity { proximity, parts: [PartName::default(), branch.part(key)] };
    if let Some(Sheet { facets, frame, .. }) = branch.sheet() {
        let FacetAnswer { facet, answer } = facets.signed_proximity(frame, point)?;
        return Some(named(facet as u64, answer));
    }
    let cells = parts.cells().filter(|_| need != Need::Distance)?;
    let is_inside = do_meet([&shape, &Node::root(View::Convex(ConvexPiece::point(*point)), None)?]);
    let CellAnswer { key, answer } = is_inside.then(|| cells.exit(&branch.frame, point))??;
    Some(named(key, answer))
}
