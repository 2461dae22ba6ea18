//! Steps that are too short to get too deep. Many of them would still go through a wall.

use super::lift::Lift;
use super::slide::{Slide, Surface};
use super::stop;
use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::contacts::SAME_PLANE;
use crate::parts::node::Leaves;
use geom_convex::Proximity;
use geom_convex::manifold::leading_face;
use geom_convex::placed::support_point;
use geom_core::Real;
use geom_core::internal::length;

/// A motion of this share of the body's size is what is left of one that was meant to be none.
const RESIDUE: f64 = 64.0 * f64::EPSILON;

/// The stop of a body that, at the `end` of its way, is as near as it started and still digs in.
pub(super) fn impact<T: Real>(lift: &Lift<T>, end: f64) -> Option<PartImpact> {
    let slide = &lift.slide;
    let mut contact = lift.tightest(end, &|_, _| true)?;
    if contact.distance() > slide.started + slide.error || !digs_in(slide, &contact, end) {
        return None;
    }
    contact.proximity.normal = slide.allowed_normal(&contact, end);
    let (doubt, exact) = slide.with_pair(contact.parts, end, |_, leaves| {
        let pair = leaves.pair();
        (
            pair.doubt(),
            if pair.is_exact() { Some(contact.proximity) } else { on_a_face(leaves, &contact.proximity) },
        )
    })?;
    // A slide seems to dig in where a contact is a little off, so then it must also have sunk.
    let is_near = contact.distance() <= slide.started + if exact.is_some() { doubt } else { -doubt };
    contact.proximity = exact.unwrap_or(contact.proximity);
    if is_near && digs_in(slide, &contact, end) {
        stop::before(slide, &Surface::of(&contact), end)
    } else {
        None
    }
}

/// The contact of curved pieces to its last digits, if it is on a face of either.
fn on_a_face(leaves: Leaves, contact: &Proximity) -> Option<Proximity> {
    [(1, -1.0), (0, 1.0)].into_iter().find_map(|(place, sign): (usize, f64)| {
        let outward = leading_face(leaves.pieces()[place], &(contact.normal * sign))?;
        let (normal, other) = (outward * sign, leaves.pieces()[1 - place]);
        let point = other.core.is_bounded().then(|| support_point(other, &-outward))?;
        ((normal - contact.normal).norm() <= SAME_PLANE).then_some(Proximity {
            normal,
            on_a: point,
            on_b: point,
            ..*contact
        })
    })
}

/// Whether a contact closes by more than the dip for each length of the body that it goes. The shift is tried alone too,
/// since a fast spin may hide how short it is.
fn digs_in<T: Real>(slide: &Slide<T>, contact: &PartProximity, time: f64) -> bool {
    let [body, ground] = &slide.sweep.motions;
    let (closing, shift) = (slide.closing(contact, time), body.velocity - ground.velocity);
    let pressing = shift.dot(&slide.normal_in_world(&contact.proximity.normal, time));
    let slope = slide.leaving.slope + slide.dip / slide.leaving.size;
    let by_shift = pressing > slope * length(&shift) && closing > 0.5 * pressing;
    closing > RESIDUE * slide.size && (closing > slope * slide.leaving.way || by_shift)
}
