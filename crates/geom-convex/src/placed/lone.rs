//! What can be asked of one piece.

use super::frame::{Anchor, PairFrame};
use super::placed_core::PlacedCore;
use crate::piece::{ConvexPiece, Core};
use crate::pose::PoseChain;
use crate::tolerance::TOUCH_PADDING;
use geom_core::Bounds;
use geom_core::internal::{V, float_above, length, unit};

/// A piece alone in its frame.
pub struct LonePiece<'a> {
    pub frame: PairFrame,
    pub core: PlacedCore<'a>,
    /// How far beyond the placed core the true one, and all that counts as touching it, can reach.
    pub padding: f64,
}

impl<'a> LonePiece<'a> {
    #[inline]
    pub fn new(piece: &ConvexPiece<'a>) -> Self {
        let anchor = Anchor::of(piece);
        let frame = PairFrame::new(&anchor, &anchor, 0.0);
        let padding = frame.position_error + TOUCH_PADDING * frame.touch_tolerance(piece, &anchor);
        Self { frame, core: frame.place(piece, &anchor), padding }
    }
}

/// Bounds that hold a bounded piece and all that counts as touching it.
pub fn bounds(piece: &ConvexPiece) -> Bounds<f64> {
    let LonePiece { frame, core, padding } = LonePiece::new(piece);
    let padding = padding + piece.radius() * frame.scale;
    let [low, high] = core.extent();
    let low = frame.point_to_world(&low.add_scalar(-padding)).map(|x| -float_above(-x));
    let high = frame.point_to_world(&high.add_scalar(padding)).map(float_above);
    Bounds::new(low.into(), high.into())
}

/// The diagonal of a box around a piece, which is along its own axes if it is a box. `None` if it is unbounded.
pub fn diagonal(piece: &ConvexPiece) -> Option<f64> {
    if !piece.core.is_bounded() {
        return None;
    }
    let LonePiece { frame, core, .. } = LonePiece::new(piece);
    let of_core = if let PlacedCore::Box(cuboid) = core {
        cuboid.half * 2.0
    } else {
        let [low, high] = core.extent();
        high - low
    };
    Some(length(&(of_core / frame.scale).add_scalar(2.0 * piece.radius())))
}

/// The radius of a ball that is inside a piece, if one is known.
pub fn inradius(piece: &ConvexPiece) -> Option<f64> {
    let LonePiece { frame, core, .. } = LonePiece::new(piece);
    Some(core.inradius()? / frame.scale + piece.radius())
}

/// A point of a piece, near its middle.
pub fn inner_point(piece: &ConvexPiece) -> V {
    let LonePiece { frame, core, .. } = LonePiece::new(piece);
    let extreme = |i: usize| core.support(&V::ith(i % 3, if i < 3 { 1.0 } else { -1.0 }));
    let inner = if core.inradius().is_some() { core.middle() } else { (0..6).map(extreme).sum::<V>() / 6.0 };
    frame.point_to_world(&inner)
}

/// The point of a bounded piece farthest along `direction`.
pub fn support_point(piece: &ConvexPiece, direction: &V) -> V {
    let LonePiece { frame, core, .. } = LonePiece::new(piece);
    let direction = unit(direction).unwrap_or(V::x());
    frame.point_to_world(&(core.support(&direction) + direction * (piece.radius() * frame.scale)))
}

/// The width of a bounded piece along a unit vector.
pub fn extent_along(piece: &ConvexPiece, direction: &V) -> f64 {
    (support_point(piece, direction) - support_point(piece, &-direction)).dot(direction)
}

/// Calls `work` with some point of a bounded piece, as a piece of its own. If the core is exact, the point is
/// exactly in it: it is made of stored numbers, under the same poses.
pub fn with_any_point<R>(piece: &ConvexPiece, work: impl FnOnce(&ConvexPiece) -> R) -> R {
    if !piece.core.is_exact() {
        return work(&ConvexPiece::point(inner_point(piece)));
    }
    if let Core::Hull(hull, pose) = piece.core {
        let chain = PoseChain { pose, parent: piece.chain };
        return work(&ConvexPiece::point(hull.vertices[0]).under(Some(&chain)));
    }
    work(&ConvexPiece::point(piece.core.anchor()).under(piece.chain))
}
