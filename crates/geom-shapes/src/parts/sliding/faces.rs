//! The faces of the ground that a body starts behind, and how far. Pieces that lie in seams are not as deep as that.

use super::lift::Lift;
use super::slide::{Face, Slide};
use crate::parts::contacts::{SAME_PLANE, allowed_normal};
use crate::parts::node::{Leaves, Node};
use crate::parts::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::manifold::leading_face;
use geom_convex::pair::Request;
use geom_convex::placed::support_point;
use geom_core::Real;
use geom_core::internal::V;

/// A normal whose cosine with a face's is above this may be that of its edge. A seam's is farther off.
const LEANS: f64 = 0.75;

/// The contact with each face that a first lift needs.
pub(super) fn faces_behind<T: Real>(lift: &Lift<T>) -> impl Iterator<Item = Proximity> {
    lift.faces().filter_map(|face| {
        deepest_behind(&lift.slide, &face).filter(|deepest| !lift.can_spare(&face, deepest.distance))
    })
}

/// The contact along a face of the deepest pieces that start within the margin, and are not too deep to be of that face.
fn deepest_behind<T: Real>(slide: &Slide<T>, face: &Face) -> Option<Proximity> {
    let within = slide.sweep.margin + slide.error;
    let deeper_than = |least: f64, nodes: [&Node<T>; 2], leaves: Leaves| {
        let (pair, ground) = (leaves.pair(), leaves.pieces()[1]);
        // A lift's normal is measured across a tiny gap, so the piece's own is more exact.
        let normal = -leading_face(ground, &-face.normal)?;
        let distance = pair.gap_along(&normal);
        let is_on_edge = |own: &Proximity| {
            own.normal.dot(&normal) > LEANS
                && (own.normal - normal).norm() > SAME_PLANE
                && allowed_normal(nodes, leaves, own).is_none()
        };
        let is_of_face = (normal - face.normal).norm() <= SAME_PLANE
            && (slide.too_deep()..least).contains(&distance)
            && face.covers(ground, slide.dip)
            && pair
                .proximity(Request::depth(within))
                .is_ok_and(|own| own.distance <= within && !is_on_edge(&own));
        let on_b = is_of_face.then(|| support_point(ground, &-normal))?;
        Some(Proximity { distance, normal, on_a: on_b - normal * distance, on_b })
    };
    let mut deepest: Option<Proximity> = None;
    slide.with_nodes(0.0, &V::zeros(), |nodes| {
        SearchLimit::within(within).pieces(nodes, &mut |leaves| {
            deepest =
                deeper_than(deepest.map_or(within, |deepest| deepest.distance), nodes, leaves).or(deepest);
            Continue(())
        })
    });
    deepest
}
