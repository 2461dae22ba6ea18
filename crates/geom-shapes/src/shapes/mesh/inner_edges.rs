//! Normals that belong to a triangle but not to its mesh.
//!
//! A triangle's edge has normals all around it. A mesh has only those along which no neighbour rises
//! above the contact. Neighbours are found by position, so soups and T-junctions need no adjacency.

use super::geometry::PlacedMesh;
use crate::parts::FacetContact;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::placed::inner_point;
use geom_convex::region::{RelativePoint, SUM_ERROR};
use geom_core::internal::{V, face_normal, round_outward, sum_norm};
use geom_core::{Real, Shape};
use geom_gjk::project_on_triangle;
use nalgebra::Point3;

/// The sine below which a normal is the face's own, and a neighbour does not rise. It is above the rounding
/// of an `f32` mesh, and far below any slope that is meant.
const LEVEL: f64 = 1e-6;

fn is_along(face: Option<V>, normal: &V) -> bool {
    face.is_some_and(|face| face.cross(normal).norm() <= LEVEL)
}

pub(super) fn is_face_normal<T: Real>(mesh: &PlacedMesh<T>, triangle: usize, normal: &V) -> bool {
    is_along(face_normal(&mesh.relative_corners(triangle)), &mesh.frame.axes.to_local(normal))
}

/// If the mesh does not have the contact's normal, the triangle's face normal, towards the other piece.
pub(super) fn allowed_normal<T: Real>(mesh: &PlacedMesh<T>, contact: &FacetContact) -> Option<V> {
    let frame = mesh.frame;
    let corners = mesh.relative_corners(contact.facet);
    let outward = frame.axes.to_local(&contact.outward);
    let face = face_normal(&corners);
    if is_along(face, &outward) {
        return None;
    }

    // Neighbours in a soup meet only to the rounding of their stored corners.
    let RelativePoint { point: at, error } = frame.relative(&contact.point);
    let stored_size = sum_norm(&(frame.pivot + at)) + sum_norm(&(corners[1] - corners[0]));
    let near = error
        + SUM_ERROR * T::widen(T::EPSILON) * stored_size
        + SUM_ERROR * f64::EPSILON * sum_norm(&contact.point);
    let neighbour = rising_neighbour(mesh, &at, near, &outward)?;

    // A triangle with no area borrows the normal of the neighbour.
    let face = face.unwrap_or(neighbour);
    let other = frame.relative(&inner_point(contact.other)).point;
    Some(frame.axes.to_world(&face) * 1.0_f64.copysign(face.dot(&(other - at))))
}

/// The face normal of a triangle that comes `near` the relative point `at`, and rises above it along `up`.
fn rising_neighbour<T: Real>(mesh: &PlacedMesh<T>, at: &V, near: f64, up: &V) -> Option<V> {
    let region = Point3::from(mesh.frame.pivot + at).bounds().expanded(near);
    let found = mesh.geometry.tree.overlapping(&round_outward(&region), |leaf| {
        let corners @ [a, b, c] = mesh.relative_corners(leaf.index()).map(|corner| corner - at);
        let rises = corners.iter().any(|corner| corner.dot(up) > LEVEL * corner.norm() + near);
        if rises
            && let Some(face) = face_normal(&corners)
            && project_on_triangle(&a, &b, &c).combination(&corners).norm() <= near
        {
            return Break(face);
        }
        Continue(())
    });
    found.break_value()
}
