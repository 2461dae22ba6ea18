//! The whole shapes at one time of their motions. The second stays put, and the first is posed as that sees it.

use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::contacts::allowed_normal;
use crate::parts::node::{Leaves, Node, with_leaves};
use crate::parts::proximity::proximity;
use crate::parts::view::View;
use geom_convex::pair::Request;
use geom_convex::placed::inner_point;
use geom_convex::turning::TurningSweep;
use geom_convex::{Pose, PoseChain, Proximity};
use geom_core::Real;
use geom_core::internal::V;

fn pose_at<T: Real>(first: &View<T>, sweep: &TurningSweep, time: f64) -> Option<Pose> {
    let [own, other] = &sweep.motions;
    let middle = first.with_envelope(inner_point)?;
    Some(Pose::about(middle, own.rotation_seen_by(other, time), own.shift_seen_by(other, &middle, time)))
}

/// Their contact in the world, unless they are well beyond `within`.
pub(super) fn contact_at<T: Real>(
    views: [View<T>; 2],
    sweep: &TurningSweep,
    time: f64,
    within: f64,
) -> Option<PartProximity> {
    let other = &sweep.motions[1];
    let found = proximity(views, Some(&pose_at(&views[0], sweep, time)?), Request::depth(within)).ok()?;
    let Proximity { distance, normal, on_a, on_b } = found.proximity;
    let [on_a, on_b] = [on_a, on_b].map(|point| point + other.shift_of(&point, time));
    let normal = other.spin.at(time).apply(&normal);
    Some(PartProximity { proximity: Proximity { distance, normal, on_a, on_b }, ..found })
}

/// An impact with a normal that both whole shapes have, which that of two pieces at a seam need not be.
pub fn with_allowed_normal<T: Real>(
    views: [View<T>; 2],
    sweep: &TurningSweep,
    mut impact: PartImpact,
) -> Option<PartImpact> {
    let (other, time) = (&sweep.motions[1], impact.time);
    let pose = pose_at(&views[0], sweep, time)?;
    let chain = PoseChain { pose: &pose, parent: None };
    let nodes = [&Node::root(views[0], Some(&chain))?, &Node::root(views[1], None)?];
    let turn = other.spin.at(time);
    let Proximity { distance, normal, on_a, on_b } = impact.contact.proximity;
    let [on_a, on_b] = [on_a, on_b].map(|point| other.start_of(&point, time));
    let unmoved = Proximity { distance, normal: turn.undo(&normal), on_a, on_b };
    with_leaves(nodes, impact.contact.parts, |leaves| {
        let of_floor = pressed_floor(sweep, &impact)
            .filter(|floor| is_under(leaves, &turn.undo(floor), distance, sweep));
        if let Some(floor) = of_floor {
            impact.contact.proximity.normal = floor;
        } else if let Some(normal) = allowed_normal(nodes, leaves, &unmoved) {
            impact.contact.proximity.normal = turn.apply(&normal);
        }
    });
    Some(impact)
}

/// The normal of the floor that the shapes started on, if they press on it at an impact.
fn pressed_floor(sweep: &TurningSweep, &PartImpact { time, contact }: &PartImpact) -> Option<V> {
    let normal = sweep.motions[sweep.ground].spin.at(time).apply(&sweep.leaving?.floor?.normal);
    let [own, other] = sweep.motions.map(|motion| motion.velocity_of(&contact.proximity.on_b, time));
    ((own - other).dot(&normal) > 0.0).then_some(normal)
}

/// Whether two pieces at some `distance` are no nearer along the floor's normal, or no deeper than the shapes are sunk.
fn is_under(leaves: Leaves, normal: &V, distance: f64, sweep: &TurningSweep) -> bool {
    let pair = leaves.pair();
    sweep.leaving.is_some_and(|leaving| {
        let least = if leaving.distance > sweep.touch { distance } else { leaving.distance };
        pair.gap_along(normal) >= least - 2.0 * leaving.dip(sweep.touch + pair.doubt())
    })
}
