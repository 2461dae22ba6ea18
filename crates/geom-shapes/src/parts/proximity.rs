//! The nearest pair of pieces, or the deepest contact of shapes that meet.

use super::answer::{FacetAnswer, PartProximity};
use super::cells::CellAnswer;
use super::contacts;
use super::interior::is_enclosed;
use super::intersects::do_meet;
use super::name::PartName;
use super::node::{Branch, Leaves, Node, Sheet};
use super::region::Region;
use super::roots::Roots;
use super::view::{Parts, View};
use super::walk::SearchLimit;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::pair::{Need, NoProximity, Request};
use geom_convex::region::QueryRegion;
use geom_convex::{ConvexPiece, Pose, PoseChain, Proximity};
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
    if let Some(Sheet { facets, frame, .. }) = branch.sheet() {
        let FacetAnswer { facet, answer } = facets.signed_proximity(frame, point)?;
        return Some(to_part(branch, facet as u64, answer));
    }
    parts.finest_cell().filter(|_| need != Need::Distance)?;
    deepest_exit(point, &Node::root(View::Convex(ConvexPiece::point(*point)), None)?, &shape)
}

/// The way out of the part that a point is deepest in, with all the cells of one solid as one part. `None` if it is in none.
fn deepest_exit<T: Real>(point: &V, probe: &Node<T>, shape: &Node<T>) -> Option<PartProximity> {
    if !do_meet([shape, probe]) {
        return None;
    }
    let branch = match (probe, shape) {
        (_, Node::Branch(branch)) => branch,
        (Node::Leaf(probe), Node::Leaf(leaf)) => {
            let leaves = Leaves([probe, leaf]);
            return Some(leaves.named(leaves.pair().proximity(Request::depth(0.0)).ok()?));
        }
        (Node::Branch(_), Node::Leaf(_)) => return None,
    };
    if let Some(Sheet { facets, frame, .. }) = branch.sheet() {
        let FacetAnswer { facet, answer } = facets.signed_proximity(frame, point)?;
        return Some(to_part(branch, facet as u64, answer));
    }
    if let Some(cells) = branch.parts.cells() {
        let CellAnswer { key, answer } = cells.exit(&branch.frame, point)?;
        return Some(to_part(branch, key, answer));
    }
    let mut deepest = None;
    let _ = branch.parts.search(
        &Region::Near(&QueryRegion::new(&branch.frame, &probe.envelope())),
        0.0,
        &mut |key| {
            branch.with_child(key, |child| {
                if let Some(found) = deepest_exit(point, probe, child) {
                    found.keep_in(&mut deepest);
                }
                Continue(())
            })?;
            Continue(0.0)
        },
    );
    deepest
}

fn to_part<T: Real>(branch: &Branch<T>, key: u64, proximity: Proximity) -> PartProximity {
    PartProximity { proximity, parts: [PartName::default(), branch.part(key)] }
}
