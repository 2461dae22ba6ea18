//! The world as the tree of a mesh or compound sees it.

use super::Form;
use super::space::{Site, alone};
use crate::base::*;
use crate::filter::rods::{self, Rod};
use crate::piece::{Core, Piece};
use crate::pose::{Frame, Pose};
use geom_bvh::Placement;

/// The float form of a chain of poses. *Relative* coordinates are the geometry's own, less its pivot.
pub(crate) struct Locator {
    pub pivot: V,
    pub axes: Axes,
    anchor: V,
    offset: V,
    /// At least the 1-norm of every length in the chain and the geometry.
    reach: f64,
    rotations: f64,
}

/// A piece in a tree's own frame, as the tree can cull by it.
pub(crate) struct Shadow {
    /// Bounds of the piece, its radius and the error included. Infinite if it is unbounded.
    pub bounds: Bounds<f64>,
    /// For a piece that fills little of its bounds, its core, and how far it extends beyond that.
    slender: Option<(Form<'static>, f64)>,
}

impl Locator {
    /// `reach` is how far the geometry extends from its pivot.
    #[inline]
    pub fn new(frame: &Frame, reach: f64) -> Self {
        let Pose { pivot, axes, anchor, residual, .. } = *frame.pose;
        let mut locator = Self {
            pivot,
            axes,
            anchor,
            offset: residual,
            reach: reach + sum_norm(&residual),
            rotations: 1.0,
        };
        if frame.parent.is_some() {
            let site = Site::of(&Piece { frame: Some(frame), ..Piece::point(pivot) });
            (locator.anchor, locator.offset, locator.axes) =
                (site.anchor, site.offset, site.turn.unwrap_or(axes));
            (locator.reach, locator.rotations) = (reach + site.reach, site.rotations.into());
        }
        locator
    }

    /// A world point in relative coordinates, and how far that, or any point of the geometry as seen from
    /// it, can be from the truth.
    #[inline(always)]
    pub fn relative(&self, point: &V) -> (V, f64) {
        let offset = point - self.anchor;
        (self.axes.to_local(&(offset - self.offset)), self.error(sum_norm(&offset)))
    }

    #[inline(always)]
    fn error(&self, distance: f64) -> f64 {
        geom_exact::Lane::error_bound(&(self.reach + distance), tolerance::PLACEMENT * self.rotations)
    }

    #[inline(always)]
    pub fn to_world(&self, relative: &V) -> V {
        self.anchor + (self.offset + self.axes.to_world(relative))
    }

    /// The motion from the relative coordinates of `other` to these.
    pub fn relative_placement(&self, other: &Self) -> Placement {
        let (offset, error) = self.relative(&other.anchor);
        let axes = Axes(other.axes.0.map(|axis| self.axes.to_local(&axis)));
        Placement {
            axes,
            offset: offset + self.axes.to_local(&other.offset),
            error: error + other.error(0.0) + self.error(other.reach),
        }
    }

    pub fn shadow(&self, piece: &Piece) -> Shadow {
        let (space, form, touch) = alone(piece);
        let (relative, error) = self.relative(&space.origin);
        let origin = self.pivot + relative;
        let thickness = error
            + 4.0 * f64::EPSILON * sum_norm(&self.pivot)
            + (space.slack + 4.0 * touch) / space.scale
            + piece.radius();
        let local = |point: &V| origin + self.axes.to_local(point) / space.scale;
        let slender = match (piece.core, form) {
            (Core::Ray { direction, .. }, Form::Ray(rod)) => Some(Form::Ray(Rod {
                start: origin,
                edge: self.axes.to_local(&unit(&direction).unwrap_or_default()),
                ..rod
            })),
            (_, Form::Segment(rod)) => Some(Form::Segment(Rod::segment(
                local(&rod.start),
                self.axes.to_local(&rod.edge) / space.scale,
            ))),
            (_, Form::Flat { normal, is_solid, .. }) => {
                Some(Form::Flat { point: origin, normal: self.axes.to_local(&normal), is_solid })
            }
            _ => None,
        };
        let side = |sign: f64| {
            V::from_fn(|i, _| local(&form.support(&(self.axes.0[i] * sign)))[i] + sign * thickness)
        };
        let is_known = is_finite(&origin) && thickness.is_finite();
        let is_bounded = is_known && !matches!(form, Form::Ray(_) | Form::Flat { .. });
        let bounds =
            if is_bounded { Bounds::new(side(-1.0).into(), side(1.0).into()) } else { Bounds::everything() };
        Shadow {
            bounds,
            slender: slender
                .filter(|_| is_moderate(self.reach) && is_moderate(thickness / f64::EPSILON))
                .map(|core| (core, thickness)),
        }
    }
}

impl Shadow {
    pub fn is_slender(&self) -> bool {
        self.slender.is_some()
    }

    /// At most the distance from the piece to anything in `region`.
    #[inline]
    pub fn distance(&self, region: &Bounds<f64>) -> f64 {
        let (center, half) = ((region.min.coords + region.max.coords) * 0.5, (region.max - region.min) * 0.5);
        let by_bounds =
            (region.min - self.bounds.max).sup(&(self.bounds.min - region.max)).sup(&V::zeros()).norm();
        let by_core = match &self.slender {
            Some((Form::Flat { point, normal, is_solid }, thickness)) => {
                let height = normal.dot(&(center - point));
                (if *is_solid { height } else { height.abs() }) - normal.abs().dot(&half) - thickness
            }
            Some((Form::Segment(rod) | Form::Ray(rod), thickness)) => {
                rods::toward_origin(&Rod { start: rod.start - center, ..*rod }).norm()
                    - half.norm()
                    - thickness
            }
            _ => 0.0,
        };
        greater(by_core, by_bounds) * (1.0 - 8.0 * f64::EPSILON)
    }
}
