//! The ray cast for any piece: the exact verdict first, and then a measurement that cannot fail.

use super::{Form, Pair};
use crate::base::*;
use crate::exact::flats;
use crate::filter::rays::{self, Cast};
use crate::piece::{Core, Piece};

/// Where the ray first meets `piece`. The numbers are infinite where they are too large for a float.
pub(crate) fn cast_ray(piece: &Piece, origin: &V, direction: &V) -> Option<RayHit<f64>> {
    let ray = Piece::new(Core::Ray { origin: *origin, direction: *direction, is_line: false }, 0.0);
    if !Pair::new(&ray, piece).intersects() {
        return None;
    }
    let (start, heading) = (Piece::point(*origin), unit(direction)?);
    let mut pair = Pair::new(&start, piece);
    let is_thin = piece.radius() == 0.0 && piece.core.is_thin();
    let oriented = |normal: V| if is_thin && normal.dot(&heading) > 0.0 { -normal } else { normal };
    let is_bare_curve = is_thin && piece.core.rank() <= 2;
    if pair.intersects() {
        let normal = if is_bare_curve { -heading } else { oriented(-pair.gap(true).normal) };
        return Some(RayHit::new(0.0, (*origin).into(), normal));
    }
    if let (Core::Flat { point, normal, .. }, true) = (&piece.core, piece.radius() == 0.0) {
        let (t, crossing) = flats::crossing(origin, direction, point, normal);
        let facing = if flats::slope(point, origin, normal).is_gt() { *normal } else { -normal };
        return Some(RayHit::new(greater(t, 5e-324), crossing.into(), unit(&facing)?));
    }
    let (distance, normal) = pair.ellipsoid_hit(&heading).unwrap_or_else(|| {
        let sign = if pair.is_swapped { -1.0 } else { 1.0 };
        let stop = pair.advance(&(heading * sign), f64::INFINITY, 0.0);
        (stop.time, stop.gap.normal * -sign)
    });
    let point =
        pair.space.point_to_world(&(pair.space.span(&pair.space.origin, origin) + heading * distance));
    // The two powers of two are applied in the order that cannot overflow early.
    let (shrink, scale) = (normalizer(max_norm(direction)), pair.space.scale);
    let steps = distance / length(&(direction * shrink));
    let t = if (shrink > 1.0) == (scale > 1.0) { steps * (shrink / scale) } else { steps * shrink / scale };
    Some(RayHit::new(
        greater(t, 5e-324),
        point.into(),
        if is_bare_curve { -heading } else { oriented(normal) },
    ))
}

impl Pair<'_> {
    /// The distance to a plain ellipsoid and its normal, found where it is a ball.
    fn ellipsoid_hit(&self, heading: &V) -> Option<(f64, V)> {
        let (Form::Point(origin), Form::Ellipsoid(body), true) = (&self.a, &self.b, self.radius() == 0.0)
        else {
            return None;
        };
        let (origin, direction) = (
            body.to_local(origin).component_div(&body.half),
            body.axes.to_local(heading).component_div(&body.half),
        );
        let Cast::Hit { t, normal } = rays::ball(&origin, &direction, 1.0) else { return None };
        Some((t, unit(&body.axes.to_world(&normal.component_div(&body.half)))?))
    }
}
