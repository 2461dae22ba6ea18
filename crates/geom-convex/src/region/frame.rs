//! The poses of a mesh or compound, in floats.

use crate::piece::ConvexPiece;
use crate::placed::Anchor;
use crate::pose::{Pose, PoseChain};
use crate::tolerance::PLACEMENT;
use geom_core::internal::{Axes, V, sum_norm};
use geom_exact::Lane;

/// The error of a sum with a pivot or a world position, in ε × its 1-norm: a few roundings in each coordinate.
pub const SUM_ERROR: f64 = 4.0;

/// A chain of poses with its float form. *Relative* coordinates are the geometry's own, less its pivot.
pub struct LocalFrame<'a> {
    pub chain: PoseChain<'a>,
    pub pivot: V,
    pub axes: Axes,
    anchor: V,
    offset: V,
    /// At least the 1-norm of every length in the chain and the geometry.
    pub(super) reach: f64,
    rotations: f64,
}

/// A world point in relative coordinates.
pub struct RelativePoint {
    pub point: V,
    /// How far the point, or any point of the geometry as seen from it, can be from the truth.
    pub error: f64,
}

/// The motion `x ↦ axes x + offset` from the relative coordinates of one frame to those of another.
pub struct FrameMap {
    pub axes: Axes,
    pub offset: V,
    /// How far a moved point of either geometry can be from the truth.
    pub error: f64,
}

impl<'a> LocalFrame<'a> {
    /// `reach` is how far the geometry extends from its pivot.
    #[inline]
    pub fn new(chain: PoseChain<'a>, reach: f64) -> Self {
        let Pose { pivot, axes, anchor, residual, .. } = *chain.pose;
        if chain.parent.is_some() {
            return Self::nested(chain, reach);
        }
        Self {
            chain,
            pivot,
            axes,
            anchor,
            offset: residual,
            reach: reach + sum_norm(&residual),
            rotations: 1.0,
        }
    }

    fn nested(chain: PoseChain<'a>, reach: f64) -> Self {
        let pivot = chain.pose.pivot;
        let placed = Anchor::of(&ConvexPiece::point(pivot).under(Some(&chain)));
        Self {
            chain,
            pivot,
            axes: placed.turn.unwrap_or(chain.pose.axes),
            anchor: placed.point,
            offset: placed.offset,
            reach: reach + placed.reach,
            rotations: placed.rotations.into(),
        }
    }

    #[inline(always)]
    pub fn relative(&self, point: &V) -> RelativePoint {
        let offset = point - self.anchor;
        RelativePoint {
            point: self.axes.to_local(&(offset - self.offset)),
            error: self.error(sum_norm(&offset)),
        }
    }

    #[inline(always)]
    fn error(&self, distance: f64) -> f64 {
        (self.reach + distance).error_bound(PLACEMENT * self.rotations)
    }

    #[inline(always)]
    pub fn to_world(&self, relative: &V) -> V {
        self.anchor + (self.offset + self.axes.to_world(relative))
    }

    /// The map from the relative coordinates of `other` to these.
    pub fn map_from(&self, other: &LocalFrame) -> FrameMap {
        let anchor = self.relative(&other.anchor);
        FrameMap {
            axes: Axes(other.axes.0.map(|axis| self.axes.to_local(&axis))),
            offset: anchor.point + self.axes.to_local(&other.offset),
            error: anchor.error + other.error(0.0) + self.error(other.reach),
        }
    }
}
