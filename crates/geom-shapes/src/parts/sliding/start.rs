//! The first lift of a body that starts in contact.
//!
//! Mostly that is along the contact's normal. But a corner needs a lift off each side, and pieces that line up exactly can hide
//! how deep a body is, or offer it a way out through a wall. So no lift counts until it is seen to free the body.

use super::hold::{Hold, InTheWay, OuterFaces, is_borne_out};
use super::lift::{Lift, MOST_MOVES};
use super::slide::{Face, Slide, Surface};
use crate::parts::answer::PartProximity;
use crate::parts::contacts::way_apart;
use alloc::vec::Vec;
use geom_core::Real;
use geom_core::internal::{V, length, lesser, unit};

/// `None` if none is found that frees the body.
pub(super) fn first_lift<T: Real>(slide: Slide<T>) -> Option<Lift<T>> {
    let Some(start) = slide.start.filter(|_| slide.height() > 0.0) else {
        return Some(Lift::new(slide, V::zeros()));
    };
    let normal = start.proximity.normal;
    let along_contact = || Some(Lift::new(slide, normal * -slide.height())).filter(Lift::is_free);
    let own = slide.own_contact(start.parts, 0.0)?.distance();
    let is_sure =
        slide.is_shallow(&normal, start.distance(), 0.0) && is_borne_out(&slide, start.distance(), own);
    let first = if is_sure {
        along_contact().or_else(|| off_each_plane(slide, Some(start)))
    } else {
        off_each_plane(slide, None).or_else(along_contact).or_else(|| off_each_plane(slide, Some(start)))
    };
    first.or_else(|| along_the_way_out(slide))
}

/// Lifts the body off one plane after another, the shallowest first. It may rely on a `known` contact.
fn off_each_plane<T: Real>(mut slide: Slide<T>, known: Option<PartProximity>) -> Option<Lift<T>> {
    if known.is_none() {
        slide.started = slide.leaving.distance;
    }
    let contacts = slide.contacts_near(0.0);
    let surfaces =
        contacts.iter().chain(known.iter().filter(|known| slide.is_sound(known, 0.0))).map(Surface::of);
    let faces: Vec<Face> = surfaces.filter_map(|surface| slide.face(&surface)).collect();

    let mut lift = Lift::new(slide, V::zeros());
    if lift.is_free() {
        // It is wholly inside a solid.
        lift.translation = lift.goal_off(&Surface::of(&known?), 0.0)?;
    }
    let lift = freed(lift, &faces)?;
    let is_deeper = lift.slide.started < slide.started - slide.error;
    Some(if is_deeper { lowered(lift, slide.started) } else { lift })
}

fn freed<'a, T: Real>(mut lift: Lift<'a, T>, faces: &[Face]) -> Option<Lift<'a, T>> {
    let outer = &mut OuterFaces::default();
    for _ in 0..MOST_MOVES {
        let Some(InTheWay { face, edge }) = InTheWay::of(&lift, faces, outer) else { return Some(lift) };
        let behind_face = face.map_or(f64::NEG_INFINITY, |face| face.gap);
        if behind_face < lift.slide.started - lift.slide.error
            && let Some(free) = off_edges(lift.clone(), edge, behind_face, outer)
        {
            return Some(free);
        }
        face?.lift_off(&mut lift)?;
    }
    None
}

/// Frees a body along the pieces' own normals, if it is less deep along those than `behind_face`. One that is askew on the
/// edge of a post only touches it, though it is behind both its faces. Such a normal may be a seam's, so none becomes a guide.
fn off_edges<'a, T: Real>(
    mut lift: Lift<'a, T>,
    mut edge: Option<Hold>,
    behind_face: f64,
    outer: &mut OuterFaces,
) -> Option<Lift<'a, T>> {
    let guides = lift.guides.len();
    for _ in 0..MOST_MOVES {
        edge.filter(|edge| edge.gap > behind_face + lift.slide.error)?.lift_off(&mut lift)?;
        if lift.guides.len() > guides {
            break;
        }
        let Some(next) = InTheWay::of(&lift, &[], outer) else { return Some(lift) };
        edge = next.edge;
    }
    None
}

fn along_the_way_out<T: Real>(slide: Slide<T>) -> Option<Lift<T>> {
    let way = way_apart(slide.views)?;
    let heading = unit(&way)?;
    let is_near = is_borne_out(&slide, -length(&way), slide.started);
    let lift = Lift::new(slide, -(way + heading * (slide.clearance() + slide.dip)));
    (is_near && lift.is_free()).then(|| lowered(lift, slide.started))
}

/// Brings a free lift down until it rests, and so learns how near the body starts. That is no farther than is `proven`.
fn lowered<T: Real>(mut lift: Lift<T>, proven: f64) -> Lift<T> {
    lift.slide.started = lesser(proven, lift.gap_at_guides());
    // The first way down may end on a plane whose piece the body then has left.
    lift.come_down();
    lift.come_down();
    lift.slide.started = lesser(lift.slide.started, lift.gap_at_planes());
    lift
}
