//! Where a whole shape is, in a form that bounds how far any point of it has moved.
//!
//! The shape is a fixed one, whose coordinates are within ±1, under a linear map. A point with fixed coordinates is
//! then in it however it is moved, and however its stored numbers were rounded.

use crate::lanes::Points;
use crate::piece::{ConvexPiece, Core, Profile};
use crate::pose::Pose;
use geom_core::internal::simd::Simd;
use geom_core::internal::{
    Axes, PairStance, ShapeStance, V, digest, digest_vector, lesser, perpendicular, sum_norm,
};

/// A cylinder has no spin of its own, so its spans are laid out against this odd direction.
const ODD_DIRECTION: V = V::new(0.48, 0.6, 0.64);
/// Spans that enclose less than this share of what they could are too skew to give coordinates.
const LEAST_VOLUME: f64 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub struct Stance {
    /// A digest of the fixed shape.
    kind: u64,
    /// The image of its origin, as a large and a small part.
    anchor: V,
    offset: V,
    /// The columns of the map. One along which the fixed shape has no extent is zero.
    pub(crate) spans: [V; 3],
}

impl Stance {
    /// For a piece under no chain. A ray has no bound on its motion, and nothing tells one custom shape from another.
    #[inline(always)]
    pub fn of_piece(piece: &ConvexPiece) -> Option<Self> {
        let kind = digest(piece.core.rank().into(), piece.radius().to_bits());
        let at = |anchor: V, spans: [V; 3]| Self { kind, anchor, offset: V::zeros(), spans };
        let zero = V::zeros();
        Some(match piece.core {
            Core::Point(point) => at(point, [zero; 3]),
            Core::Segment(a, b) => at(a, [b - a, zero, zero]),
            Core::Triangle([a, b, c]) => at(a, [b - a, c - a, zero]),
            Core::Aabb { min, max } => {
                let half = (max - min) * 0.5;
                Self { offset: half, ..at(min, stretched(&Axes::identity(), &half)) }
            }
            Core::Obb { center, half, rotation } | Core::Ellipsoid { center, radii: half, rotation } => {
                at(center, stretched(&Axes::from_quaternion(&rotation), &half))
            }
            Core::Hull(hull, pose) => Self::of_pose(pose, &hull.extent, digest(kind, hull.digest)),
            // A linear map would not keep its ball round.
            Core::Frustum { profile: Profile::Drop, .. } => return None,
            Core::Frustum { base, end, radius, profile } => {
                let kind =
                    if let Profile::Taper(share) = profile { digest(kind, share.to_bits()) } else { kind };
                let along = end - base;
                let east = along.cross(&ODD_DIRECTION);
                let north = along.cross(&east);
                Self {
                    kind,
                    ..at(base, [along, east * (radius / east.norm()), north * (radius / north.norm())])
                }
            }
            // Any turn moves a flat's far parts without bound, so it makes another kind.
            Core::Flat { point, normal, .. } => {
                Self { kind: digest_vector(kind, &normal), ..at(point, Axes::identity().0) }
            }
            Core::Ray { .. } | Core::Custom(_) => return None,
        })
    }

    /// For geometry with this digest, which is within `extent` of its pose's pivot on each axis.
    #[inline(always)]
    pub fn of_pose(pose: &Pose, extent: &V, kind: u64) -> Self {
        Self { kind, anchor: pose.anchor, offset: pose.residual, spans: stretched(&pose.axes, extent) }
    }

    #[inline(always)]
    pub fn plain(&self) -> ShapeStance {
        ShapeStance { kind: self.kind, origin: [self.anchor, self.offset], spans: self.spans }
    }

    /// A digest with this shape, and where it is, in it.
    pub fn digest(&self, earlier: u64) -> u64 {
        [self.anchor, self.offset].iter().chain(&self.spans).fold(digest(earlier, self.kind), digest_vector)
    }

    /// The world points at some offsets from its origin.
    #[inline(always)]
    pub(crate) fn points_at<S: Simd>(&self, simd: S, offsets: Points<S>) -> Points<S> {
        Points::splat(simd, &self.anchor) + (Points::splat(simd, &self.offset) + offsets)
    }

    /// The offset from its origin of a point that is given as a large and a small part.
    #[inline]
    pub(crate) fn offset_of(&self, large: &V, small: &V) -> V {
        (large - self.anchor) + (small - self.offset)
    }

    /// The length of the shortest span that is not zero.
    pub(crate) fn least_span(&self) -> f64 {
        self.spans.iter().map(V::norm).filter(|length| *length > 0.0).fold(f64::INFINITY, lesser)
    }

    /// What takes an offset in the shape to its coordinates, by `to_local`.
    pub(crate) fn inverse(&self) -> Option<Axes> {
        let is_zero = |span: &V| *span == V::zeros();
        let [x, y, z] = self.spans;
        let x = if is_zero(&x) { V::x() } else { x };
        let y = if is_zero(&y) { perpendicular(&x) } else { y };
        let z = if is_zero(&z) { x.cross(&y) } else { z };
        let volume = x.dot(&y.cross(&z));
        let mut rows = [y.cross(&z), z.cross(&x), x.cross(&y)].map(|row| row / volume);
        for (row, _) in rows.iter_mut().zip(&self.spans).filter(|(_, span)| is_zero(span)) {
            *row = V::zeros();
        }
        (volume.abs() > LEAST_VOLUME * x.norm() * y.norm() * z.norm()).then_some(Axes(rows))
    }
}

#[inline(always)]
fn stretched(Axes([x, y, z]): &Axes, lengths: &V) -> [V; 3] {
    [x * lengths.x, y * lengths.y, z * lengths.z]
}

#[inline(always)]
pub fn paired([a, b]: &[Stance; 2]) -> PairStance {
    PairStance {
        kinds: [a.kind, b.kind],
        between: a.offset_of(&b.anchor, &b.offset),
        spans: [a.spans, b.spans],
    }
}

/// Whether the shapes are the same, and no point of one has moved against the other by as much as `drift`.
#[inline(always)]
pub fn has_stayed(then: &PairStance, now: &PairStance, drift: f64) -> bool {
    let changes = then.spans.as_flattened().iter().zip(now.spans.as_flattened());
    let farthest =
        changes.fold((now.between - then.between).abs(), |sum, (then, now)| sum + (now - then).abs());
    (then.kinds == now.kinds) & (farthest.norm_squared() < drift * drift)
}

/// About the size of the smaller shape. A ball has none here.
#[inline]
pub fn smaller_reach(stance: &PairStance) -> f64 {
    let reaches = stance.spans.iter().map(|spans| spans.iter().map(sum_norm).sum::<f64>());
    reaches.filter(|reach| *reach > 0.0).fold(f64::INFINITY, lesser)
}
