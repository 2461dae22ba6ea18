//! Two hulls, by a ball around each and a ball inside each. That settles many pairs before they are placed.

use crate::hull::HullGeometry;
use crate::piece::{ConvexPiece, Core};
use crate::placed::{Anchor, PairFrame};
use geom_exact::Estimate;

/// `None` unless both pieces are hulls, of a moderate size.
#[inline(always)]
pub fn estimate(a: &ConvexPiece, b: &ConvexPiece) -> Option<Estimate<f64>> {
    let (Core::Hull(first, _), Core::Hull(second, _)) = (&a.core, &b.core) else { return None };
    let (from, to) = (Anchor::of(a), Anchor::of(b));
    let frame = PairFrame::new(&from, &to, 0.0);
    let gap = ((to.point - from.point) + (to.offset - from.offset)).norm() - (a.radius() + b.radius());
    // The centre of its bounds need not be in a hull.
    let inner = |hull: &HullGeometry| {
        if hull.inradius >= 0.0 { hull.inradius * hull.stretch } else { -f64::INFINITY }
    };
    (frame.scale == 1.0).then(|| Estimate {
        floor: gap - (first.circumradius * first.stretch + second.circumradius * second.stretch),
        ceiling: gap - (inner(first) + inner(second)),
        error: frame.position_error,
    })
}
