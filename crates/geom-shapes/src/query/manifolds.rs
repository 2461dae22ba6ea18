use super::contact::to_contact;
use super::{fast, general};
use crate::parts::PartProximity;
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::manifold::{ClippedManifold, RawManifold};
use geom_core::internal::{V, greater, narrow, saturate, saturate_point};
use geom_core::{FeatureId, Manifold, ManifoldPoint, Part, Real};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn manifolds<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, margin: T, out: &mut Vec<Manifold<T>>) {
    out.clear();
    let verdict = fast::verdict(a, b);
    let margin = greater(margin, T::zero());
    if verdict == Some(false) && margin.is_zero() {
        return;
    }
    if verdict == Some(true)
        && let Some(found) = fast::manifold(a, b, margin)
    {
        return out.push(rounded(&found.manifold, &found.origin, margin));
    }
    general::manifolds(a, b, verdict, margin, |raw, parts| out.push(to_manifold(raw, parts, margin)));
}

fn to_manifold<T: Real>(raw: &RawManifold, parts: [Part; 2], margin: T) -> Manifold<T> {
    match raw {
        RawManifold::Single(proximity) => to_contact(&PartProximity { proximity: *proximity, parts }).into(),
        RawManifold::Clipped(clipped) => {
            let mut manifold = rounded(clipped, &V::zeros(), margin);
            [manifold.part_a, manifold.part_b] = parts;
            manifold
        }
    }
}

/// The points of `clipped` are relative to `origin`.
#[inline(always)]
fn rounded<T: Real>(clipped: &ClippedManifold, origin: &V, margin: T) -> Manifold<T> {
    let points = clipped.points.iter().map(|point| {
        let on_b = point.on_a + clipped.normal * point.distance;
        ManifoldPoint::new(
            saturate_point(&(origin + point.on_a)),
            saturate_point(&(origin + on_b)),
            greater(saturate(0.0 - point.distance), T::zero() - margin),
            FeatureId::new(point.id),
        )
    });
    Manifold::new(narrow(&clipped.normal), points)
}
