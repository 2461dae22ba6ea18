//! The earliest impact among the pairs of pieces.

use super::answer::PartImpact;
use super::contacts::{StartContacts, allowed_normal};
use super::node::{Leaves, Node};
use super::view::View;
use super::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::sweep::{FirstContact, LinearSweep};
use geom_core::Real;
use geom_core::internal::{Footing, lesser, round_up};

/// For shapes that do not start in contact, or a sweep that ignores leaving. `foreign` is what the first starts on
/// among other shapes.
#[inline(never)]
pub fn sweep<T: Real>(views: [View<T>; 2], sweep: &LinearSweep, foreign: &Footing) -> Option<PartImpact> {
    let nodes = Node::roots(views)?;
    let nodes = nodes.each_ref();
    let mut footing = foreign.clone();
    if sweep.ignores_leaving {
        let start = StartContacts::new(views, round_up(sweep.margin + sweep.rounding(&nodes[0].envelope())))?;
        if let Some(contact) = start.inside.filter(|contact| !sweep.leaves(&contact.proximity.normal)) {
            return Some(PartImpact { time: 0.0, contact });
        }
        footing.planes.extend(start.footing.planes);
    }

    let limit = SearchLimit::along(sweep);
    let mut first: Option<PartImpact> = None;
    let _ = limit.pieces(nodes, &mut |leaves| {
        let mut found = sweep.first_contact_from(&footing, leaves.pieces(), &|| None, limit.get());
        if sweep.ignores_leaving {
            found = found.and_then(|found| allowed(found, leaves, nodes, sweep, &footing));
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
    if !sweep.leaves(&normal) {
        impact.proximity.normal = normal;
    }
    Some(impact)
}
