//! A core as polynomials in its stored numbers.

use crate::hull::HullGeometry;
use crate::piece::{ConvexPiece, Core};
use crate::pose::{Pose, PoseChain};
use arrayvec::ArrayVec;
use geom_core::internal::V;
use geom_exact::{Number, Rotation, Vec3};
use nalgebra::Quaternion;

/// A polyhedral core in world space, with every coordinate multiplied by `weight` to clear the
/// denominators of its rotations. A vertex is one of `points` plus a vertex of `solid`.
pub struct ExactCore<'a, N> {
    pub points: ArrayVec<Vec3<N>, 3>,
    /// Three axes, and the hull that they carry. With no hull, they are a box's half edges.
    pub solid: Option<([Vec3<N>; 3], Option<&'a HullGeometry>)>,
    /// A direction in which the core has no end, and whether it has none the other way either.
    pub ray: Option<(Vec3<N>, bool)>,
    pub weight: N,
}

/// Which vertex of a core is meant.
#[derive(Clone, Copy, Default)]
pub struct VertexName {
    /// Its place among the points.
    pub point: usize,
    /// Its coordinates on the solid's axes.
    pub corner: V,
}

impl<'a, N: Number> ExactCore<'a, N> {
    /// `None` for a core that is not exact. A flat stands for its point.
    pub fn new(piece: &ConvexPiece<'a>) -> Option<Self> {
        let of = |points: &[V]| Self {
            points: points.iter().map(Vec3::exactly).collect(),
            solid: None,
            ray: None,
            weight: N::exactly(1.0),
        };
        let oriented = |center: &V, rotation: &Quaternion<f64>, half: Option<&V>, hull| {
            let Rotation { mut columns, weight } = Rotation::<N>::new(rotation);
            if let Some(half) = half {
                columns = [0, 1, 2].map(|i| columns[i].scaled(&N::exactly(half[i])));
            }
            Self {
                points: [Vec3::exactly(center).scaled(&weight)].into_iter().collect(),
                solid: Some((columns, hull)),
                ray: None,
                weight,
            }
        };
        let mut exact = match &piece.core {
            Core::Point(point) | Core::Flat { point, .. } => of(&[*point]),
            Core::Segment(a, b) => of(&[*a, *b]),
            Core::Triangle(corners) => of(corners),
            Core::Ray { origin, direction, is_line } => {
                Self { ray: Some((Vec3::exactly(direction), *is_line)), ..of(&[*origin]) }
            }
            Core::Aabb { min, max } => {
                let axes = [0, 1, 2].map(|i| Vec3::between(&V::ith(i, min[i]), &V::ith(i, max[i])));
                let points = [Vec3::exactly(min).plus(&Vec3::exactly(max))].into_iter().collect();
                Self { points, solid: Some((axes, None)), ray: None, weight: N::exactly(2.0) }
            }
            Core::Obb { center, half, rotation } => oriented(center, rotation, Some(half), None),
            Core::Hull(hull, pose) => oriented(&pose.translation, &pose.rotation, None, Some(*hull)),
            Core::Frustum { .. } | Core::Ellipsoid { .. } | Core::Custom(_) => return None,
        };
        PoseChain::poses(piece.chain).for_each(|pose| exact.apply(pose));
        Some(exact)
    }

    fn vectors(&mut self) -> impl Iterator<Item = &mut Vec3<N>> {
        self.points.iter_mut().chain(self.solid.iter_mut().flat_map(|(axes, _)| axes))
    }

    fn apply(&mut self, pose: &Pose) {
        if pose.rotation.imag() != V::zeros() {
            let Rotation { columns, weight } = Rotation::<N>::new(&pose.rotation);
            self.vectors().for_each(|vector| *vector = vector.combining(&columns));
            self.weight = self.weight.times(&weight);
        }
        self.shift(&pose.translation);
    }

    /// Moves the core by `offset`.
    pub fn shift(&mut self, offset: &V) {
        if *offset != V::zeros() {
            let offset = Vec3::exactly(offset).scaled(&self.weight);
            self.points.iter_mut().for_each(|point| *point = point.plus(&offset));
        }
    }

    /// Multiplies the weight by `factor`, which leaves the set as it is.
    pub fn reweigh(&mut self, factor: &N) {
        if !factor.compare(&N::exactly(1.0)).is_some_and(|ordering| ordering.is_eq()) {
            self.vectors().for_each(|vector| *vector = vector.scaled(factor));
            self.weight = self.weight.times(factor);
        }
    }

    pub fn vertex(&self, VertexName { point, corner }: &VertexName) -> Vec3<N> {
        let point = &self.points[*point];
        self.solid
            .as_ref()
            .map_or_else(|| point.clone(), |(axes, _)| point.plus(&Vec3::exactly(corner).combining(axes)))
    }

    /// The vertex that seems farthest along `direction`, and the true greatest dot product of any.
    pub fn support(&self, direction: &Vec3<N>) -> Option<(Vec3<N>, N)> {
        let (mut vertex, mut reach) = farthest(self.points.iter().cloned(), direction)?;
        match &self.solid {
            None => {}
            Some((axes, None)) => {
                for axis in axes {
                    let along = axis.dot(direction);
                    vertex = if along.guess().is_lt() { vertex.minus(axis) } else { vertex.plus(axis) };
                    reach = reach.plus(&along.magnitude());
                }
            }
            Some((axes, Some(hull))) => {
                let local = direction.along(axes);
                let (corner, along) =
                    farthest(hull.candidates(&local.direction()?).map(Vec3::exactly), &local)?;
                vertex = vertex.plus(&corner.combining(axes));
                reach = reach.plus(&along);
            }
        }
        Some((vertex, reach))
    }
}

fn farthest<N: Number>(points: impl Iterator<Item = Vec3<N>>, direction: &Vec3<N>) -> Option<(Vec3<N>, N)> {
    points.map(|point| (point.clone(), point.dot(direction))).reduce(|best, next| {
        let reach = best.1.greatest(&next.1);
        (if next.1.minus(&best.1).guess().is_gt() { next.0 } else { best.0 }, reach)
    })
}

/// The exact sum of some radii.
pub(super) fn total<N: Number>(radii: &[f64]) -> N {
    radii.iter().fold(N::exactly(0.0), |sum, &radius| sum.plus(&N::exactly(radius)))
}
