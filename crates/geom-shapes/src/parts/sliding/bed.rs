//! What a body starts in, as its first lift shows that. The contacts of its pieces can miss a face, if they lie in seams.

use super::slide::{Face, Slide};
use super::{start, with_slide};
use crate::parts::answer::PartProximity;
use crate::parts::contacts::SAME_PLANE;
use crate::parts::node::Leaves;
use crate::parts::view::View;
use crate::parts::walk::SearchLimit;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::manifold::leading_face;
use geom_convex::pair::Request;
use geom_convex::placed::support_point;
use geom_convex::turning::{Leaving, TurningSweep};
use geom_core::Real;
use geom_core::internal::{PlaneSource, StartPlane, V};

pub struct Bed {
    /// The faces of the ground that it is lifted off or guided by.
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
        let lift = start::first_lift(*slide)?;
        let contact = |face: Face| {
            deepest_behind(&lift.slide, &face).filter(|deepest| !lift.can_spare(&face, deepest.distance))
        };
        Some(Bed { faces: lift.faces().filter_map(contact).map(as_plane).collect(), gap: lift.slide.started })
    })
}

/// The contact along a face of the deepest pieces that start within the margin, and are not too deep to be of that face.
fn deepest_behind<T: Real>(slide: &Slide<T>, face: &Face) -> Option<Proximity> {
    let within = slide.sweep.margin + slide.error;
    let deeper_than = |least: f64, leaves: Leaves| {
        let (pair, ground) = (leaves.pair(), leaves.pieces()[1]);
        // A lift's normal is measured across a tiny gap, so the piece's own is more exact.
        let normal = -leading_face(ground, &-face.normal)?;
        let distance = pair.gap_along(&normal);
        let is_of_face = (normal - face.normal).norm() <= SAME_PLANE
            && (slide.too_deep()..least).contains(&distance)
            && face.covers(ground, slide.dip)
            && pair.proximity(Request::depth(within)).is_ok_and(|own| own.distance <= within);
        let on_b = is_of_face.then(|| support_point(ground, &-normal))?;
        Some(Proximity { distance, normal, on_a: on_b - normal * distance, on_b })
    };
    let mut deepest: Option<Proximity> = None;
    slide.with_nodes(0.0, &V::zeros(), |nodes| {
        SearchLimit::within(within).pieces(nodes, &mut |leaves| {
            deepest = deeper_than(deepest.map_or(within, |deepest| deepest.distance), leaves).or(deepest);
            Continue(())
        })
    });
    deepest
}
