//! The triangles that rise from a point of a surface.

use super::placed::PlacedSurface;
use crate::parts::probe::Probe;
use crate::parts::region::Flow;
use crate::parts::triangles::Triangles;
use core::ops::ControlFlow::Continue;
use geom_convex::region::RelativePoint;
use geom_core::internal::{V, face_normal};

impl<G: Triangles> PlacedSurface<'_, G> {
    /// Visits the face normal of each triangle that rises from a probe.
    pub fn rising_faces(&self, probe: &Probe, visit: &mut dyn FnMut(V) -> Flow) -> Flow {
        let RelativePoint { point, error } = self.frame.relative(&probe.point);
        let near = probe.near + error + self.stored_rounding(&point);
        let local = Probe { point, up: self.frame.axes.to_local(&probe.up), near, ..*probe };
        self.triangles_near(&point, near, |_, corners| {
            if local.sees_triangle(&corners)
                && let Some(face) = face_normal(&corners)
            {
                return visit(self.frame.axes.to_world(&face));
            }
            Continue(())
        })
    }
}
