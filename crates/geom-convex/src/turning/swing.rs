//! How far from an axis the points of a core are, and how many of them really move as it turns.

use crate::piece::{ConvexPiece, Profile};
use crate::placed::{Cuboid, Frustum, LonePiece, PlacedCore};
use geom_core::internal::{V, greater, lesser, sqrt};

/// A solid of revolution is the same set however it turns about its own axis. So its points may be taken to follow
/// that axis with no such turn. If it leans from the spin's axis by a sine `s`, a point at `r` from it then has a
/// speed of at most `s r ω` against it, and an acceleration of at most `(s + s²) r ω²`. This covers both.
const WOBBLE: f64 = 2.0;

/// Bounds on lengths, for a core that turns about an axis through the origin.
#[derive(Clone, Copy, Default)]
pub struct Swing {
    /// From the origin to any point.
    pub reach: f64,
    /// From the axis to any point.
    pub(super) radial: f64,
    /// From the axis to any point of the core's own axis, if it is round, and otherwise `radial`.
    axial: f64,
    /// What the leaning of a round core adds to that.
    wobble: f64,
}

impl Swing {
    /// Of a bounded piece, about a world point. Its radius does not count, since that is the same all round.
    pub fn of_piece(piece: &ConvexPiece, center: &V, axis: &V) -> Self {
        let LonePiece { frame, core, .. } = LonePiece::new(piece);
        let scaled = Self::new(&core.translated(&frame.between(center, &frame.origin)), axis);
        let [reach, radial, axial, wobble] =
            [scaled.reach, scaled.radial, scaled.axial, scaled.wobble].map(|length| length / frame.scale);
        Self { reach, radial, axial, wobble }
    }

    pub(super) fn new(core: &PlacedCore, axis: &V) -> Self {
        let around = |center: &V, radius: f64| Self::of_points(&[*center], axis).grown(radius);
        match core {
            PlacedCore::Point(point) | PlacedCore::Flat { point, .. } => around(point, 0.0),
            PlacedCore::Segment(span) | PlacedCore::Ray(span) => {
                Self::of_points(&[span.at(greater(span.range[0], -1.0)), span.at(1.0)], axis)
            }
            PlacedCore::Triangle(corners) => Self::of_points(corners, axis),
            PlacedCore::Box(cuboid) => Self::of_box(cuboid, axis),
            PlacedCore::Hull { hull, center, stretch, .. } => around(center, hull.circumradius * stretch),
            PlacedCore::Frustum(frustum) => Self::of_frustum(frustum, axis),
            PlacedCore::Ellipsoid(fitted) => Self::of_ellipsoid(fitted, axis),
            PlacedCore::Custom { custom, center, stretch, .. } => around(center, custom.reach() * stretch),
        }
    }

    #[inline(always)]
    fn of_points(points: &[V], axis: &V) -> Self {
        let longest = |of: &dyn Fn(&V) -> V| {
            sqrt(points.iter().map(|point| of(point).norm_squared()).fold(0.0, greater))
        };
        let radial = longest(&|point| point.cross(axis));
        Self { reach: longest(&|point| *point), radial, axial: radial, wobble: 0.0 }
    }

    fn of_box(Cuboid { center, axes, half }: &Cuboid, axis: &V) -> Self {
        let [x, y, z] = [0, 1, 2].map(|i| axes.0[i] * half[i]);
        let [a, b, c, d] = [x + y + z, x + y - z, x - y + z, x - y - z];
        let corners = [a, b, c, d, -a, -b, -c, -d].map(|corner| center + corner);
        Self::of_points(&corners, axis)
    }

    fn of_frustum(frustum: &Frustum, axis: &V) -> Self {
        let own = Self::of_points(&[frustum.base, frustum.base + frustum.axis * frustum.height], axis);
        // A drop is the hull of a ball and a point.
        let sine = if frustum.profile == Profile::Drop { 0.0 } else { frustum.axis.cross(axis).norm() };
        own.round(frustum.radius, sine)
    }

    fn of_ellipsoid(Cuboid { center, axes, half }: &Cuboid, axis: &V) -> Self {
        let own = Self::of_points(&[*center], axis);
        match (0..3).find(|i| half[(i + 1) % 3] == half[(i + 2) % 3]) {
            Some(_) if half.min() == half.max() => own.round(half.x, 0.0),
            Some(i) => own.round(half.max(), axes.0[i].cross(axis).norm()),
            None => own.grown(half.max()),
        }
    }

    #[inline(always)]
    fn grown(self, radius: f64) -> Self {
        Self { axial: self.axial + radius, ..self.round(radius, 0.0) }
    }

    /// With a solid of revolution around these points, whose axis leans by a sine.
    #[inline(always)]
    fn round(self, radius: f64, sine: f64) -> Self {
        Self {
            reach: self.reach + radius,
            radial: self.radial + radius,
            wobble: WOBBLE * sine * radius,
            ..self
        }
    }

    /// That of both cores together.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            reach: greater(self.reach, other.reach),
            radial: greater(self.radial, other.radial),
            axial: greater(self.axial, other.axial),
            wobble: greater(self.wobble, other.wobble),
        }
    }

    /// Times the rate, it bounds how fast the set moves.
    #[inline(always)]
    pub fn arm(&self) -> f64 {
        self.arm_along(1.0)
    }

    /// Times the squared rate, it bounds the acceleration along a direction at this sine to the axis.
    #[inline(always)]
    pub(super) fn arm_along(&self, sine: f64) -> f64 {
        lesser(sine * self.radial, sine * self.axial + self.wobble)
    }
}
