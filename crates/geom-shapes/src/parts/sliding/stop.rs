//! Where a sliding body stops. That is not where it gets too deep, since the dips of many sweeps would then add up.

use super::lift::Lift;
use super::slide::{SAME_PLANE, Slide, Surface};
use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::node::Leaves;
use crate::parts::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::manifold::leading_face;
use geom_convex::placed::support_point;
use geom_core::Real;
use geom_core::internal::{V, length, lesser};

/// Two normals whose cosine is above this are of one surface.
const SAME_SURFACE: f64 = 0.5;

/// Goes back from when the body is `deep` behind a surface to when it came within the margin of that. If it did not close in
/// all that way, it goes back to when it was as near as it started.
pub(super) fn before<T: Real>(slide: &Slide<T>, surface: &Surface, deep: f64) -> Option<PartImpact> {
    let normal = slide.normal_in_world(&surface.normal, deep);
    let when = |gap: f64| {
        slide.with_pair(surface.parts, 0.0, |_, leaves| {
            slide.sweep.last_at(leaves.pieces(), &normal, gap, deep)
        })?
    };
    let as_started = when(slide.started).unwrap_or(deep);
    let at_margin = when(slide.sweep.margin).filter(|time| *time < as_started);
    at_margin
        .and_then(|time| first_contact(slide, surface, [time, as_started]))
        .or_else(|| first_contact(slide, surface, [as_started, deep]))
        .or_else(|| {
            // Only the lifted body met these pieces.
            let [early, late] =
                [as_started, deep].map(|time| Some((slide.own_contact(surface.parts, time)?, time)));
            let is_as_near = |(early, _): &(PartProximity, f64)| {
                late.is_some_and(|(late, _)| early.distance() <= late.distance() + 2.0 * slide.dip)
            };
            early.filter(is_as_near).or(late).map(|(own, time)| along(slide, surface, own, time))
        })
}

/// The first contact with a surface between two times. The body may have been on other pieces of it then.
fn first_contact<T: Real>(
    slide: &Slide<T>,
    surface: &Surface,
    [time, latest]: [f64; 2],
) -> Option<PartImpact> {
    let touches = |contact: &PartProximity| contact.distance() <= slide.sweep.margin + slide.error;
    let of_whole = || {
        let is_on_plane =
            |whole: &PartProximity| (whole.proximity.normal - surface.normal).norm() <= SAME_PLANE;
        let mut whole = slide.whole_contact(time).filter(touches).filter(is_on_plane)?;
        whole.proximity.distance = lesser(whole.distance(), slide.sweep.margin);
        Some(slide.impact(whole, time))
    };
    let of_pieces =
        || Some(along(slide, surface, slide.own_contact(surface.parts, time).filter(touches)?, time));
    let later = || {
        let touch = slide.with_pair(surface.parts, 0.0, |_, leaves| {
            let found = slide.sweep.first_contact(leaves.pieces(), [time, latest])?;
            Some(PartImpact { time: found.time, contact: leaves.named(found.proximity) })
        })??;
        let own = slide.seen_by_ground(&touch);
        let is_curved = own.proximity.normal.dot(&surface.normal) > SAME_SURFACE
            && slide.allowed_normal(&own, touch.time).is_none();
        Some(if is_curved { touch } else { along(slide, surface, own, touch.time) })
    };
    if time == 0.0 { of_whole().or_else(of_pieces) } else { of_pieces().or_else(of_whole) }.or_else(later)
}

/// The contact of a surface's pieces, with its normal for their `own`.
fn along<T: Real>(slide: &Slide<T>, surface: &Surface, own: PartProximity, time: f64) -> PartImpact {
    let distance = lesser(slide.gap(surface, time).unwrap_or(own.distance()), slide.sweep.margin);
    let proximity = Proximity { distance, normal: surface.normal, ..own.proximity };
    slide.impact(PartProximity { proximity, ..own }, time)
}

/// The stop of a body that, at the `end` of its way, is as near as it started and still digs in. Many such steps would go
/// through a wall, though none gets too deep.
pub(super) fn of_creep<T: Real>(lift: &Lift<T>, end: f64) -> Option<PartImpact> {
    let slide = &lift.slide;
    let started = slide.started;
    let mut tightest = tightest(lift, end).filter(|tightest| tightest.distance() <= started + slide.error)?;
    if !digs_in(slide, &tightest, end) {
        return None;
    }
    tightest.proximity.normal = slide.allowed_normal(&tightest, end).unwrap_or(tightest.proximity.normal);
    let (exact, doubt) = slide.with_pair(tightest.parts, end, |_, leaves| {
        let pair = leaves.pair();
        (
            if pair.is_exact() { Some(tightest.proximity) } else { on_a_face(leaves, &tightest.proximity) },
            pair.doubt(),
        )
    })?;
    // A slide seems to dig in where a contact is a little off, so then it must also have sunk.
    let is_near = tightest.distance() <= started + if exact.is_some() { doubt } else { -doubt };
    tightest.proximity = exact.unwrap_or(tightest.proximity);
    let surface = Surface::of(&tightest);
    if is_near && digs_in(slide, &tightest, end) { before(slide, &surface, end) } else { None }
}

/// The contact that has the least room left, if that is within about the dip.
fn tightest<T: Real>(lift: &Lift<T>, time: f64) -> Option<PartProximity> {
    let within = lift.slide.clearance() + lift.slide.dip + lift.slide.error;
    let mut tightest: Option<(f64, PartProximity)> = None;
    lift.slide.with_nodes(time, &lift.translation, |nodes| {
        SearchLimit::within(within).pieces(nodes, &mut |leaves| {
            if let Some((room, contact)) = lift.room(leaves, within)
                && tightest.is_none_or(|(least, known)| (room, leaves.parts()) < (least, known.parts))
            {
                tightest = Some((room, leaves.named(contact)));
            }
            Continue(())
        })
    });
    tightest.map(|(_, contact)| contact)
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
    let Proximity { normal, on_a, on_b, .. } = slide.impact(*contact, time).contact.proximity;
    let [body, ground] = &slide.sweep.motions;
    let closing = (body.velocity_of(&on_a, time) - ground.velocity_of(&on_b, time)).dot(&normal);
    let slope = slide.leaving.slope + slide.dip / slide.leaving.size;
    let shift: V = body.velocity - ground.velocity;
    let pressing = shift.dot(&normal);
    closing > slope * slide.leaving.way || (pressing > slope * length(&shift) && closing > 0.5 * pressing)
}
