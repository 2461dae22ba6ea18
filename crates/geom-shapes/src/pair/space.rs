//! The frame that a pair is measured in: at one of the shapes, and scaled to a moderate size.

use super::form::{Cuboid, Form, Lathe};
use crate::base::*;
use crate::filter::rods::Rod;
use crate::piece::{Core, Piece};
use crate::pose::Frame;

/// Where a piece's anchor is in the world, as a large and a small part, and how the piece is turned.
pub(crate) struct Site {
    pub anchor: V,
    pub offset: V,
    pub turn: Option<Axes>,
    /// At least the 1-norm of every length that placing the piece involves.
    pub reach: f64,
    /// The piece's own share of `reach`.
    pub own_reach: f64,
    pub rotations: u32,
}

impl Site {
    #[inline(always)]
    pub fn of(piece: &Piece) -> Self {
        let (anchor, own_reach) = piece.core.anchor_and_reach();
        let offset = piece.core.pose().map_or(V::zeros(), |pose| pose.residual);
        let reach = own_reach + piece.radius() + sum_norm(&offset);
        let mut site = Self { anchor, offset, turn: None, reach, own_reach, rotations: 1 };
        if piece.frame.is_some() {
            site.enter(piece.frame);
        }
        site
    }

    fn enter(&mut self, frame: Option<&Frame>) {
        for pose in Frame::chain(frame) {
            let local = self.anchor - pose.pivot;
            self.reach += sum_norm(&local) + sum_norm(&pose.residual);
            (self.anchor, self.offset) =
                (pose.anchor, pose.residual + pose.axes.to_world(&(local + self.offset)));
            self.turn = Some(self.turn.map_or(pose.axes, |inner| pose.axes.after(&inner)));
            self.rotations += 1;
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Space {
    pub origin: V,
    /// A power of two: 1 unless the pair is extremely large or small.
    pub scale: f64,
    /// At least the 1-norm of every position in the pair, scaled.
    pub size: f64,
    /// How far a placed point can be from the truth.
    pub slack: f64,
}

impl Space {
    /// The frame at `b`, with `room` to spare for a motion or a margin.
    #[inline(always)]
    pub fn new(a: &Site, b: &Site, room: f64) -> Self {
        let mut size = a.reach + b.reach + sum_norm(&(a.anchor - b.anchor)) + room;
        let mut scale = 1.0;
        if !is_moderate(size) {
            scale = normalizer(size);
            // A size that overflowed is the sum of a few dozen floats. One that is subnormal has few
            // digits, and so have the offsets of its poses.
            size = if size < f64::INFINITY { size * scale + 1.0 / 16.0 } else { 1024.0 };
        }
        let slack = tolerance::PLACEMENT * f64::EPSILON * size * f64::from(a.rotations.max(b.rotations));
        Self { origin: b.anchor, scale, size, slack }
    }

    /// `to - from` in this frame.
    #[inline(always)]
    pub fn span(&self, from: &V, to: &V) -> V {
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
    pub fn place<'a>(&self, piece: &Piece<'a>, site: &Site) -> Form<'a> {
        let at = self.span(&self.origin, &site.anchor) + site.offset * self.scale;
        let turned = |vector: V| site.turn.map_or(vector, |turn| turn.to_world(&vector));
        let turned_axes = |axes: Axes| site.turn.map_or(axes, |turn| turn.after(&axes));
        let cuboid = |half: &V, rotation| Cuboid {
            center: at,
            axes: turned_axes(Axes::from_quaternion(rotation)),
            half: half * self.scale,
        };
        let lathe = |a: &V, b: &V, radius: f64| {
            let along = self.span(a, b);
            let height = length(&along);
            let axis =
                if height > 1e-200 { along * (1.0 / height) } else { unit_from(a, b).unwrap_or(V::y()) };
            Lathe { base: at, axis: turned(axis), height, radius: radius * self.scale }
        };
        match &piece.core {
            Core::Point(_) => Form::Point(at),
            Core::Segment(a, b) => Form::Segment(Rod::segment(at, turned(self.span(a, b)))),
            Core::Ray { direction, is_line, .. } => {
                let edge = unit(direction).unwrap_or_default() * (2.0 * self.size);
                Form::Ray(Rod {
                    start: at,
                    edge,
                    range: [if *is_line { f64::NEG_INFINITY } else { 0.0 }, f64::INFINITY],
                })
            }
            Core::Triangle([a, b, c]) => {
                Form::Triangle([at, at + turned(self.span(a, b)), at + turned(self.span(a, c))])
            }
            Core::Aabb { min, max } => {
                let half = self.span(min, max) * 0.5;
                Form::Box(Cuboid {
                    center: at + turned(half),
                    axes: site.turn.unwrap_or(Axes::identity()),
                    half,
                })
            }
            Core::Obb { half, rotation, .. } => Form::Box(cuboid(half, rotation)),
            Core::Hull(hull, pose) => Form::Hull {
                hull,
                center: at,
                axes: turned_axes(pose.axes),
                stretch: lesser(hull.stretch * self.scale, f64::MAX),
            },
            Core::Cylinder { a, b, radius } => Form::Cylinder(lathe(a, b, *radius)),
            Core::Cone { base, apex, radius } => Form::Cone(lathe(base, apex, *radius)),
            Core::Ellipsoid { radii, rotation, .. } => Form::Ellipsoid(cuboid(radii, rotation)),
            Core::Custom(custom) => Form::Custom {
                custom: *custom,
                center: at,
                axes: turned_axes(custom.placement().axes),
                stretch: self.scale,
            },
            Core::Flat { normal, is_solid, .. } => {
                Form::Flat { point: at, normal: unit(normal).unwrap_or(V::x()), is_solid: *is_solid }
            }
        }
    }

    /// How near counts as touching a piece: zero unless it is curved.
    #[inline(always)]
    pub fn touch(&self, piece: &Piece, site: &Site) -> f64 {
        let noise = if let Core::Custom(custom) = piece.core { custom.noise() * self.scale } else { 0.0 };
        if piece.core.is_curved() {
            tolerance::CURVED_TOUCH * lesser(site.own_reach * self.scale, self.size) + noise
        } else {
            0.0
        }
    }
}

/// A bounded piece alone in its frame, and how near counts as touching it.
pub(crate) fn alone<'a>(piece: &Piece<'a>) -> (Space, Form<'a>, f64) {
    let site = Site::of(piece);
    let space = Space::new(&site, &site, 0.0);
    (space, space.place(piece, &site), space.touch(piece, &site))
}

/// Bounds that hold a bounded piece and all that counts as touching it.
pub(crate) fn bounds(piece: &Piece) -> Bounds<f64> {
    let (space, form, touch) = alone(piece);
    let padding = space.slack + 4.0 * touch + piece.radius() * space.scale;
    let side = |sign: f64| {
        let local = V::from_fn(|i, _| form.support(&V::ith(i, sign))[i] + sign * padding);
        space.point_to_world(&local).map(|x| if sign > 0.0 { x.next_up() } else { x.next_down() })
    };
    Bounds::new(side(-1.0).into(), side(1.0).into())
}

/// A point of a piece, near its middle.
pub(crate) fn inner_point(piece: &Piece) -> V {
    let (space, form, _) = alone(piece);
    let extremes =
        || (0..6).map(|i| form.support(&V::ith(i % 3, if i < 3 { 1.0 } else { -1.0 }))).sum::<V>() / 6.0;
    space.point_to_world(&if form.inradius().is_some() { form.middle() } else { extremes() })
}

/// The point of a bounded piece farthest along `direction`.
pub(crate) fn support_point(piece: &Piece, direction: &V) -> V {
    let (space, form, _) = alone(piece);
    let direction = unit(direction).unwrap_or(V::x());
    space.point_to_world(&(form.support(&direction) + direction * (piece.radius() * space.scale)))
}
