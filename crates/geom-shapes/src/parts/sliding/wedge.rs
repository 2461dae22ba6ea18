//! A body that is too large for its slot. It may be only a little way into each side, though its way out is long.
//!
//! That way says nothing of how deep the body may get elsewhere, so the contacts of its pieces stand in for it.

use super::faces::faces_behind;
use super::hold::{HIDDEN, OuterFaces, leads_out};
use super::lift::Lift;
use super::slide::Slide;
use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::contacts::one_for_each_plane;
use crate::parts::walk::SearchLimit;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::pair::Request;
use geom_core::Real;
use geom_core::internal::{V, lesser};

/// Two normals whose cosine is below minus this may wedge a body.
const OPPOSED: f64 = 0.9;
/// A slot is this many times as wide as a body is deep in it. A seam that a blade lies in is not.
const WIDER: f64 = 4.0;
/// A contact is not what stops a body if it closes by under this share of what another does.
const BARELY: f64 = 0.1;
/// Of the contacts, only so many of the deepest are kept.
const MOST_CONTACTS: usize = 32;

pub(super) struct Wedge {
    /// Those of pieces at time 0 that lead out through a face of the ground: one for each plane, the deepest first.
    pub contacts: Vec<Proximity>,
    /// The least signed distance of any two pieces.
    pub gap: f64,
}

impl Wedge {
    /// `None` if the body has room, or its first `lift` is only as long as a contact of two pieces or a seam explains.
    pub fn of<T: Real>(slide: &Slide<T>, lift: Option<&Lift<T>>) -> Option<Self> {
        let slide = lift.map_or(slide, |lift| &lift.slide);
        let own = slide.own_contact(slide.start?.parts, 0.0)?;
        if lesser(own.distance(), 0.0) - slide.dip <= slide.started {
            return None;
        }
        let found = Some(Self::gather(slide))
            .filter(|found| (lesser(found.gap, 0.0) - slide.started).abs() > slide.dip)?;
        let slot = |one: &Proximity, other: &Proximity| {
            let (excess, across) = (-one.distance - other.distance, one.on_b - other.on_b);
            let width = lesser(across.dot(&one.normal), -across.dot(&other.normal));
            (one.normal.dot(&other.normal) < -OPPOSED && excess > slide.dip && width > WIDER * excess)
                .then_some((one.normal, width))
        };
        let (side, width) =
            found.contacts.iter().find_map(|one| found.contacts.iter().find_map(|other| slot(one, other)))?;
        // A body that lies askew is well behind the plane of a side too.
        let is_side =
            |face: &Proximity| face.normal.dot(&side).abs() > OPPOSED && width > -WIDER * face.distance;
        let mut faces = lift.into_iter().flat_map(faces_behind);
        let is_in_seam = faces.any(|face| face.distance < found.gap - slide.dip && !is_side(&face));
        (!is_in_seam).then_some(found)
    }

    /// A facet that is sunk in a side first touches the ground's other facets from behind. That is no reason to stop, so an
    /// impact takes the normal of the contact that the body presses most.
    pub fn blame<T: Real>(&self, slide: &Slide<T>, impact: PartImpact) -> PartImpact {
        let contact = slide.seen_by_ground(&impact);
        let along =
            |normal: V| PartProximity { proximity: Proximity { normal, ..contact.proximity }, ..contact };
        let closing = |contact: &PartProximity| slide.closing(contact, impact.time);
        let pressed = self
            .contacts
            .iter()
            .map(|own| along(own.normal))
            .max_by(|a, b| closing(a).total_cmp(&closing(b)));
        pressed
            .filter(|pressed| closing(&contact) < BARELY * closing(pressed))
            .map_or(impact, |pressed| slide.impact(pressed, impact.time))
    }

    fn gather<T: Real>(slide: &Slide<T>) -> Self {
        let within = slide.clearance() + lesser(slide.height(), HIDDEN * slide.size);
        let (mut all, mut gap, mut outer) = (Vec::new(), f64::INFINITY, OuterFaces::default());
        slide.with_nodes(0.0, &V::zeros(), |nodes| {
            SearchLimit::within(within).pieces(nodes, &mut |leaves| {
                if let Ok(own) = leaves.pair().proximity(Request::depth(within)) {
                    gap = lesser(gap, own.distance);
                    if leads_out(outer.of(slide, nodes, leaves), &own.normal) {
                        all.push(own);
                    }
                }
                Continue(())
            })
        });
        Self { contacts: one_for_each_plane(all, |own| *own, MOST_CONTACTS, |_| true), gap }
    }
}
