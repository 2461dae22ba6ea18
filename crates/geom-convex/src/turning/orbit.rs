//! All that a core passes through in a full turn. A plane between two of those holds however fast the cores spin.

use super::body::MovingCore;
use super::plane::{Gaps, Progress, first_root};
use super::swing::Swing;
use crate::piece::{ConvexPiece, Core, Profile};
use crate::placed::{LonePiece, PlacedCore};
use crate::region::{LocalFrame, RelativePoint};
use crate::tolerance::PLACEMENT;
use core::f64::consts::PI;
use geom_core::internal::{V, greater, is_moderate, lesser, sqrt, unit};
use geom_gjk::{Gjk, Vertex};

/// The search for a plane stops once it knows the distance of the orbits to this share of their size.
const ROUGH: f64 = 1e-7;

/// A cylinder about an axis through a centre.
#[derive(Clone, Copy)]
pub struct Barrel {
    /// Along the axis, from the centre.
    ends: [f64; 2],
    radius: f64,
}

impl Barrel {
    pub const EMPTY: Self = Self { ends: [f64::INFINITY, f64::NEG_INFINITY], radius: 0.0 };

    /// Around a bounded piece, with room for rounding.
    pub fn of_piece(piece: &ConvexPiece, center: &V, axis: &V) -> Self {
        let LonePiece { frame, core, padding } = LonePiece::new(piece);
        let core = core.translated(&frame.between(center, &frame.origin));
        let swing = Swing::new(&core, axis);
        let Self { ends: [low, high], radius } = Self::new(&core, &swing, axis);
        let skin = piece.radius() * frame.scale + padding + PLACEMENT * f64::EPSILON * swing.reach;
        Self {
            ends: [low - skin, high + skin].map(|end| end / frame.scale),
            radius: (radius + skin) / frame.scale,
        }
    }

    /// Around some points of the geometry in a frame, with room for rounding.
    pub fn of_points(points: impl Iterator<Item = V>, frame: &LocalFrame, center: &V, axis: &V) -> Self {
        let RelativePoint { point: center, error } = frame.relative(center);
        let axis = frame.axes.to_local(axis);
        let (mut low, mut high, mut square) = (f64::INFINITY, f64::NEG_INFINITY, 0.0);
        for offset in points.map(|point| (point - frame.pivot) - center) {
            let height = offset.dot(&axis);
            (low, high) = (lesser(low, height), greater(high, height));
            square = greater(square, offset.cross(&axis).norm_squared());
        }
        // Once for the points, and once for the axis.
        let skin = 2.0 * error;
        Self { ends: [low - skin, high + skin], radius: sqrt(square) + skin }
    }

    /// The core is relative to the centre.
    fn new(core: &PlacedCore, swing: &Swing, axis: &V) -> Self {
        let radius = match core {
            // The ball around a hull is too loose for a wheel.
            PlacedCore::Hull { hull, center, axes, stretch } => {
                let (center, axis) = (axes.to_local(center), axes.to_local(axis));
                let square = |offset: &V| (center + offset * *stretch).cross(&axis).norm_squared();
                sqrt(hull.offsets.iter().map(square).fold(0.0, greater))
            }
            _other => swing.radial,
        };
        Self { ends: [-axis, *axis].map(|pole| core.support(&pole).dot(axis)), radius }
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let ends = [lesser(self.ends[0], other.ends[0]), greater(self.ends[1], other.ends[1])];
        Self { ends, radius: greater(self.radius, other.radius) }
    }

    /// About the origin. `None` if its numbers are extreme.
    pub fn piece(&self, axis: &V) -> Option<ConvexPiece<'static>> {
        let [base, end] = self.ends.map(|end| axis * end);
        let is_ordinary = base != end && is_moderate(self.radius + self.ends[0].abs() + self.ends[1].abs());
        is_ordinary.then(|| {
            ConvexPiece::new(Core::Frustum { base, end, radius: self.radius, profile: Profile::Cylinder })
        })
    }
}

/// It is relative to the centre.
enum Orbit<'c, 'a> {
    Still(&'c PlacedCore<'a>),
    Turning { axis: V, barrel: Barrel },
}

impl<'c, 'a> Orbit<'c, 'a> {
    /// `None` for a flat that turns.
    fn new(MovingCore { core, motion, swing }: &'c MovingCore<'a>) -> Option<Self> {
        if motion.spin.rate == 0.0 {
            return Some(Self::Still(core));
        }
        let axis = motion.spin.axis;
        (!core.is_flat()).then(|| Self::Turning { axis, barrel: Barrel::new(core, swing, &axis) })
    }

    fn support(&self, direction: &V) -> V {
        match self {
            Self::Still(core) => core.support(direction),
            Self::Turning { axis, barrel: Barrel { ends, radius } } => {
                let outward = unit(&axis.cross(direction).cross(axis)).unwrap_or_default();
                axis * ends[usize::from(axis.dot(direction) > 0.0)] + outward * *radius
            }
        }
    }
}

/// Up to when a plane that does not turn parts the orbits. The `normal` is tried first.
pub(super) fn follow_orbits(
    cores @ [a, b]: &[MovingCore; 2],
    normal: &V,
    gaps: Gaps,
    [start, limit]: [f64; 2],
) -> Progress {
    let Some((first, second)) = Orbit::new(a).zip(Orbit::new(b)) else { return Progress::Reached(start) };
    let between = b.center_at(start) - a.center_at(start);
    let difference = |direction: &V| {
        let on_a = first.support(direction);
        Vertex { point: on_a - second.support(&-direction) - between, on_a }
    };
    let room = |normal: &V| -difference(normal).point.dot(normal) - gaps.aim;

    let mut normal = *normal;
    let has_far_to_turn = cores.iter().any(|core| core.motion.spin.rate * (limit - start) > PI);
    if !(room(&normal) > 0.0) && has_far_to_turn && !b.core.is_flat() {
        let tolerance = ROUGH * (a.swing.reach + b.swing.reach);
        let mut gjk = Gjk::new(&difference, &normal, 0.0);
        gjk.approach(tolerance);
        normal = unit(gjk.widest_axis()).unwrap_or(normal);
    }
    let slope = (b.motion.velocity - a.motion.velocity).dot(&normal);
    let time = start
        + Some(room(&normal)).filter(|room| *room > 0.0).map_or(0.0, |room| first_root(room, slope, 0.0));
    if time > limit { Progress::Clear } else { Progress::Reached(time) }
}
