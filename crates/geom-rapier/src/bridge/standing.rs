//! Keeping the manifold of a convex pair that is at rest.
//!
//! Rapier's manifold is all that such a pair can keep. Its points stay fixed in their shapes, so how far they have come
//! apart sideways, and how far its two normals have, is the drift since they were found.

use super::convex::mixed;
use super::rapier::math::{Pose, Real, Vector};
use super::rapier::parry::query::{ContactManifold, TrackedContact};
use super::rapier::parry::shape::{Shape, TypedShape};

/// The greatest drift, relative to the smaller shape's diagonal, and the greatest tilt.
const MOST_DRIFT: Real = 3e-4;
/// In the same unit. Shapes that are deeper may have another way out.
const DEEPEST: Real = 5e-3;

/// What a manifold must have been found for.
#[derive(Clone, Copy)]
pub struct Identity {
    pub digest: u64,
    diagonal: Real,
}

impl Identity {
    /// `None` unless both are convex, have patches, and are known by their numbers.
    pub fn of([first, second]: [&dyn Shape; 2]) -> Option<Self> {
        let (first, second) = (Self::of_one(first)?, Self::of_one(second)?);
        Some(Self {
            digest: mixed(first.digest, second.digest),
            diagonal: first.diagonal.min(second.diagonal),
        })
    }

    fn of_one(shape: &dyn Shape) -> Option<Self> {
        let of = |vectors: &[Vector]| {
            let numbers = vectors.iter().flat_map(Vector::to_array);
            numbers.fold(mixed(0, shape.shape_type() as u64), |digest, x| mixed(digest, x.to_bits()))
        };
        let digest = match shape.as_typed_shape() {
            TypedShape::Cuboid(cuboid) => of(&[cuboid.half_extents]),
            TypedShape::Capsule(capsule) => {
                of(&[capsule.segment.a, capsule.segment.b, Vector::X * capsule.radius])
            }
            TypedShape::Cylinder(cylinder) => of(&[Vector::new(cylinder.radius, cylinder.half_height, 0.0)]),
            TypedShape::Cone(cone) => of(&[Vector::new(cone.radius, cone.half_height, 0.0)]),
            TypedShape::ConvexPolyhedron(polyhedron) => of(polyhedron.points()),
            _ => return None,
        };
        Some(Self { digest, diagonal: shape.compute_local_aabb().extents().length() })
    }

    /// Measures the points of a manifold of these shapes again. If that is false, they must be found afresh.
    pub fn update_depths<M, C>(
        &self,
        pose: &Pose,
        margin: Real,
        manifold: &mut ContactManifold<M, C>,
    ) -> bool {
        let (normal, drift) = (manifold.local_n1, MOST_DRIFT * self.diagonal);
        let mut deepest = Real::INFINITY;
        let has_stayed = |point: &mut TrackedContact<C>| {
            let offset = pose.transform_point(point.local_p2) - point.local_p1;
            let last = std::mem::replace(&mut point.dist, offset.dot(normal));
            deepest = deepest.min(point.dist);
            (offset - normal * last).length_squared() <= drift * drift
        };
        (normal + pose.rotation * manifold.local_n2).length_squared() <= MOST_DRIFT * MOST_DRIFT
            && manifold.points.iter_mut().all(has_stayed)
            // Nearer the margin, points that are about to touch may be missing.
            && (-DEEPEST * self.diagonal..=0.5 * margin).contains(&deepest)
    }
}
