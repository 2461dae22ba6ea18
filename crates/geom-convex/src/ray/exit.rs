//! Where a ray leaves a piece that it starts in: where one that comes back from beyond it would hit.

use super::cast::parameter;
use crate::advance::advance;
use crate::pair::Pair;
use crate::piece::{ConvexPiece, Core};
use geom_core::RayHit;
use geom_core::internal::{V, greater, length, lesser, unit};

/// The normal is outward. `None` if the ray never leaves.
pub fn exit(piece: &ConvexPiece, origin: &V, direction: &V) -> Option<RayHit<f64>> {
    let heading = unit(direction)?;
    let beyond = way_beyond(piece, origin, &heading)?;
    let start = ConvexPiece::point(*origin);
    let mut pair = Pair::with_room(&start, piece, beyond);
    let (sign, beyond) = (pair.sign(), beyond * pair.frame.scale);
    pair.a = pair.a.translated(&(heading * (sign * beyond)));
    pair.has_moved = true;
    let stop = advance(&mut pair, &(heading * -sign), beyond, 0.0);
    // A ray that only counts as touching the piece is out of it at once.
    let distance = if stop.is_contact { greater(beyond - stop.time, 0.0) } else { 0.0 };
    let frame = &pair.frame;
    let point = frame.point_to_world(&(frame.between(&frame.origin, origin) + heading * distance));
    Some(RayHit::new(
        parameter(distance, direction, frame.scale),
        point.into(),
        stop.proximity.normal * -sign,
    ))
}

/// A distance after which the ray is well clear of the piece.
fn way_beyond(piece: &ConvexPiece, origin: &V, heading: &V) -> Option<f64> {
    let radius = piece.radius();
    let way = match &piece.core {
        Core::Flat { point, normal, is_solid } => {
            let normal = unit(normal)?;
            let rise = if *is_solid { heading.dot(&normal) } else { heading.dot(&normal).abs() };
            (rise > 0.0).then(|| 2.0 * ((origin - point).dot(&normal).abs() + radius) / rise)?
        }
        Core::Ray { origin: end, direction, is_line } => {
            let along = unit(direction)?;
            let sideways = 4.0 * radius / heading.cross(&along).norm();
            let backwards = if *is_line { 0.0 } else { greater(-heading.dot(&along), 0.0) };
            lesser(sideways, 2.0 * (length(&(origin - end)) + radius) / backwards)
        }
        _bounded => lesser(3.0 * piece.size(), f64::MAX),
    };
    way.is_finite().then_some(way)
}
