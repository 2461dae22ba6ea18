//! Keeping the manifold of a convex pair that is at rest.
//!
//! Rapier's manifold is all that such a pair can keep. Its points stay fixed in their shapes, so how far they have come
//! apart sideways, and how far its two normals have, is the drift since they were found.

use super::convex::{hash_of, mixed};
use super::excerpt::Encounter;
use super::rapier::math::{Real, Vector};
use super::rapier::parry::query::{ContactManifold, TrackedContact};
use super::rapier::parry::shape::{Shape, TypedShape};

/// The greatest drift, relative to the smaller shape's diagonal, and the greatest tilt.
const MOST_DRIFT: Real = 3e-4;
/// In the same unit. Shapes that are deeper may have another way out.
const DEEPEST: Real = 5e-3;

/// A hash of what a manifold must have been found for. `None` unless both shapes are convex, have patches, and are known
/// by their numbers.
pub fn identity([first, second]: [&dyn Shape; 2]) -> Option<u64> {
    Some(mixed(mixed(0, identity_of_one(first)?), identity_of_one(second)?))
}

fn identity_of_one(shape: &dyn Shape) -> Option<u64> {
    let hash = match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => hash_of(&[cuboid.half_extents]),
        TypedShape::Capsule(capsule) => {
            hash_of(&[capsule.segment.a, capsule.segment.b, Vector::X * capsule.radius])
        }
        TypedShape::Cylinder(cylinder) => hash_of(&[Vector::new(cylinder.radius, cylinder.half_height, 0.0)]),
        TypedShape::Cone(cone) => hash_of(&[Vector::new(cone.radius, cone.half_height, 0.0)]),
        TypedShape::ConvexPolyhedron(polyhedron) => hash_of(polyhedron.points()),
        _ => return None,
    };
    Some(mixed(hash, shape.shape_type() as u64))
}

/// Measures the points of a manifold again. If that is false, they must be found afresh.
pub fn update_depths<M, C>(
    Encounter { shapes, pose, margin, .. }: &Encounter,
    manifold: &mut ContactManifold<M, C>,
) -> bool {
    let normal = manifold.local_n1;
    if !((normal + pose.rotation * manifold.local_n2).length_squared() <= MOST_DRIFT * MOST_DRIFT) {
        return false;
    }
    let [first, second] = shapes.map(|shape| shape.compute_local_aabb().extents().length_squared());
    let diagonal = first.min(second).sqrt();
    let drift = MOST_DRIFT * diagonal;
    let mut deepest = Real::INFINITY;
    let has_stayed = |point: &mut TrackedContact<C>| {
        let offset = pose.transform_point(point.local_p2) - point.local_p1;
        let last = std::mem::replace(&mut point.dist, offset.dot(normal));
        deepest = deepest.min(point.dist);
        (offset - normal * last).length_squared() <= drift * drift
    };
    // Nearer the margin, points that are about to touch may be missing.
    manifold.points.iter_mut().all(has_stayed) && (-DEEPEST * diagonal..=0.5 * margin).contains(&deepest)
}
