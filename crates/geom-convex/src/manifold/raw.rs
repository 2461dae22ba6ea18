//! Choosing a normal and the features to clip along it.

use super::clip::ClipPoint;
use super::clipped::ClippedManifold;
use super::clipping::{Clipping, NEARLY_FACING};
use super::facing::{facing, standing_axis};
use crate::pair::closed_forms::segments_from_afar;
use crate::pair::{Need, Pair, Parting, Request};
use crate::piece::ConvexPiece;
use crate::placed::PlacedCore;
use crate::tolerance::FACE_BIAS;
use arrayvec::ArrayVec;
use geom_core::Real;
use geom_core::internal::{LastAxis, V, greater, positive};
use geom_gjk::Proximity;

/// Two segments whose sine is above this, 0.6°, touch at one point.
const CROSSED: f64 = 0.01;

/// A manifold in `f64`, in the order of the arguments.
#[allow(clippy::large_enum_variant, reason = "it lives on the stack for one call")]
#[derive(Clone)]
pub enum RawManifold {
    /// The one point of a contact, as for a ball.
    Single(Proximity),
    Clipped(ClippedManifold),
}

/// The proximity of a pair that meets, or whose distance rounds to `margin` or less.
#[inline]
pub fn within_margin<T: Real>(pair: &Pair, verdict: Option<bool>, margin: T) -> Option<Proximity> {
    let proximity = pair.proximity(Request::depth(T::widen(margin)).knowing(verdict)).ok()?;
    rounds_within(proximity.distance, margin).then_some(proximity)
}

/// Whether a signed distance is at most `margin` once it is rounded as a result is.
#[inline(always)]
pub fn rounds_within<T: Real>(distance: f64, margin: T) -> bool {
    distance <= 0.0 || positive::<T>(distance) <= margin
}

impl RawManifold {
    /// The manifold of a pair that is within the margin. The `verdict` is asked for only where floats leave a doubt.
    /// The search starts from the `last` axis, which becomes the one that parts a pair beyond the margin.
    #[inline]
    pub fn of_pair<T: Real>(
        pair: &Pair,
        margin: T,
        last: &mut LastAxis,
        verdict: impl FnOnce() -> Option<bool>,
    ) -> Option<Self> {
        let likely = last.normal().copied().or_else(|| standing_axis(pair, T::widen(margin)));
        if let Some(found) =
            likely.and_then(|normal| facing(pair, &normal, T::widen(margin), T::widen(T::EPSILON)))
        {
            return Some(Self::Clipped(found));
        }
        if pair.is_plain() {
            let need = if has_one_point(pair) { Need::Depth } else { Need::RoughDepth };
            let found = pair.measure(T::widen(margin), need, last.direction());
            let found = found.map_err(|Parting(axis)| *last = LastAxis::Parting(axis)).ok()?;
            if let Some(is_within) = pair.is_clearly_within(found.distance, T::widen(margin)) {
                return is_within.then(|| Self::around(pair, &found, margin));
            }
        }
        within_margin(pair, verdict(), margin).map(|found| Self::around(pair, &found, margin))
    }

    /// The one point of two capsules that are crossed, if they are within the margin. `None` if anything is in doubt.
    /// It is in line, so that where the kinds are known little but the formula is left.
    #[inline(always)]
    pub fn of_capsules(a: &ConvexPiece, b: &ConvexPiece, margin: f64) -> Option<Option<Proximity>> {
        let pair = Pair::with_room(a, b, 0.0);
        let (PlacedCore::Segment(first), PlacedCore::Segment(second)) = (&pair.a, &pair.b) else {
            return None;
        };
        let found = pair
            .grown(segments_from_afar(first, second, pair.tolerance()).filter(|_| pair.frame.scale == 1.0)?);
        if !pair.is_clearly_within(found.distance, margin)? {
            return Some(None);
        }
        are_crossed(&pair, &found.normal).then(|| Some(pair.to_world(&found)))
    }

    /// The manifold around the pair's own `proximity`.
    #[inline]
    pub fn around<T: Real>(pair: &Pair, proximity: &Proximity, margin: T) -> Self {
        let mut manifold = Self::around_in_f64(pair, proximity, T::widen(margin), T::widen(T::EPSILON));
        if proximity.distance > 0.0 {
            manifold.drop_depth();
        }
        manifold
    }

    /// The manifold along a normal that is imposed, if the features face each other.
    #[inline]
    pub fn along<T: Real>(pair: &Pair, normal: &V, margin: T) -> Option<Self> {
        Self::along_in_f64(pair, normal, T::widen(margin), T::widen(T::EPSILON))
    }

    /// The manifold along a normal that is imposed, which holds the pair's `deepest` contact along it.
    pub fn through<T: Real>(pair: &Pair, deepest: &Proximity, margin: T) -> Self {
        if has_one_point(pair) {
            return Self::Single(*deepest);
        }
        match Self::along(pair, &deepest.normal, margin) {
            Some(Self::Clipped(manifold)) => Self::Clipped(manifold.holding(pair, deepest)),
            Some(Self::Single(_)) | None => Self::Single(*deepest),
        }
    }

    #[inline]
    pub fn normal(&self) -> V {
        match self {
            Self::Single(Proximity { normal, .. }) | Self::Clipped(ClippedManifold { normal, .. }) => *normal,
        }
    }

    /// For shapes that are known to be apart: rounding must not leave a point with a positive depth.
    #[inline]
    pub fn drop_depth(&mut self) {
        match self {
            Self::Single(single) => single.distance = greater(single.distance, 0.0),
            Self::Clipped(clipped) => {
                clipped.points.iter_mut().for_each(|point| point.distance = greater(point.distance, 0.0));
            }
        }
    }

    /// The same after a rigid motion, which takes each `point` and each `direction` somewhere.
    #[inline]
    pub fn move_by(&mut self, point: impl Fn(&V) -> V, direction: impl Fn(&V) -> V) {
        match self {
            Self::Single(single) => {
                single.normal = direction(&single.normal);
                single.on_a = point(&single.on_a);
                single.on_b = point(&single.on_b);
            }
            Self::Clipped(clipped) => {
                clipped.normal = direction(&clipped.normal);
                clipped.points.iter_mut().for_each(|own| own.on_a = point(&own.on_a));
            }
        }
    }

    pub(super) fn clip_points(&self) -> ArrayVec<ClipPoint, 4> {
        match self {
            Self::Single(Proximity { on_a, distance, .. }) => {
                [ClipPoint { on_a: *on_a, distance: *distance, id: 0 }].into_iter().collect()
            }
            Self::Clipped(clipped) => clipped.points.clone(),
        }
    }

    /// Each point, as a contact.
    pub fn points(&self) -> impl Iterator<Item = Proximity> {
        let (single, clipped) = match self {
            Self::Single(proximity) => (Some(*proximity), None),
            Self::Clipped(clipped) => (None, Some(clipped)),
        };
        let of_clipped =
            clipped.into_iter().flat_map(|clipped| clipped.points.iter().map(|point| clipped.contact(point)));
        single.into_iter().chain(of_clipped)
    }

    /// The deepest point, as a contact.
    pub fn deepest(&self) -> Proximity {
        match self {
            Self::Single(proximity) => *proximity,
            Self::Clipped(clipped) => {
                let deeper = |a: ClipPoint, b: &ClipPoint| if b.distance < a.distance { *b } else { a };
                clipped.contact(&clipped.points.iter().fold(clipped.points[0], deeper))
            }
        }
    }

    /// The same with `a` and `b` swapped. The ids stay.
    #[must_use]
    pub fn flipped(&self) -> Self {
        match self {
            Self::Single(proximity) => Self::Single(proximity.flipped()),
            Self::Clipped(ClippedManifold { normal, points }) => {
                let on_b =
                    |point: &ClipPoint| ClipPoint { on_a: point.on_a + normal * point.distance, ..*point };
                Self::Clipped(ClippedManifold { normal: -normal, points: points.iter().map(on_b).collect() })
            }
        }
    }

    /// `epsilon` is that of the user's precision.
    fn around_in_f64(pair: &Pair, proximity: &Proximity, margin: f64, epsilon: f64) -> Self {
        if has_one_point(pair) || are_crossed(pair, &proximity.normal) || proximity.distance.is_infinite() {
            return Self::Single(*proximity);
        }
        let mut clipping = Clipping::new(pair, epsilon);
        if !clipping.lead(&proximity.normal) {
            return Self::Single(*proximity);
        }
        let along = |normal: &V| ClippedManifold::of(&clipping, normal, margin, Some(&proximity.on_a));
        let bias = FACE_BIAS * pair.smaller_size();
        let face = steadier_normal(&clipping, proximity, bias);
        if let Some(face) = face.filter(|face| *face != proximity.normal) {
            let on_face = along(&face);
            if on_face.reaches(proximity.distance + bias / pair.frame.scale) {
                return Self::Clipped(on_face);
            }
        }
        Self::Clipped(along(&proximity.normal).holding(pair, proximity))
    }

    fn along_in_f64(pair: &Pair, normal: &V, margin: f64, epsilon: f64) -> Option<Self> {
        let mut clipping = Clipping::new(pair, epsilon);
        clipping.lead(normal);
        let manifold = ClippedManifold::of(&clipping, normal, margin, None);
        (!manifold.points.is_empty()).then_some(Self::Clipped(manifold))
    }
}

/// A ray from the very point of a flat makes a pair with no size, which has no room for a second point.
fn has_one_point(pair: &Pair) -> bool {
    pair.frame.size < f64::MIN_POSITIVE * pair.frame.scale
        || [&pair.a, &pair.b]
            .iter()
            .any(|core| matches!(core, PlacedCore::Point(_) | PlacedCore::Ellipsoid(_)))
}

/// Whether the cores are segments that are at an angle as seen along the normal.
#[inline(always)]
fn are_crossed(pair: &Pair, normal: &V) -> bool {
    let (PlacedCore::Segment(a), PlacedCore::Segment(b)) = (&pair.a, &pair.b) else { return false };
    let area = a.edge.cross(&b.edge).dot(normal);
    area * area > CROSSED * CROSSED * a.edge.norm_squared() * b.edge.norm_squared()
}

/// The normal of a leading face, if using it in place of the contact's costs no more depth than `bias`.
fn steadier_normal(clipping: &Clipping, proximity: &Proximity, bias: f64) -> Option<V> {
    let pair = clipping.pair;
    if pair.b.is_flat() {
        return None;
    }
    let least = proximity.distance * pair.frame.scale + pair.radius() - bias;
    let mut faces = clipping.face_normals().into_iter().flatten();
    faces.find(|face| face.dot(&proximity.normal) > NEARLY_FACING && clipping.gap_along(face) >= least)
}
