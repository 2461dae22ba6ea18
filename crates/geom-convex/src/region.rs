//! The world as the tree of a mesh or compound sees it.

use crate::filter::spans::{LineSpan, toward_origin};
use crate::piece::{ConvexPiece, Core};
use crate::placed::{Anchor, LonePiece, PlacedCore};
use crate::pose::{Pose, PoseChain};
use crate::tolerance::PLACEMENT;
use geom_core::Bounds;
use geom_core::internal::{Axes, V, greater, is_finite, is_moderate, sum_norm, unit};
use geom_exact::Lane;

/// The error of a sum with a pivot or a world position, in ε × its 1-norm: a few roundings in each coordinate.
pub const SUM_ERROR: f64 = 4.0;
/// A pair with a curved piece counts as touching within its own error, which is up to this many times that of
/// placing one of its pieces. Nothing so near may be culled.
const PAIR_ERRORS: f64 = 8.0;
/// The relative error of a distance to a region, in ε: a difference, a norm and another difference.
const DISTANCE_ERROR: f64 = 8.0;

/// A chain of poses with its float form. *Relative* coordinates are the geometry's own, less its pivot.
pub struct LocalFrame<'a> {
    pub chain: PoseChain<'a>,
    pub pivot: V,
    pub axes: Axes,
    anchor: V,
    offset: V,
    /// At least the 1-norm of every length in the chain and the geometry.
    reach: f64,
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

    /// Where `piece` can be, in the geometry's own coordinates.
    pub fn region(&self, piece: &ConvexPiece) -> QueryRegion {
        let LonePiece { frame, core, padding } = LonePiece::new(piece);
        let relative = self.relative(&frame.origin);
        let origin = self.pivot + relative.point;
        let thickness = PAIR_ERRORS * (relative.error + frame.position_error / frame.scale)
            + SUM_ERROR * f64::EPSILON * sum_norm(&self.pivot)
            + padding / frame.scale
            + piece.radius();
        let to_local = |vector: &V| self.axes.to_local(vector) / frame.scale;

        let slender = match (&piece.core, &core) {
            _ if !(is_moderate(self.reach) && is_moderate(thickness / f64::EPSILON)) => None,
            (Core::Ray { direction, .. }, PlacedCore::Ray(span)) => {
                let edge = self.axes.to_local(&unit(direction).unwrap_or_default());
                Some(Slender::Span(LineSpan { start: origin, edge, range: span.range }))
            }
            (_, PlacedCore::Segment(span)) => {
                Some(Slender::Span(LineSpan::segment(origin + to_local(&span.start), to_local(&span.edge))))
            }
            (_, PlacedCore::Flat { normal, is_solid, .. }) => {
                Some(Slender::Flat { point: origin, normal: self.axes.to_local(normal), is_solid: *is_solid })
            }
            _ => None,
        };
        let corner = |sign: f64| {
            V::from_fn(|i, _| {
                origin[i] + to_local(&core.support(&(self.axes.0[i] * sign)))[i] + sign * thickness
            })
        };
        let is_bounded = piece.core.is_bounded() && is_finite(&origin) && thickness.is_finite();
        let bounds = if is_bounded {
            Bounds::new(corner(-1.0).into(), corner(1.0).into())
        } else {
            Bounds::everything()
        };
        QueryRegion { bounds, slender, thickness }
    }
}

/// A core that fills little of its bounds.
enum Slender {
    Span(LineSpan),
    Flat { point: V, normal: V, is_solid: bool },
}

/// A piece in a tree's own frame, as the tree can cull by it.
pub struct QueryRegion {
    /// Bounds of the piece, its radius and the error included. Infinite if it is unbounded.
    pub bounds: Bounds<f64>,
    slender: Option<Slender>,
    /// How far the piece can extend beyond its core.
    thickness: f64,
}

impl QueryRegion {
    /// Whether [`distance`](Self::distance) culls much better than the bounds do.
    #[inline]
    pub fn is_slender(&self) -> bool {
        self.slender.is_some()
    }

    /// At most the distance from the piece to anything in `cell`.
    #[inline]
    pub fn distance(&self, cell: &Bounds<f64>) -> f64 {
        let center = (cell.min.coords + cell.max.coords) * 0.5;
        let half = (cell.max - cell.min) * 0.5;
        let by_bounds =
            (cell.min - self.bounds.max).sup(&(self.bounds.min - cell.max)).sup(&V::zeros()).norm();
        let by_core = match &self.slender {
            Some(Slender::Flat { point, normal, is_solid }) => {
                let height = normal.dot(&(center - point));
                (if *is_solid { height } else { height.abs() }) - normal.abs().dot(&half) - self.thickness
            }
            Some(Slender::Span(span)) => {
                toward_origin(&LineSpan { start: span.start - center, ..*span }).norm()
                    - half.norm()
                    - self.thickness
            }
            None => 0.0,
        };
        greater(by_core, by_bounds) * (1.0 - DISTANCE_ERROR * f64::EPSILON)
    }
}
