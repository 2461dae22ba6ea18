use super::contact::to_contact;
use super::{fast, general};
use crate::parts::PartName;
use crate::parts::PartProximity;
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::manifold::{ClippedManifold, RawManifold, Unclipped, rounds_within};
use geom_core::internal::{LastAxis, greater, narrow, saturate, saturate_point};
use geom_core::{FeatureId, Manifold, ManifoldPoint, Real};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn manifolds<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, margin: T, out: &mut Vec<Manifold<T>>) {
    out.clear();
    let margin = greater(margin, T::zero());
    each_manifold(
        [a, b],
        margin,
        &mut LastAxis::None,
        #[inline(always)]
        |raw, parts| out.push(to_manifold(raw, parts, margin)),
    );
}

/// The margin is not negative. `last` is the axis of the pair a moment ago, and becomes any that parts it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn each_manifold<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    margin: T,
    last: &mut LastAxis,
    mut report: impl FnMut(&RawManifold, [PartName; 2]),
) {
    if margin.is_zero() && last.normal().is_none() && fast::verdict(a, b) == Some(false) {
        return;
    }
    if let Some(found) = fast::proximity(a, b, None) {
        if rounds_within(found.distance, margin) {
            report(&RawManifold::Single(found), Default::default());
        }
        return;
    }
    match fast::manifold(a, b, margin) {
        Ok(found) => report(&found, Default::default()),
        Err(Unclipped::Beyond) => {}
        Err(Unclipped::Unsure) => general::manifolds([a, b], fast::convex_verdict, margin, last, &mut report),
    }
}

#[inline]
pub fn to_manifold<T: Real>(raw: &RawManifold, parts: [PartName; 2], margin: T) -> Manifold<T> {
    match raw {
        RawManifold::Single(proximity) => to_contact(&PartProximity { proximity: *proximity, parts }).into(),
        RawManifold::Clipped(clipped) => rounded(clipped, parts, margin),
    }
}

#[inline(always)]
fn rounded<T: Real>(clipped: &ClippedManifold, parts: [PartName; 2], margin: T) -> Manifold<T> {
    let points = clipped.points.iter().map(|point| {
        ManifoldPoint::new(
            saturate_point(&point.on_a),
            saturate_point(&(point.on_a + clipped.normal * point.distance)),
            greater(saturate(0.0 - point.distance), T::zero() - margin),
            FeatureId::new(point.id),
        )
    });
    let mut manifold = Manifold::new(narrow(&clipped.normal), points);
    [manifold.part_a, manifold.part_b] = PartName::public(parts);
    manifold
}
