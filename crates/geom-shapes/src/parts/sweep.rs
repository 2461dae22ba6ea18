//! The earliest impact among the pairs of pieces.

use super::answer::PartImpact;
use super::interior::{Surfaces, expulsion};
use super::node::{Leaves, Node};
use super::view::View;
use super::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::sweep::{FirstContact, LinearSweep};
use geom_core::Real;

#[inline(never)]
pub fn sweep<T: Real>(views: [View<T>; 2], sweep: &LinearSweep) -> Option<PartImpact> {
    let nodes = Node::roots(views)?;
    let limit = SearchLimit::along(sweep);
    let mut first: Option<PartImpact> = None;
    let mut offer = |impact: PartImpact| {
        let order = |impact: &PartImpact| (impact.time, impact.contact.distance(), impact.contact.parts);
        if first.as_ref().is_none_or(|first| order(&impact) < order(first)) {
            first = Some(impact);
            limit.lower_to(impact.time);
        }
    };
    let _ = limit.bodies(nodes.each_ref(), &mut |bodies| {
        let mut surfaces = Surfaces::Apart;
        let _ = limit.pieces(bodies, &mut |leaves| {
            if surfaces == Surfaces::Apart && leaves.bound_a_solid() && leaves.pair().intersects() {
                surfaces = Surfaces::Meeting;
            }
            if let Some(impact) = of_pieces(leaves, sweep, limit.get()) {
                offer(impact);
            }
            Continue(())
        });
        if let Some(contact) = expulsion(bodies, surfaces)
            && !sweep.leaves(&contact.proximity.normal)
        {
            offer(PartImpact { time: 0.0, contact });
        }
        Continue(())
    });
    first
}

fn of_pieces(leaves: Leaves, sweep: &LinearSweep, limit: f64) -> Option<PartImpact> {
    let Leaves([a, b]) = leaves;
    let FirstContact { time, mut proximity } = sweep.first_contact(&a.piece, &b.piece, None, limit)?;
    // A shape that slides along a surface must not catch on the edges between its facets.
    if sweep.ignores_leaving {
        let unmoved = Proximity { on_a: proximity.on_a - sweep.displacement * time, ..proximity };
        if let Some(normal) = leaves.allowed_normal(&unmoved) {
            if sweep.leaves(&normal) {
                return None;
            }
            proximity.normal = normal;
        }
    }
    Some(PartImpact { time, contact: leaves.named(proximity) })
}
