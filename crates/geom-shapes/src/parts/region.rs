//! Where to search among the parts of a shape.

use core::ops::ControlFlow;
use geom_bvh::fixed::Path;
use geom_convex::region::{QueryRegion, SUM_ERROR, SweptSieve};
use geom_core::Bounds;
use geom_core::internal::{V, is_finite, sum_norm};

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

/// The rounding of a sieve is bounded for a sweep that ends by this time.
const LATEST: f64 = 2.0;

/// Bounds of where a box goes between two times.
pub fn bounds_along(path: &Path, times: [f64; 2]) -> Bounds<f64> {
    let [first, last] = times.map(|time| path.start + path.direction * time);
    let half = path.half.add_scalar(SUM_ERROR * f64::EPSILON * (sum_norm(&path.start) + sum_norm(&last)));
    if !is_finite(&half) {
        return Bounds::everything();
    }
    Bounds::new((first.inf(&last) - half).into(), (first.sup(&last) + half).into())
}

impl Region<'_> {
    /// For a sweep, what excludes four triangles at once up to `limit`.
    #[inline]
    pub fn swept_sieve(&self, limit: f64) -> Option<SweptSieve> {
        match self {
            Self::Swept { path, piece, margin } if limit <= LATEST => {
                piece.swept_sieve(&path.direction, *margin)
            }
            Self::Near(_) | Self::Along(_) | Self::Swept { .. } => None,
        }
    }

    /// Bounds of all of it up to `limit`.
    #[inline]
    pub fn bounds(&self, limit: f64) -> Bounds<f64> {
        match self {
            Self::Near(piece) => piece.bounds().expanded(limit),
            Self::Along(path) | Self::Swept { path, .. } => bounds_along(path, [0.0, limit]),
        }
    }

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
