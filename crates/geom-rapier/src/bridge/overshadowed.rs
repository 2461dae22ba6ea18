//! Points that are within the margin, but that nearer ones beside them keep from ever touching.
//!
//! Rapier pools the manifolds of a pair that have about the same normal, and keeps the four points that spread the
//! widest. On a mesh with a bevel or a flaring side those are up in the air, and the body would stand on one point.

use super::rapier::math::Real;
use geom_engine::nalgebra::Vector3;
use geom_engine::{Manifold, ManifoldPoint};

/// The cosine within which Rapier pools two normals.
const POOLED: Real = 0.996;
/// A point is overshadowed if the shapes must turn by more than this tangent, 5.7°, for it to touch first.
const STEEP: Real = 0.1;
/// Each point is compared with at most this many, taken evenly from all.
const MOST_COMPARED: usize = 128;

pub fn remove(manifolds: &mut Vec<Manifold<Real>>) {
    if manifolds.len() < 2 {
        return;
    }
    let all =
        manifolds.iter().flat_map(|manifold| manifold.points().iter().map(|point| (manifold.normal, *point)));
    let count = all.clone().count();
    let mut compared = Vec::with_capacity(count.min(MOST_COMPARED));
    compared.extend(all.step_by(count.div_ceil(MOST_COMPARED)));
    let is_overshadowed = |normal: &Vector3<Real>, point: &ManifoldPoint<Real>| {
        compared.iter().any(|(other_normal, other)| {
            let drop = other.depth - point.depth;
            drop > 0.0
                && other_normal.dot(normal) > POOLED
                && drop > STEEP * (other.point_a - point.point_a).cross(normal).norm()
        })
    };
    manifolds.retain_mut(|manifold| {
        let whole = *manifold;
        let kept = whole
            .points()
            .iter()
            .filter(|point| point.depth >= 0.0 || !is_overshadowed(&whole.normal, point));
        *manifold = Manifold::new(whole.normal, kept.copied());
        [manifold.part_a, manifold.part_b] = [whole.part_a, whole.part_b];
        !manifold.points().is_empty()
    });
}
