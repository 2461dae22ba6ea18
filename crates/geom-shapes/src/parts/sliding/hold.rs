//! What still holds a body that is being lifted free at the start, and how deep that takes it to be.

use super::guide::ACROSS;
use super::lift::Lift;
use super::slide::{Face, Slide, Surface};
use crate::parts::contacts::{SAME_PLANE, allowed_normal, outer_faces};
use crate::parts::node::{Leaves, Node};
use core::ops::ControlFlow::Continue;
use geom_convex::pair::Request;
use geom_core::Real;
use geom_core::internal::{V, greater, lesser};

/// Whole shapes may be this many times as deep as two of their pieces,
const DEEPER: f64 = 2.0;
/// or hide a depth of this share of the body's size. A longer way out may be through something, or up out of a hole.
const HIDDEN: f64 = 0.03;

/// Whether to believe a gap between whole shapes, given that between two of their pieces.
pub(super) fn is_borne_out<T: Real>(slide: &Slide<T>, gap: f64, own: f64) -> bool {
    -gap <= greater(-DEEPER * own + slide.dip, HIDDEN * slide.size)
}

/// A surface, and the gap that the body has from it with no lift.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    surface: Surface,
    pub gap: f64,
}

impl Hold {
    pub fn lift_off<T: Real>(&self, lift: &mut Lift<T>) -> Option<()> {
        lift.slide.started = lesser(lift.slide.started, self.gap);
        lift.translation = lift.goal_off(&self.surface, 0.0)?;
        Some(())
    }

    fn keep_in(self, shallowest: &mut Option<Self>) {
        if shallowest.is_none_or(|known| self.gap > known.gap) {
            *shallowest = Some(self);
        }
    }
}

/// The shallowest holds of the pairs of pieces that are not yet free.
#[derive(Default)]
pub(super) struct InTheWay {
    /// Along the normal of a face, if the pieces bear that out.
    pub face: Option<Hold>,
    /// Along their own normal, if that leads out through a face of the ground.
    pub edge: Option<Hold>,
}

impl InTheWay {
    /// `None` if the body is free. Some `faces` are tried besides those of each piece of the ground.
    pub fn of<T: Real>(lift: &Lift<T>, faces: &[Face]) -> Option<Self> {
        let mut found: Option<Self> = None;
        let _ = lift.each_in_the_way(&mut |nodes, leaves| {
            found.get_or_insert_default().add(lift, faces, nodes, leaves);
            Continue(())
        });
        found
    }

    fn add<T: Real>(&mut self, lift: &Lift<T>, faces: &[Face], nodes: [&Node<T>; 2], leaves: Leaves) {
        let (slide, pair, ground) = (&lift.slide, leaves.pair(), leaves.0[1]);
        let Ok(own) = pair.proximity(Request::depth(f64::INFINITY)) else { return };
        let along = |normal: V| Hold {
            surface: Surface { normal, parts: leaves.parts() },
            gap: pair.gap_along(&normal) - lift.height_over(&normal),
        };
        let outer = outer_faces(nodes[1], ground, &slide.middle, pair.noise());
        if outer.iter().any(|outward| outward.dot(&own.normal) < -ACROSS) {
            along(own.normal).keep_in(&mut self.edge);
        }

        let covering = faces.iter().filter(|face| face.covers(&ground.piece, slide.dip));
        for normal in covering.map(|face| face.normal).chain(outer.iter().map(|outward| -outward)) {
            // Two faces that are nearly parallel meet along the normal of only one.
            let is_nearly = (own.normal - normal).norm() <= 2.0 * SAME_PLANE;
            let of_body = (is_nearly && allowed_normal(nodes, leaves, &own).is_none()).then_some(own.normal);
            for hold in [normal].into_iter().chain(of_body).map(along) {
                if is_borne_out(slide, hold.gap, lesser(own.distance, slide.started)) {
                    hold.keep_in(&mut self.face);
                }
            }
        }
    }
}
