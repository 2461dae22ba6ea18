//! The frame that a pair is measured in: at one of the shapes, and scaled to a moderate size.

use super::cuboid::Cuboid;
use super::frustum::Frustum;
use super::placed_core::PlacedCore;
use crate::filter::spans::LineSpan;
use crate::piece::{ConvexPiece, Core};
use crate::pose::PoseChain;
use crate::tolerance::{CURVED_TOUCH, PLACEMENT};
use geom_core::internal::{Axes, V, is_moderate, length, lesser, normalizer, sum_norm, unit, unit_from};

/// The scaled size of a pair whose size overflowed. That is a sum of a few dozen floats, each under 8 once scaled.
const OVERFLOWED_SIZE: f64 = 1024.0;
/// Added to the scaled size of an extreme pair. A subnormal size has few digits, and so have the offsets of its
/// poses; this makes the error bounds cover them.
const SUBNORMAL_PADDING: f64 = 1.0 / 16.0;
/// A shorter axis of a frustum may have lost digits to scaling, so its direction is taken from the stored ends.
const LEAST_HEIGHT: f64 = 1e-200;

/// Where a piece's anchor is in the world, as a large and a small part, and how the piece is turned.
pub struct Anchor {
    pub point: V,
    pub offset: V,
    pub turn: Option<Axes>,
    /// At least the 1-norm of every length that placing the piece involves.
    pub reach: f64,
    /// The core's own share of `reach`.
    pub own_reach: f64,
    pub rotations: u32,
}

impl Anchor {
    #[inline(always)]
    pub fn of(piece: &ConvexPiece) -> Self {
        let (point, own_reach) = piece.core.anchor_and_reach();
        let offset = piece.core.pose().map_or(V::zeros(), |pose| pose.residual);
        let reach = own_reach + piece.radius() + sum_norm(&offset);
        let mut anchor = Self { point, offset, turn: None, reach, own_reach, rotations: 1 };
        if piece.chain.is_some() {
            anchor.move_by(piece.chain);
        }
        anchor
    }

    /// Turns the piece about the anchor's large part.
    #[inline]
    pub fn turn_by(&mut self, axes: &Axes) {
        self.offset = axes.to_world(&self.offset);
        self.turn = Some(self.turn.map_or(*axes, |inner| axes.after(&inner)));
    }

    #[inline(always)]
    fn move_by(&mut self, chain: Option<&PoseChain>) {
        for pose in PoseChain::poses(chain) {
            let local = self.point - pose.pivot;
            self.reach += sum_norm(&local) + sum_norm(&pose.residual);
            self.point = pose.anchor;
            self.offset = pose.residual + pose.axes.to_world(&(local + self.offset));
            self.turn = Some(self.turn.map_or(pose.axes, |inner| pose.axes.after(&inner)));
            self.rotations += 1;
        }
    }
}

#[derive(Clone, Copy)]
pub struct PairFrame {
    pub origin: V,
    /// What world lengths are multiplied by: a power of two, and 1 unless the pair is extremely large or small.
    pub scale: f64,
    /// At least the 1-norm of every position in the pair, scaled.
    pub size: f64,
    /// How far a placed point can be from the truth.
    pub position_error: f64,
}

impl PairFrame {
    /// The frame at `b`, with `room` to spare for a motion or a margin.
    #[inline(always)]
    pub fn new(a: &Anchor, b: &Anchor, room: f64) -> Self {
        let mut size = a.reach + b.reach + sum_norm(&(a.point - b.point)) + room;
        let mut scale = 1.0;
        if !is_moderate(size) {
            scale = normalizer(size);
            size = if size < f64::INFINITY { size * scale + SUBNORMAL_PADDING } else { OVERFLOWED_SIZE };
        }
        let position_error = PLACEMENT * f64::EPSILON * size * f64::from(a.rotations.max(b.rotations));
        Self { origin: b.point, scale, size, position_error }
    }

    /// `to - from` in this frame.
    #[inline(always)]
    pub fn between(&self, from: &V, to: &V) -> V {
        if self.scale < 1.0 { to * self.scale - from * self.scale } else { (to - from) * self.scale }
    }

    #[inline(always)]
    pub fn point_to_world(&self, point: &V) -> V {
        if self.scale < 1.0 {
            (self.origin * self.scale + point) / self.scale
        } else {
            self.origin + point * (1.0 / self.scale)
        }
    }

    #[inline(always)]
    pub fn place<'a>(&self, piece: &ConvexPiece<'a>, anchor: &Anchor) -> PlacedCore<'a> {
        let at = self.between(&self.origin, &anchor.point) + anchor.offset * self.scale;
        let turned = |vector: V| anchor.turn.map_or(vector, |turn| turn.to_world(&vector));
        let turned_axes = |axes: Axes| anchor.turn.map_or(axes, |turn| turn.after(&axes));
        let cuboid = |half: &V, rotation| Cuboid {
            center: at,
            axes: turned_axes(Axes::from_quaternion(rotation)),
            half: half * self.scale,
        };
        match &piece.core {
            Core::Point(_) => PlacedCore::Point(at),
            Core::Segment(a, b) => PlacedCore::Segment(LineSpan::segment(at, turned(self.between(a, b)))),
            Core::Ray { direction, is_line, .. } => PlacedCore::Ray(LineSpan {
                start: at,
                edge: turned(unit(direction).unwrap_or_default()) * (2.0 * self.size),
                range: [if *is_line { f64::NEG_INFINITY } else { 0.0 }, f64::INFINITY],
            }),
            Core::Triangle([a, b, c]) => {
                PlacedCore::Triangle([at, at + turned(self.between(a, b)), at + turned(self.between(a, c))])
            }
            Core::Aabb { min, max } => {
                let half = self.between(min, max) * 0.5;
                let axes = anchor.turn.unwrap_or(Axes::identity());
                PlacedCore::Box(Cuboid { center: at + turned(half), axes, half })
            }
            Core::Obb { half, rotation, .. } => PlacedCore::Box(cuboid(half, rotation)),
            Core::Hull(hull, pose) => PlacedCore::Hull {
                hull,
                center: at,
                axes: turned_axes(pose.axes),
                stretch: lesser(hull.stretch * self.scale, f64::MAX),
            },
            Core::Frustum { base, end, radius, profile } => {
                let along = self.between(base, end);
                let height = length(&along);
                let axis = if height > LEAST_HEIGHT {
                    along * (1.0 / height)
                } else {
                    unit_from(base, end).unwrap_or(V::y())
                };
                PlacedCore::Frustum(Frustum {
                    base: at,
                    axis: turned(axis),
                    height,
                    radius: radius * self.scale,
                    profile: *profile,
                })
            }
            Core::Ellipsoid { radii, rotation, .. } => PlacedCore::Ellipsoid(cuboid(radii, rotation)),
            Core::Custom(custom) => PlacedCore::Custom {
                custom: *custom,
                center: at,
                axes: turned_axes(custom.pose().axes),
                stretch: self.scale,
            },
            Core::Flat { normal, is_solid, .. } => PlacedCore::Flat {
                point: at,
                normal: turned(unit(normal).unwrap_or(V::x())),
                is_solid: *is_solid,
            },
        }
    }

    /// How near counts as touching a piece: zero if it is exact.
    #[inline(always)]
    pub fn touch_tolerance(&self, piece: &ConvexPiece, anchor: &Anchor) -> f64 {
        if piece.core.is_exact() {
            return 0.0;
        }
        let noise = if let Core::Custom(custom) = piece.core { custom.noise() * self.scale } else { 0.0 };
        CURVED_TOUCH * lesser(anchor.own_reach * self.scale, self.size) + noise
    }
}
