//! The ray cast for any piece: the exact verdict first, and then a measurement that cannot fail.

use crate::advance::advance;
use crate::exact::flats::{crossing, slope};
use crate::filter::rays;
use crate::filter::rays::Cast;
use crate::pair::Pair;
use crate::piece::{ConvexPiece, Core};
use crate::placed::PlacedCore;
use geom_core::RayHit;
use geom_core::internal::tolerance::LEAST_MISS;
use geom_core::internal::{V, greater, length, max_norm, normalizer, sum_norm, unit};

/// The error of a hit on the unit ball, in ε × the 1-norm of the ray's origin.
const STRETCHED_ROUNDING: f64 = 8.0;
/// A normal with a smaller cosine is across the ray but for rounding. It may be that of a rim, whose opposite is none.
const ACROSS: f64 = 8.0 * f64::EPSILON;
/// A distance, relative to the pair's size, that is far above its rounding and far below its features.
const RUN_UP: f64 = 1e-8;

/// Where the ray first meets `piece`. The numbers are infinite where they are too large for a float.
pub fn cast(piece: &ConvexPiece, origin: &V, direction: &V) -> Option<RayHit<f64>> {
    let ray = ConvexPiece::new(Core::Ray { origin: *origin, direction: *direction, is_line: false });
    if !Pair::new(&ray, piece).intersects() {
        return None;
    }
    let heading = unit(direction)?;
    let start = ConvexPiece::point(*origin);
    let mut pair = Pair::new(&start, piece);
    if pair.intersects() {
        let normal = facing(piece, &heading, || -pair.proximity_given(true).normal);
        return Some(RayHit::new(0.0, (*origin).into(), normal));
    }
    if let Core::Flat { point, normal, .. } = &piece.core
        && piece.radius() == 0.0
    {
        let (t, at) = crossing(origin, direction, point, normal);
        let towards_origin = if slope(point, origin, normal).is_gt() { *normal } else { -normal };
        return Some(RayHit::new(greater(t, LEAST_MISS), at.into(), unit(&towards_origin)?));
    }

    let (distance, outward) = ellipsoid_hit(&pair, &heading).unwrap_or_else(|| {
        let sign = pair.sign();
        let stop = advance(&mut pair, &(heading * sign), f64::INFINITY, 0.0);
        if stop.is_contact && stop.time == 0.0 && stop.proximity.normal.dot(&heading) * sign < 0.0 {
            (0.0, entry_normal(&mut pair, &(heading * sign)).unwrap_or(stop.proximity.normal) * -sign)
        } else if stop.is_contact {
            (stop.time, stop.proximity.normal * -sign)
        } else {
            graze(&ray, piece, origin, &heading, pair.frame.scale)
        }
    });
    let frame = &pair.frame;
    let point = frame.point_to_world(&(frame.between(&frame.origin, origin) + heading * distance));
    let t = greater(parameter(distance, direction, frame.scale), LEAST_MISS);
    Some(RayHit::new(t, point.into(), facing(piece, &heading, || outward)))
}

/// The normal for a ray that starts within rounding of an edge, where the nearest face may be one that it leaves.
/// Coming from a little farther back, it meets the face that it enters by.
#[cold]
fn entry_normal(pair: &mut Pair, velocity: &V) -> Option<V> {
    pair.a = pair.a.translated(&(velocity * (-RUN_UP * pair.frame.size)));
    pair.has_moved = true;
    let stop = advance(pair, velocity, f64::INFINITY, 0.0);
    stop.is_contact.then_some(stop.proximity.normal)
}

/// How far a ray goes, times `scale`, to where it is nearest to a piece, and the piece's normal there. A ray that
/// counts as a hit can pass just outside, and an advance then goes past.
#[cold]
fn graze(ray: &ConvexPiece, piece: &ConvexPiece, origin: &V, heading: &V, scale: f64) -> (f64, V) {
    let pair = Pair::new(ray, piece);
    let along = (pair.common_point() - origin).dot(heading);
    (greater(along * scale, 0.0), -pair.proximity_given(true).normal)
}

/// The normal to report. A thin piece has no outside, so it faces the ray.
fn facing(piece: &ConvexPiece, heading: &V, outward: impl FnOnce() -> V) -> V {
    if piece.is_thin() && piece.core.dimension() < 2 {
        return -heading;
    }
    let normal = outward();
    if piece.is_thin() && normal.dot(heading) > ACROSS { -normal } else { normal }
}

/// The multiple of `direction` that is `distance` long in a frame of this `scale`.
pub(super) fn parameter(distance: f64, direction: &V, scale: f64) -> f64 {
    let shrink = normalizer(max_norm(direction));
    let steps = distance / length(&(direction * shrink));
    // The two powers of two are applied in the order that cannot overflow early.
    if (shrink > 1.0) == (scale > 1.0) { steps * (shrink / scale) } else { steps * shrink / scale }
}

/// The distance to a plain ellipsoid and its normal, found where it is a ball.
fn ellipsoid_hit(pair: &Pair, heading: &V) -> Option<(f64, V)> {
    let (PlacedCore::Point(origin), PlacedCore::Ellipsoid(fitted)) = (&pair.a, &pair.b) else { return None };
    if pair.radius() != 0.0 {
        return None;
    }
    let origin = fitted.to_local(origin).component_div(&fitted.half);
    let direction = fitted.axes.to_local(heading).component_div(&fitted.half);
    // Rounding along the shortest axis comes back magnified along the longest.
    let error = STRETCHED_ROUNDING * f64::EPSILON * sum_norm(&origin) * fitted.half.max();
    if !(error <= pair.frame.position_error + pair.touch_tolerance) {
        return None;
    }
    let Cast::Hit { t, normal } = rays::ball(&origin, &direction, 1.0) else { return None };
    Some((t, unit(&fitted.axes.to_world(&normal.component_div(&fitted.half)))?))
}
