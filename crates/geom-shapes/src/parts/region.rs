//! Where to search among the parts of a shape.

use core::ops::ControlFlow;
use geom_bvh::fixed::Path;
use geom_convex::region::QueryRegion;
use geom_core::internal::V;

/// Whether a walk goes on.
pub type Flow = ControlFlow<()>;

/// It is in the shape's own frame.
pub enum Region<'a> {
    /// Near a piece. The limit is a distance.
    Near(&'a QueryRegion<'a>),
    /// Where a box goes. The limit is a multiple of the path's direction.
    Along(Path),
    /// The same for a piece in that box, and all that comes within a margin of it.
    Swept { path: Path, piece: &'a QueryRegion<'a>, margin: f64 },
}

impl Region<'_> {
    /// Whether a triangle is certainly not in it.
    #[inline(always)]
    pub fn excludes(&self, corners: &[V; 3], limit: f64) -> bool {
        match self {
            Self::Near(piece) => piece.is_clear_of(corners, limit),
            Self::Along(_) => false,
            Self::Swept { path, piece, margin } => {
                piece.stays_clear_of(corners, &(path.direction * limit), *margin)
            }
        }
    }
}
