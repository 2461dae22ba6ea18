//! The first lift of a body that starts in contact.
//!
//! Mostly that is along the contact's normal. But a corner needs a lift off each side, and pieces that line up exactly can hide
//! how deep a body is, or offer it a way out through a wall. So no lift counts until it is seen to free the body.

use super::lift::{Lift, MOST_MOVES};
use super::slide::{Face, SAME_PLANE, Slide, Surface};
use crate::parts::answer::PartProximity;
use crate::parts::contacts::{allowed_normal, outer_faces, way_apart};
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_convex::pair::Request;
use geom_core::Real;
use geom_core::internal::{V, greater, length, lesser, unit};

/// Whole shapes may be this many times as deep as two of their pieces,
const DEEPER: f64 = 2.0;
/// or hide a depth of this share of the body's size. A longer way out may be through something, or up out of a hole.
const HIDDEN: f64 = 0.03;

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

/// Whether to believe a gap between whole shapes, given that between two of their pieces.
fn is_borne_out<T: Real>(slide: &Slide<T>, gap: f64, own: f64) -> bool {
    -gap <= greater(-DEEPER * own + slide.dip, HIDDEN * slide.size)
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
    for _ in 0..MOST_MOVES {
        if lift.is_free() {
            let is_deeper = lift.slide.started < slide.started - slide.error;
            return Some(if is_deeper { lowered(lift, slide.started) } else { lift });
        }
        let (gap, surface) = shallowest_in_the_way(&lift, &faces)?;
        lift.slide.started = lesser(lift.slide.started, gap);
        lift.translation = lift.goal_off(&surface, 0.0)?;
    }
    None
}

/// Among some `faces` and the ground's own, the one that a piece which is not yet free is least far behind, and that gap.
fn shallowest_in_the_way<T: Real>(lift: &Lift<T>, faces: &[Face]) -> Option<(f64, Surface)> {
    let mut shallowest: Option<(f64, Surface)> = None;
    let _ = lift.each_in_the_way(&mut |nodes, leaves| {
        let (pair, leaf) = (leaves.pair(), leaves.0[1]);
        let covering = faces.iter().filter(|face| face.covers(&leaf.piece, lift.slide.dip));
        let outer = outer_faces(nodes[1], leaf, &lift.slide.middle, pair.noise());
        let Ok(own) = pair.proximity(Request::depth(f64::INFINITY)) else { return Continue(()) };
        let normals = covering.map(|face| face.normal).chain(outer.into_iter().map(|outward| -outward));
        // Two faces that are nearly parallel meet along the normal of only one.
        let is_nearly = |normal: &V| (own.normal - normal).norm() <= 2.0 * SAME_PLANE;
        let or_own = |normal: V| {
            [
                Some(normal),
                (is_nearly(&normal) && allowed_normal(nodes, leaves, &own).is_none()).then_some(own.normal),
            ]
        };
        let of_pieces = lesser(own.distance, lift.slide.started);
        for normal in normals.flat_map(or_own).flatten() {
            let gap = pair.gap_along(&normal) - lift.height_over(&normal);
            if shallowest.is_none_or(|(widest, _)| gap > widest) && is_borne_out(&lift.slide, gap, of_pieces)
            {
                shallowest = Some((gap, Surface { normal, parts: leaves.parts() }));
            }
        }
        Continue(())
    });
    shallowest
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
