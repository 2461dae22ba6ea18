//! Where a sliding body stops. That is not where it gets too deep, since the dips of many sweeps would then add up.

use super::slide::{SAME_SURFACE, Slide, Surface};
use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::contacts::SAME_PLANE;
use geom_convex::Proximity;
use geom_core::Real;
use geom_core::internal::lesser;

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
        .or_else(|| beside(slide, surface, [as_started, deep]))
}

/// For pieces that only the lifted body meets. It takes the earlier of two times, unless they are then farther apart.
fn beside<T: Real>(slide: &Slide<T>, surface: &Surface, [early, late]: [f64; 2]) -> Option<PartImpact> {
    let (at_early, at_late) =
        (slide.own_contact(surface.parts, early)?, slide.own_contact(surface.parts, late)?);
    let is_as_near = at_early.distance() <= at_late.distance() + 2.0 * slide.dip;
    Some(if is_as_near {
        along(slide, surface, at_early, early)
    } else {
        along(slide, surface, at_late, late)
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
        // At a slight bend, the whole contact may still be with the face that the body slides along.
        let is_on_plane = |whole: &PartProximity| {
            (whole.proximity.normal - surface.normal).norm() <= SAME_PLANE
                && presses_alike(slide, surface, whole, time)
        };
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
            && slide.has_normal(&own, touch.time)
            && presses_alike(slide, surface, &own, touch.time);
        Some(if is_curved { touch } else { along(slide, surface, own, touch.time) })
    };
    if time == 0.0 { of_whole().or_else(of_pieces) } else { of_pieces().or_else(of_whole) }.or_else(later)
}

/// Whether a contact closes at least half as fast as it would with the normal of a surface.
fn presses_alike<T: Real>(slide: &Slide<T>, surface: &Surface, contact: &PartProximity, time: f64) -> bool {
    let proximity = Proximity { normal: surface.normal, ..contact.proximity };
    slide.closing(contact, time) >= 0.5 * slide.closing(&PartProximity { proximity, ..*contact }, time)
}

/// The contact of a surface's pieces, with its normal for their `own`.
fn along<T: Real>(slide: &Slide<T>, surface: &Surface, own: PartProximity, time: f64) -> PartImpact {
    let distance = lesser(slide.gap(surface, time).unwrap_or(own.distance()), slide.sweep.margin);
    let proximity = Proximity { distance, normal: surface.normal, ..own.proximity };
    slide.impact(PartProximity { proximity, ..own }, time)
}
