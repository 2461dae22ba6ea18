//! Which side of a triangle or a plane a ray meets, and where on a triangle.

use crate::piece::{ConvexPiece, Core};
use crate::placed::{LonePiece, PlacedCore};
use geom_core::internal::{V, face_normal, greater, moderated, unit};
use geom_gjk::project_on_triangle;

/// A ray whose cosine to a triangle's normal is less than this may slide far along it through rounding.
const STEEP: f64 = 1e-4;

/// Whether a direction goes with the normal from whose tip some corners run anticlockwise.
#[inline]
pub fn is_behind(corners: &[V; 3], direction: &V) -> bool {
    face_normal(corners).is_some_and(|normal| normal.dot(&moderated(direction)) > 0.0)
}

/// Whether the piece is a triangle or a plane, and a ray in this direction comes to it from behind.
pub fn meets_back(piece: &ConvexPiece, direction: &V) -> bool {
    if !(piece.is_thin() && matches!(piece.core, Core::Triangle(_) | Core::Flat { .. })) {
        return false;
    }
    match LonePiece::new(piece).core {
        PlacedCore::Triangle(corners) => is_behind(&corners, direction),
        PlacedCore::Flat { normal, .. } => normal.dot(&moderated(direction)) > 0.0,
        _other => false,
    }
}

/// The barycentric coordinates of a ray's hit, if the piece is a triangle. They are not negative, and add up to 1.
///
/// They come from the ray, unless it is nearly in the plane. Its `hit` may have been rounded to `f32` far from the origin.
pub fn weights(piece: &ConvexPiece, origin: &V, direction: &V, hit: &V) -> Option<[f64; 3]> {
    let LonePiece { frame, core: PlacedCore::Triangle(corners), .. } = LonePiece::new(piece) else {
        return None;
    };
    let (start, heading) = (frame.between(&frame.origin, origin), unit(direction)?);
    let point = match face_normal(&corners).filter(|normal| normal.dot(&heading).abs() > STEEP) {
        Some(normal) => start + heading * ((corners[0] - start).dot(&normal) / heading.dot(&normal)),
        None => frame.between(&frame.origin, hit),
    };
    let [a, b, c] = corners.map(|corner| corner - point);
    let weights = project_on_triangle(&a, &b, &c).weights.map(|weight| greater(weight, 0.0));
    let sum: f64 = weights.iter().sum();
    (piece.radius() == 0.0 && sum > 0.0).then(|| weights.map(|weight| weight / sum))
}
