//! The earliest impact among the pairs of pieces.

use super::answer::PartImpact;
use super::contacts::allowed_normal;
use super::node::{Leaves, Node};
use super::view::View;
use super::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::sweep::{FirstContact, LinearSweep};
use geom_core::Real;
use geom_core::internal::{Footing, V, lesser, reject, unit};

/// A body may be this many times as far behind the face that it meets as it is sunk at the start,
const DEEPER: f64 = 2.0;
/// and this share of its size, for the error of a curved normal.
const LEANING: f64 = 1e-6;

/// For shapes that do not start in contact, or a sweep that ignores leaving and starts on `footing`.
#[inline(never)]
pub fn sweep<T: Real>(views: [View<T>; 2], sweep: &LinearSweep, footing: &Footing) -> Option<PartImpact> {
    let nodes = Node::roots(views)?;
    let nodes = nodes.each_ref();
    let limit = SearchLimit::along(sweep);
    let mut first: Option<PartImpact> = None;
    let _ = limit.pieces(nodes, &mut |leaves| {
        let mut found = sweep.first_contact_from(footing, leaves.pieces(), &|| None, limit.get());
        if sweep.ignores_leaving {
            found = found.and_then(|found| allowed(found, leaves, nodes, sweep, footing));
        }
        if let Some(FirstContact { time, proximity }) = found {
            PartImpact { time, contact: leaves.named(proximity) }.keep_in(&mut first);
            limit.lower_to(time);
        }
        Continue(())
    });
    first
}

/// An impact with a normal that both whole shapes have. `None` if it is only with an edge inside one, and the motion
/// leaves the face there.
fn allowed<T: Real>(
    mut impact: FirstContact,
    leaves: Leaves,
    nodes: [&Node<T>; 2],
    sweep: &LinearSweep,
    footing: &Footing,
) -> Option<FirstContact> {
    if footing.planes.iter().any(|plane| plane.normal == impact.proximity.normal) {
        return Some(impact);
    }
    let unmoved =
        Proximity { on_a: impact.proximity.on_a - sweep.displacement * impact.time, ..impact.proximity };
    let Some(normal) = allowed_normal(nodes, leaves, &unmoved) else { return Some(impact) };
    let gap = footing.planes.iter().map(|plane| plane.gap).fold(sweep.margin, lesser);
    if sweep.passes_over(leaves.pieces(), &normal, gap) {
        return None;
    }
    // A neighbour that only overhangs the pieces, as a lintel does a post, offers a face that the body is far behind.
    let [own, _] = leaves.pieces();
    let sunk = -DEEPER * lesser(gap, 0.0) + sweep.rounding(own) + LEANING * own.size();
    let is_met = |normal: &V| {
        let behind = sweep.displacement.dot(normal) * impact.time - leaves.pair().gap_along(normal);
        behind <= sunk && !sweep.leaves(normal)
    };
    // Where the post stands on the floor, the pieces' own normal may lean on that.
    let upright = footing.planes.iter().filter_map(|plane| unit(&reject(&unmoved.normal, &plane.normal)));
    impact.proximity.normal = [normal].into_iter().chain(upright).find(is_met).unwrap_or(unmoved.normal);
    Some(impact)
}
