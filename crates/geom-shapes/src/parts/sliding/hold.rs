//! What still holds a body that is being lifted free at the start, and how deep that takes it to be.

use super::guide::ACROSS;
use super::lift::Lift;
use super::slide::{Face, Slide, Surface};
use crate::parts::contacts::{SAME_PLANE, allowed_normal, outer_faces};
use crate::parts::name::PartName;
use crate::parts::node::{Leaves, Node};
use alloc::collections::BTreeMap;
use arrayvec::ArrayVec;
use core::ops::ControlFlow::Continue;
use geom_convex::pair::Request;
use geom_core::Real;
use geom_core::internal::{V, greater, lesser};

/// Whole shapes may be this many times as deep as two of their pieces,
const DEEPER: f64 = 2.0;
/// or hide a depth of this share of the body's size. A longer way out may be through something, or up out of a hole.
pub(super) const HIDDEN: f64 = 0.03;

/// Whether to believe a gap between whole shapes, given that between two of their pieces.
pub(super) fn is_borne_out<T: Real>(slide: &Slide<T>, gap: f64, own: f64) -> bool {
    -gap <= greater(-DEEPER * own + slide.dip, HIDDEN * slide.size)
}

/// The normals of the outer faces of the ground's pieces. They are slow to find, and many pairs ask for the same.
#[derive(Default)]
pub(super) struct OuterFaces(BTreeMap<PartName, ArrayVec<V, 7>>);

impl OuterFaces {
    pub fn of<T: Real>(&mut self, slide: &Slide<T>, nodes: [&Node<T>; 2], leaves: Leaves) -> &[V] {
        let find = || outer_faces(nodes[1], leaves.0[1], &slide.middle, leaves.pair().noise());
        self.0.entry(leaves.parts()[1]).or_insert_with(find)
    }
}

/// Whether the way out along a contact's normal is through one of the `outer` faces of a piece of the ground.
pub(super) fn leads_out(outer: &[V], normal: &V) -> bool {
    outer.iter().any(|outward| outward.dot(normal) < -ACROSS)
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
    pub fn of<T: Real>(lift: &Lift<T>, faces: &[Face], outer: &mut OuterFaces) -> Option<Self> {
        let mut found: Option<Self> = None;
        let _ = lift.each_in_the_way(&mut |nodes, leaves| {
            found.get_or_insert_default().add(
                lift,
                faces,
                outer.of(&lift.slide, nodes, leaves),
                nodes,
                leaves,
            );
            Continue(())
        });
        found
    }

    fn add<T: Real>(
        &mut self,
        lift: &Lift<T>,
        faces: &[Face],
        outer: &[V],
        nodes: [&Node<T>; 2],
        leaves: Leaves,
    ) {
        let (slide, pair, ground) = (&lift.slide, leaves.pair(), leaves.0[1]);
        let Ok(own) = pair.proximity(Request::depth(f64::INFINITY)) else { return };
        let along = |normal: V| Hold {
            surface: Surface { normal, parts: leaves.parts() },
            gap: pair.gap_along(&normal) - lift.height_over(&normal),
        };
        if leads_out(outer, &own.normal) {
            along(own.normal).keep_in(&mut self.edge);
        }

        let covering = faces.iter().filter(|face| face.covers(&ground.piece, slide.dip));
        let is_believed = |hold: &Hold| is_borne_out(slide, hold.gap, lesser(own.distance, slide.started));
        let mut is_nearly = false;
        for normal in covering.map(|face| face.normal).chain(outer.iter().map(|outward| -outward)) {
            is_nearly |= (own.normal - normal).norm() <= 2.0 * SAME_PLANE;
            let hold = along(normal);
            if is_believed(&hold) {
                hold.keep_in(&mut self.face);
            }
        }
        // Two faces that are nearly parallel meet along the normal of only one. That is slow to check.
        let of_body = along(own.normal);
        if is_nearly
            && is_believed(&of_body)
            && self.face.is_none_or(|known| of_body.gap > known.gap + pair.noise())
            && allowed_normal(nodes, leaves, &own).is_none()
        {
            self.face = Some(of_body);
        }
    }
}
