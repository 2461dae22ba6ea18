//! What can be asked of one piece.

use super::frame::{Anchor, PairFrame};
use super::placed_core::PlacedCore;
use crate::piece::{ConvexPiece, Core};
use crate::pose::PoseChain;
use crate::tolerance::TOUCH_PADDING;
use geom_core::Bounds;
use geom_core::internal::{V, length, unit};

/// A piece alone in its frame.
pub struct LonePiece<'a> {
    pub frame: PairFrame,
    pub core: PlacedCore<'a>,
    /// How far beyond the placed core the true one, and all that counts as touching it, can reach.
    pub padding: f64,
}

impl<'a> LonePiece<'a> {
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
    let corner = |sign: f64| {
        let local = V::from_fn(|i, _| core.support(&V::ith(i, sign))[i] + sign * padding);
        frame.point_to_world(&local).map(|x| if sign > 0.0 { x.next_up() } else { x.next_down() })
    };
    Bounds::new(corner(-1.0).into(), corner(1.0).into())
}

/// The diagonal of a box around a piece, which is along its own axes if it is a box. `None` if it is unbounded.
pub fn diagonal(piece: &ConvexPiece) -> Option<f64> {
    if !piece.core.is_bounded() {
        return None;
    }
    let LonePiece { frame, core, .. } = LonePiece::new(piece);
    let across = |i: usize| (core.support(&V::ith(i, 1.0)) - core.support(&V::ith(i, -1.0)))[i];
    let of_core =
        if let PlacedCore::Box(cuboid) = core { cuboid.half * 2.0 } else { V::from_fn(|i, _| across(i)) };
    Some(length(&(of_core / frame.scale).add_scalar(2.0 * piece.radius())))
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
