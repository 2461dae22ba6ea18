//! What `geom-mesh` asks of a mesh beyond its public API.
#![allow(missing_docs, reason = "it is not public API")]

use super::TriMesh;
use super::interior::{FillRule, Interior};
use super::solid::{each_crossing, encloses_own};
use super::windings::outward;
use alloc::vec::Vec;
use geom_convex::{ConvexPiece, Pose};
use geom_core::internal::V;
use geom_core::{Error, Real};

/// A mesh in its own coordinates, whatever its pose.
#[derive(Clone, Copy)]
pub struct OwnFrame<'a, T: Real>(pub &'a TriMesh<T>);

impl<'a, T: Real> OwnFrame<'a, T> {
    pub fn pose(self) -> &'a Pose {
        &self.0.pose
    }

    /// At least the 1-norm of any triangle's offset from the pose's pivot.
    pub fn reach(self) -> f64 {
        self.0.geometry.reach
    }

    /// `None` for a surface.
    pub fn fill_rule(self) -> Option<FillRule> {
        self.0.fill_rule()
    }

    /// The same triangles as a solid with this rule, or as a surface.
    pub fn filled(self, rule: Option<FillRule>) -> Result<TriMesh<T>, Error> {
        self.0.clone().filled(rule)
    }

    /// The union of the shells, for triangles that were made to run along each edge as often as against it.
    pub fn united(self) -> TriMesh<T> {
        debug_assert!(self.filled(Some(FillRule::NonZero)).is_ok());
        TriMesh { interior: Some(Interior::non_zero(self.0.triangles().len())), ..self.0.clone() }
    }

    /// The triangles that count towards a solid. Each is anticlockwise from outside, unless shells cross.
    pub fn outward(self) -> Vec<[u32; 3]> {
        outward(&self.0.placed(&self.0.frame()))
    }

    /// Whether a point that is not on the surface is inside it.
    pub fn encloses(self, point: &V) -> bool {
        encloses_own(&self.0.placed(&self.0.frame()), point)
    }

    /// Visits the triangles that a ray from a point crosses, each with what it adds to the winding number there.
    pub fn each_crossing(self, point: &V, visit: impl FnMut(usize, i32)) {
        self.0
            .placed(&self.0.frame())
            .at_home(|mesh| each_crossing(mesh, &ConvexPiece::point(*point), visit));
    }
}
