//! The way out of a solid. Where two of its cells share a wall, that wall is not surface, and nor is what one shell
//! has inside another.

use super::exposure::nearest_exposed;
use super::geometry::PlacedMesh;
use super::interior::Interior;
use super::solid::encloses;
use crate::parts::FacetAnswer;
use core::ops::ControlFlow::Continue;
use geom_convex::{ConvexPiece, Proximity};
use geom_core::Real;
use geom_core::internal::{V, face_normal, sum_norm};

/// A point of a triangle is moved this share of the way into it, so that it is on no edge.
const INSET: f64 = 1e-3;
/// It moves towards the point of these odd weights, which no diagonal of another triangulation goes through.
const ODD_WEIGHTS: [f64; 3] = [0.27, 0.34, 0.39];

/// From a point to the nearest triangle, or from inside a solid to the nearest point that has the outside behind it.
#[inline]
pub(super) fn signed_proximity<T: Real>(mesh: &PlacedMesh<T>, point: &V) -> Option<FacetAnswer<Proximity>> {
    let nearest = mesh.surface().nearest_triangle(point, |_, _| true)?;
    let Some(interior) = mesh.interior else { return Some(nearest) };
    let is_inside = || encloses(mesh, &ConvexPiece::point(*point));
    let is_off_triangles = nearest.answer.distance > 0.0;
    if is_off_triangles && !is_inside() {
        return Some(nearest);
    }
    let exit = match interior {
        Interior::Odd(boundary) => {
            let is_surface =
                |triangle: usize, at: &V| boundary[triangle] && !is_wall(mesh, boundary, triangle, at);
            let is_exit = is_surface(nearest.facet, &mesh.frame.relative(&nearest.answer.on_b).point);
            if is_exit { None } else { mesh.surface().nearest_triangle(point, is_surface) }
        }
        Interior::NonZero(states) => nearest_exposed(mesh, states, point),
    };
    let mut exit = exit.unwrap_or(nearest);
    if !(exit.answer.distance > 0.0) {
        return Some(exit);
    }
    // A doubled triangle can also stand outside, as a fin.
    if !is_off_triangles && !is_inside() {
        return Some(nearest);
    }
    exit.answer.distance = -exit.answer.distance;
    exit.answer.normal = -exit.answer.normal;
    Some(exit)
}

/// Whether an odd number of other triangles lie on this one at the relative point `at`, so that crossing them all
/// changes nothing.
fn is_wall<T: Real>(mesh: &PlacedMesh<T>, boundary: &[bool], triangle: usize, at: &V) -> bool {
    let own = mesh.relative_corners(triangle);
    let Some(normal) = face_normal(&own) else { return false };
    let inner: V = own.iter().zip(ODD_WEIGHTS).map(|(corner, weight)| corner * weight).sum();
    let at = at.lerp(&inner, INSET);
    let near = mesh.surface().stored_rounding(&at)
        + mesh.surface().stored_rounding(&own[0])
        + f64::EPSILON * sum_norm(&(own[1] - own[0]));

    let mut is_odd = false;
    let _ = mesh.surface().triangles_near(&at, near, |other, [a, b, c]| {
        let areas = V::new(b.cross(&c).dot(&normal), c.cross(&a).dot(&normal), a.cross(&b).dot(&normal));
        let weights = areas / areas.sum();
        let height = (a * weights.x + b * weights.y + c * weights.z).dot(&normal);
        is_odd ^= other != triangle && boundary[other] && weights.min() > 0.0 && height.abs() <= near;
        Continue(())
    });
    is_odd
}
