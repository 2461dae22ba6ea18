//! The triangles that rise from a point of a mesh.

use super::geometry::PlacedMesh;
use crate::parts::{Flow, Probe};
use core::ops::ControlFlow::Continue;
use geom_convex::region::RelativePoint;
use geom_core::Real;
use geom_core::internal::{V, face_normal};

pub(super) fn rising_faces<T: Real>(
    mesh: &PlacedMesh<T>,
    probe: &Probe,
    visit: &mut dyn FnMut(V) -> Flow,
) -> Flow {
    let RelativePoint { point, error } = mesh.frame.relative(&probe.point);
    let near = probe.near + error + mesh.stored_rounding(&point);
    let local = Probe { point, up: mesh.frame.axes.to_local(&probe.up), near, ..*probe };
    mesh.triangles_near(&point, near, |_, corners| {
        if local.sees_triangle(&corners)
            && let Some(face) = face_normal(&corners)
        {
            return visit(mesh.frame.axes.to_world(&face));
        }
        Continue(())
    })
}
