//! What a body starts in, as its first lift shows that. The contacts of its pieces can miss a face, if they lie in seams.

use super::faces::faces_behind;
use super::wedge::Wedge;
use super::{start, with_slide};
use crate::parts::answer::PartProximity;
use crate::parts::view::View;
use alloc::vec::Vec;
use geom_convex::Proximity;
use geom_convex::turning::{Leaving, TurningSweep};
use geom_core::Real;
use geom_core::internal::{PlaneSource, StartPlane};

pub struct Bed {
    /// The faces of the ground that it is lifted off or guided by, or the contacts of its pieces if it is wedged.
    pub faces: Vec<StartPlane>,
    /// The signed distance between the shapes.
    pub gap: f64,
}

/// `None` if no lift frees the body.
#[inline(never)]
pub fn bed<T: Real>(
    views: [View<T>; 2],
    sweep: &TurningSweep,
    leaving: Leaving,
    start: PartProximity,
) -> Option<Bed> {
    let as_plane = |contact: Proximity| {
        let Proximity { normal, on_b, distance, .. } =
            if sweep.ground == 1 { contact } else { contact.flipped() };
        StartPlane { normal, point: on_b, gap: distance, source: PlaneSource::Bed }
    };
    with_slide(views, sweep, leaving, Some(start), |slide| {
        let lift = start::first_lift(*slide);
        if let Some(Wedge { contacts, gap }) = Wedge::of(slide, lift.as_ref()) {
            let touching =
                contacts.into_iter().filter(|contact| contact.distance <= sweep.margin + slide.error);
            let as_pair = |contact| StartPlane { source: PlaneSource::Pair, ..as_plane(contact) };
            return Some(Bed { faces: touching.map(as_pair).collect(), gap });
        }
        let lift = lift?;
        Some(Bed { faces: faces_behind(&lift).map(as_plane).collect(), gap: lift.slide.started })
    })
}
