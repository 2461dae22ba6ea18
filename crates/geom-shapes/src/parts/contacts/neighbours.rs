//! What the rest of a shape has to say about a normal of one of its pieces.
//!
//! Neighbours are found by position. So soups, T-junctions, the parts of a compound and meshes that lie side by
//! side in one need no adjacency.

use crate::parts::node::{Leaf, Node};
use crate::parts::probe::Probe;
use crate::parts::region::Flow;
use crate::parts::view::View;
use crate::parts::walk::SearchLimit;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::ConvexPiece;
use geom_convex::manifold::leading_face;
use geom_convex::pair::{Pair, Request};
use geom_convex::placed::support_point;
use geom_core::Real;
use geom_core::internal::V;

/// A point is buried in a part, and not at a seam with it, if it is deeper than this share of the part's size.
const BURIED: f64 = 1e-3;

/// What rises from a point.
#[derive(Default)]
pub(super) struct Obstruction {
    /// Of the faces that do, the outward normal that is nearest to the probe's direction.
    pub face: Option<V>,
    /// Whether the point is well inside another part.
    pub is_buried: bool,
}

enum Riser<'a> {
    Facet { normal: V },
    Part { piece: &'a ConvexPiece<'a>, depth: f64 },
}

pub(super) fn is_obstructed<T: Real>(shape: &Node<T>, probe: &Probe) -> bool {
    risers(shape, probe, &mut |_| Break(())).is_break()
}

pub(super) fn obstruction<T: Real>(shape: &Node<T>, probe: &Probe) -> Option<Obstruction> {
    let mut found: Option<Obstruction> = None;
    let _ = risers(shape, probe, &mut |riser| {
        let found = found.get_or_insert_default();
        let face = match riser {
            Riser::Facet { normal } => Some(normal * 1.0_f64.copysign(normal.dot(&probe.up))),
            Riser::Part { piece, depth } => {
                found.is_buried |= depth > probe.near + BURIED * piece.size();
                leading_face(piece, &probe.up).filter(|&up| !rises(piece, &Probe { up, ..*probe }))
            }
        };
        let closeness = |face: Option<V>| face.map(|face| face.dot(&probe.up));
        if closeness(face) > closeness(found.face) {
            found.face = face;
        }
        Continue(())
    });
    found
}

/// Whether a convex piece that holds the probe's point rises from it.
pub(super) fn rises(piece: &ConvexPiece, probe: &Probe) -> bool {
    probe.sees(&(support_point(piece, &probe.up) - probe.point))
}

fn risers<T: Real>(shape: &Node<T>, probe: &Probe, visit: &mut dyn FnMut(Riser) -> Flow) -> Flow {
    let point = ConvexPiece::point(probe.point);
    let (Node::Branch(_), Some(at)) = (shape, Node::root(View::Convex(point), None)) else {
        return Continue(());
    };
    SearchLimit::within(probe.near).bodies([shape, &at], &mut |[body, _]| match body {
        Node::Branch(branch) => branch.sheet().map_or(Continue(()), |sheet| {
            sheet.facets.rising_faces(sheet.frame, probe, &mut |normal| visit(Riser::Facet { normal }))
        }),
        Node::Leaf(Leaf { piece, .. }) if rises(piece, probe) => {
            match Pair::new(&point, piece).proximity(Request::depth(probe.near)) {
                Ok(found) if found.distance <= probe.near => {
                    visit(Riser::Part { piece, depth: -found.distance })
                }
                Ok(_) | Err(_) => Continue(()),
            }
        }
        Node::Leaf(_) => Continue(()),
    })
}
