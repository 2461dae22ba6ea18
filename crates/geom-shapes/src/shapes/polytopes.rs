//! The shapes with flat faces, as the separating-axis solver sees them.

use super::aabb::Aabb;
use super::hull::ConvexHull;
use super::obb::Obb;
use super::triangle::Triangle;
use geom_core::internal::{V, face_normal, narrow, stable_cross, unit_from};
use geom_core::{Real, SupportMap};
use geom_sat::{Interval, Polytope};
use nalgebra::Vector3;

fn projection<T: Real>(shape: &impl SupportMap<T>, axis: &Vector3<T>) -> Interval<T> {
    Interval::enclosing([-axis, *axis].map(|direction| shape.support_point(&direction).coords.dot(axis)))
}

/// Those that have a length, as unit vectors.
fn sides([a, b, c]: [V; 3]) -> impl Iterator<Item = V> {
    [[a, b], [b, c], [c, a]].into_iter().filter_map(|[from, to]| unit_from(&from, &to))
}

/// That of a triangle, and those of its sides in its plane.
fn flat_normals(corners: [V; 3]) -> impl Iterator<Item = V> {
    let with_sides =
        move |normal: V| sides(corners).map(move |side| stable_cross(&normal, &side)).chain([normal]);
    face_normal(&corners).into_iter().flat_map(with_sides)
}

impl<T: Real> Polytope<T> for Aabb<T> {
    fn face_normals(&self) -> impl Iterator<Item = Vector3<T>> {
        [Vector3::x(), Vector3::y(), Vector3::z()].into_iter()
    }

    fn edge_directions(&self) -> impl Iterator<Item = Vector3<T>> {
        self.face_normals()
    }

    fn project(&self, axis: &Vector3<T>) -> Interval<T> {
        projection(self, axis)
    }
}

impl<T: Real> Polytope<T> for Obb<T> {
    fn face_normals(&self) -> impl Iterator<Item = Vector3<T>> {
        self.axes().into_iter()
    }

    fn edge_directions(&self) -> impl Iterator<Item = Vector3<T>> {
        self.face_normals()
    }

    fn project(&self, axis: &Vector3<T>) -> Interval<T> {
        projection(self, axis)
    }
}

impl<T: Real> Polytope<T> for Triangle<T> {
    fn face_normals(&self) -> impl Iterator<Item = Vector3<T>> {
        flat_normals(self.wide_corners()).map(|normal| narrow(&normal))
    }

    fn edge_directions(&self) -> impl Iterator<Item = Vector3<T>> {
        sides(self.wide_corners()).map(|side| narrow(&side))
    }

    fn project(&self, axis: &Vector3<T>) -> Interval<T> {
        projection(self, axis)
    }
}

/// It offers the planes and the edges of its triangles, so a face with more corners adds axes that prove nothing new.
impl<T: Real> Polytope<T> for ConvexHull<T> {
    fn face_normals(&self) -> impl Iterator<Item = Vector3<T>> {
        let hull = self.geometry();
        let flat = hull.triangles.iter().filter(|_| !hull.is_solid);
        let of_sides =
            flat.flat_map(|triangle| flat_normals(triangle.map(|corner| hull.vertices[corner as usize])));
        hull.planes
            .iter()
            .map(|plane| plane.normal)
            .chain(of_sides)
            .map(|normal| narrow(&self.pose.axes.to_world(&normal)))
    }

    fn edge_directions(&self) -> impl Iterator<Item = Vector3<T>> {
        let hull = self.geometry();
        let of_triangles = hull.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        // A solid has each edge once in either direction.
        let edges = of_triangles.filter(|[from, to]| from < to || !hull.is_solid);
        let direction =
            |[from, to]: [u32; 2]| unit_from(&hull.vertices[from as usize], &hull.vertices[to as usize]);
        let directions = edges.chain((hull.vertices.len() == 2).then_some([0, 1])).filter_map(direction);
        directions.map(|direction| narrow(&self.pose.axes.to_world(&direction)))
    }

    fn project(&self, axis: &Vector3<T>) -> Interval<T> {
        projection(self, axis)
    }
}
