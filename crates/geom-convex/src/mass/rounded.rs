//! A polytope that is grown by a radius: itself, a prism on each face, a wedge on each edge, and at the corners sectors
//! that make up one ball. It is Steiner's formula, carried on to the second moments.

use super::integrals::Integrals;
use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};
use geom_core::internal::{V, atan2, unit};
use nalgebra::Matrix3;

/// A hull that is at least a polygon, about a point of its own.
pub(super) struct Polytope<'a> {
    pub corners: &'a [V],
    /// Anticlockwise about their unit normals. A polygon has one side.
    pub triangles: &'a [[u32; 3]],
    pub normals: &'a [V],
    pub is_solid: bool,
}

impl Polytope<'_> {
    pub fn grown_by(&self, radius: f64) -> Integrals {
        let mut sum = Integrals::default();
        for corner in self.corners {
            sum += Integrals::of_simplex(&[*corner], 1.0).swept_by(&sector(TAU, V::zeros(), radius));
        }
        let cube = radius * radius * radius;
        sum.second += Matrix3::from_diagonal_element(4.0 / 15.0 * PI * cube * radius * radius);
        self.add_side(1.0, radius, &mut sum);
        if !self.is_solid {
            self.add_side(-1.0, radius, &mut sum);
        }
        sum
    }

    /// `side` is −1 for the back of a polygon.
    fn add_side(&self, side: f64, radius: f64, sum: &mut Integrals) {
        let mut edges: Vec<([u32; 2], usize)> = (self.triangles.iter().enumerate())
            .flat_map(|(face, &[a, b, c])| [([a, b], face), ([b, c], face), ([c, a], face)])
            .collect();
        edges.sort_unstable();
        for (triangle, normal) in self.triangles.iter().zip(self.normals) {
            let corners @ [a, b, c] = triangle.map(|corner| self.corners[corner as usize]);
            let normal = normal * side;
            if self.is_solid {
                *sum += Integrals::under(corners);
            }
            let face = Integrals::of_simplex(&corners, 0.5 * (b - a).cross(&(c - a)).norm());
            *sum += face.swept_by(&Integrals::of_simplex(&[V::zeros(), normal * radius], radius));

            for [from, to, last] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
                let twin = edges.binary_search_by_key(&[triangle[to], triangle[from]], |edge| edge.0);
                let beyond = twin.map_or(-normal, |place| self.normals[edges[place].1] * side);
                let (edge, other) = (corners[to] - corners[from], corners[last] - corners[from]);
                let along = unit(&edge).unwrap_or_default();
                let turn = angle_between(&normal, &beyond);
                // Each edge is met from both its faces.
                let half = Integrals::of_simplex(&[corners[from], corners[to]], 0.5 * edge.norm());
                *sum += half.swept_by(&wedge(&(along * side), [&normal, &beyond], turn, radius));
                // A corner's solid angle is a full turn less the angles of its faces, and its edges bound it.
                let at = |corner: usize| Integrals::of_simplex(&[corners[corner]], 1.0);
                *sum +=
                    at(from).swept_by(&sector(-angle_between(&edge, &other), along * (-0.25 * turn), radius));
                *sum += at(to).swept_by(&sector(0.0, along * (0.25 * turn), radius));
            }
        }
    }
}

fn angle_between(a: &V, b: &V) -> f64 {
    atan2(a.cross(b).norm(), a.dot(b))
}

/// Over a sector of a disc, which turns about a unit `axis` by `angle` from one unit vector to the other.
fn wedge(axis: &V, [start, end]: [&V; 2], angle: f64, radius: f64) -> Integrals {
    let tangents = [axis.cross(start), axis.cross(end)];
    let ends = start * tangents[0].transpose() - end * tangents[1].transpose();
    let across = Matrix3::identity() - axis * axis.transpose();
    let square = radius * radius;
    Integrals {
        measure: angle * square / 2.0,
        first: (tangents[0] - tangents[1]) * (square * radius / 3.0),
        second: (across * (angle / 2.0) + (ends + ends.transpose()) / 4.0) * (square * square / 4.0),
    }
}

/// Over a sector of a ball, from the integrals of 1 and of the direction over its solid angle. It leaves out the second
/// moments, which are added for the whole ball.
fn sector(solid_angle: f64, direction: V, radius: f64) -> Integrals {
    let cube = radius * radius * radius;
    Integrals {
        measure: solid_angle * cube / 3.0,
        first: direction * (cube * radius / 4.0),
        second: Matrix3::zeros(),
    }
}
