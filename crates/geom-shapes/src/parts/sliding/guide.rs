//! Faces that a body slides along with no lift, since it has no room for one: the sides of a slot that it just fits.
//!
//! What lies behind such a *guide* is left out of the sweep, for as long as the body is not too deep behind its plane.

use super::slide::{Face, Slide, Surface};
use crate::parts::node::Leaves;
use geom_convex::placed::extent_along;
use geom_core::Real;
use geom_core::internal::{V, greater, lesser};

/// Two normals whose cosine is below minus this are across from each other, as in a slot or on something thin.
pub(super) const ACROSS: f64 = 0.25;
/// A normal that is this near to a surface's is of the same contact, which has turned.
const TURNED: f64 = 0.1;
/// Pieces slide past each other if they close in by under this share of the way.
const SLIDES: f64 = 1e-4;

#[derive(Clone)]
pub(super) struct Guide {
    pub face: Face,
    /// From the body to the face, when that was found.
    pub gap: f64,
    /// How deep the body may get, if it may get as deep anywhere else. At half its thickness, two guides would let it into
    /// a seam.
    deepest: f64,
}

impl Guide {
    /// `None` if the body is half way through the surface, or would be when it dips.
    pub fn new<T: Real>(slide: &Slide<T>, surface: &Surface, time: f64) -> Option<Self> {
        let (face, gap) = (slide.face(surface)?, slide.gap(surface, time)?);
        let deepest = 0.5 * slide.thickness(&surface.normal, time);
        (slide.dip - lesser(gap, 0.0) < deepest).then_some(Self { face, gap, deepest })
    }

    pub fn may_sink<T: Real>(&self, slide: &Slide<T>) -> bool {
        slide.height() < self.deepest
    }

    /// The least gap that the body may have.
    pub fn least_gap<T: Real>(&self, slide: &Slide<T>) -> f64 {
        if self.may_sink(slide) {
            slide.too_deep()
        } else {
            greater(lesser(self.gap, 0.0) - slide.dip, slide.too_deep())
        }
    }

    /// One for the pieces of a surface that is no longer their guide, if that is only because their contact has turned.
    pub fn turned<T: Real>(slide: &Slide<T>, surface: &Surface, time: f64) -> Option<Self> {
        let own = slide.own_contact(surface.parts, time)?;
        let is_same =
            (own.proximity.normal - surface.normal).norm() <= TURNED && slide.has_normal(&own, time);
        Self::with_room(slide, &Surface::of(&own), time).filter(|_| is_same)
    }

    /// One along which the pieces of a surface are not too deep, as the side of a doorway is for its front.
    pub fn beside<T: Real>(slide: &Slide<T>, surface: &Surface, time: f64) -> Option<Self> {
        let parts = surface.parts;
        let contact = slide.own_contact(parts, time).filter(|own| has_room(slide, own.distance()))?;
        let own = contact.proximity.normal;
        let along = |normal: V| {
            Self::with_room(slide, &Surface { normal, parts }, time)
                .filter(|_| normal.dot(&surface.normal) > -ACROSS)
        };
        let holds = |test: &dyn Fn(Leaves) -> bool| {
            slide.with_pair(parts, time, |_, leaves| test(leaves)) == Some(true)
        };

        let contacts = slide.contacts_near(time);
        let faces = contacts.iter().filter_map(|contact| slide.face(&Surface::of(contact)));
        let covering = faces.filter(|face| holds(&|leaves| face.covers(leaves.pieces()[1], slide.dip)));
        covering.filter_map(|face| along(face.normal)).max_by(|a, b| a.gap.total_cmp(&b.gap)).or_else(|| {
            // A stout piece that slides past another is in no seam, whatever the whole shapes say.
            let is_stout = |Leaves([body, _]): Leaves| {
                body.sheet().is_none() && extent_along(&body.piece, &own) > 2.0 * slide.height()
            };
            let slides = slide.closing(&contact, time) <= SLIDES * slide.leaving.way;
            let guide =
                along(own).filter(|guide| guide.gap.abs() < 0.5 * slide.dip && slides && holds(&is_stout))?;
            Some(Self { deepest: 0.0, ..guide })
        })
    }

    fn with_room<T: Real>(slide: &Slide<T>, surface: &Surface, time: f64) -> Option<Self> {
        // A thin body that may sink would also fit under a wall.
        let fits =
            |guide: &Self| has_room(slide, guide.gap) && (guide.may_sink(slide) || guide.gap > -slide.dip);
        Self::new(slide, surface, time).filter(fits)
    }
}

/// Whether a sweep could go on from a gap.
fn has_room<T: Real>(slide: &Slide<T>, gap: f64) -> bool {
    gap > slide.too_deep() + 2.0 * slide.error
}
