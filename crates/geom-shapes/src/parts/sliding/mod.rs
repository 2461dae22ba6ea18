//! A turning sweep that ignores leaving, when either shape is made of parts.
//!
//! Pieces that overlap say little of their whole shapes: a blade that slips down a seam is never deeper in one piece than
//! it is thick. Shapes that are apart have no such trouble. So the smaller shape, the *body*, is lifted off the larger, the
//! *ground*, by the depth that it may have (`start`), and is swept like that. While it touches nothing, it is no deeper.
//!
//! When it does touch (`touch`), it is lifted off that surface too (`lift`), or slides along it if there is no room (`guide`).
//! If it already is lifted off it, it has got too deep, and the sweep goes back to where that began (`stop`).
//! A body that no short lift can free is also held to the depth of its pieces (`wedge`).
//!
//! A straight sweep uses only the first lift, to learn what the body starts in (`bed`).

mod bed;
mod creep;
mod faces;
mod guide;
mod hold;
mod lift;
mod slide;
mod start;
mod stop;
mod touch;
mod wedge;

pub use bed::{Bed, bed};

use super::answer::{PartImpact, PartProximity};
use super::turning::sweep_from;
use super::view::View;
use geom_convex::turning::{Leaving, TurningSweep};
use geom_core::Real;
use lift::Lift;
use slide::Slide;
use touch::Passage;
use wedge::Wedge;

/// A body is lifted again this often only if it keeps one depth while the normal goes round.
const MOST_TOUCHES: usize = 64;

/// `start` is the contact of shapes that start within about the margin. The distance of `leaving` takes no account of it.
#[inline(never)]
pub fn sliding_sweep<T: Real>(
    views: [View<T>; 2],
    sweep: &TurningSweep,
    leaving: Leaving,
    start: Option<PartProximity>,
) -> Option<PartImpact> {
    let impact = with_slide(views, sweep, leaving, start, first_impact)?;
    Some(if sweep.ground == 1 { impact } else { PartImpact { contact: impact.contact.flipped(), ..impact } })
}

/// Takes the smaller shape for the body.
fn with_slide<T: Real, R>(
    views: [View<T>; 2],
    sweep: &TurningSweep,
    leaving: Leaving,
    start: Option<PartProximity>,
    work: impl FnOnce(&Slide<T>) -> Option<R>,
) -> Option<R> {
    if sweep.ground == 1 {
        return work(&Slide::new(views, sweep, leaving, start)?);
    }
    let swapped = TurningSweep { motions: [sweep.motions[1], sweep.motions[0]], ground: 1, ..*sweep };
    work(&Slide::new([views[1], views[0]], &swapped, leaving, start.map(|start| start.flipped()))?)
}

fn first_impact<T: Real>(slide: &Slide<T>) -> Option<PartImpact> {
    let lift = start::first_lift(*slide);
    let wedge = Wedge::of(slide, lift.as_ref());
    let impact = lift.map_or_else(|| by_pieces(slide, 0.0), while_lifted);
    let Some(wedge) = wedge else { return impact };
    let deeper = by_pieces(&Slide { started: wedge.gap, ..*slide }, 0.0);
    let first = impact.into_iter().chain(deeper).min_by(|a, b| a.time.total_cmp(&b.time))?;
    Some(wedge.blame(slide, first))
}

fn while_lifted<T: Real>(mut lift: Lift<T>) -> Option<PartImpact> {
    let mut time = 0.0;
    for _ in 0..MOST_TOUCHES {
        let Some(touch) = lift.next_touch(time) else { return creep::impact(&lift, 1.0) };
        time = touch.time;
        match lift.pass(&touch) {
            Passage::Passed => {}
            Passage::TooDeep(surface) => {
                let impact = stop::before(&lift.slide, &surface, time)?;
                let earlier = creep::impact(&lift, impact.time);
                return earlier.filter(|earlier| earlier.time < impact.time).or(Some(impact));
            }
            Passage::Unknown => break,
        }
    }
    by_pieces(&lift.slide, time)
}

/// Goes on from some time, for a body that cannot be kept lifted. Each pair of pieces answers for its own depth.
fn by_pieces<T: Real>(slide: &Slide<T>, time: f64) -> Option<PartImpact> {
    let sweep =
        TurningSweep { leaving: Some(Leaving { distance: slide.started, ..slide.leaving }), ..*slide.sweep };
    let impact = sweep_from(slide.views, None, &sweep, time, &|_, start| start)?;
    let mut contact = slide.seen_by_ground(&impact);
    contact.proximity.normal = slide.allowed_normal(&contact, impact.time);
    Some(slide.impact(contact, impact.time))
}
