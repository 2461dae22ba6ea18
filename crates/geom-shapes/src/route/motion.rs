//! Manifolds and sweeps.

use super::measures::to_contact;
use crate::base::*;
use crate::composite::{self, Member, PartGap};
use crate::pair::{Cuboid, Patch, Stroke};
use crate::{Obb, ShapeRef};
use alloc::vec::Vec;

/// `known` is the routing table's verdict, if it has a row for the pair.
#[inline(always)]
pub(crate) fn manifolds<T: Real>(
    a: ShapeRef<T>,
    b: ShapeRef<T>,
    known: Option<bool>,
    margin: T,
    out: &mut Vec<Manifold<T>>,
) {
    out.clear();
    let margin = greater(margin, T::zero());
    if known == Some(false) && margin.is_zero() {
        return;
    }
    if let (ShapeRef::Obb(a), ShapeRef::Obb(b), Some(true)) = (a, b, known)
        && let Some(manifold) = of_boxes(a, b, margin)
    {
        return out.push(manifold);
    }
    composite::manifolds([Member::whole(a), Member::whole(b)], margin, |patch, parts| {
        out.push(to_manifold(patch, &V::zeros(), parts, margin))
    });
}

fn of_boxes<T: Real>(a: &Obb<T>, b: &Obb<T>, margin: T) -> Option<Manifold<T>> {
    let origin = widen(&a.center().coords);
    let cuboid = |obb: &Obb<T>| Cuboid {
        center: widen(&obb.center().coords) - origin,
        axes: obb.wide_axes(),
        half: widen(&obb.half_extents()),
    };
    let (first, second) = (cuboid(a), cuboid(b));
    let size = sum_norm(&second.center) + first.half.sum() + second.half.sum();
    let patch = is_moderate(size).then(|| Patch::of_boxes(&first, &second, size, T::widen(margin)))??;
    Some(to_manifold(&patch, &origin, Default::default(), margin))
}

#[inline(always)]
fn to_manifold<T: Real>(patch: &Patch, origin: &V, parts: [Part; 2], margin: T) -> Manifold<T> {
    if let Some(gap) = patch.single {
        return to_contact(&PartGap { gap, parts }).into();
    }
    let points = patch.points.iter().map(|spot| {
        let (on_a, on_b) = (origin + spot.on_a, origin + (spot.on_a + patch.normal * spot.width));
        ManifoldPoint::new(
            saturate_point(&on_a),
            saturate_point(&on_b),
            greater(saturate(0.0 - spot.width), T::zero() - margin),
            FeatureId::new(spot.id),
        )
    });
    let mut manifold = Manifold::new(narrow(&patch.normal), points);
    [manifold.part_a, manifold.part_b] = parts;
    manifold
}

pub(crate) fn sweep<T: Real>(
    a: ShapeRef<T>,
    displacement: &Vector3<T>,
    b: ShapeRef<T>,
    options: SweepOptions<T>,
) -> Option<Impact<T>> {
    composite::sweep([Member::whole(a), Member::whole(b)], &Stroke::new(displacement, options)?)
        .map(|(time, found)| to_impact(time, &found))
}

pub(crate) fn to_impact<T: Real>(time: f64, found: &PartGap) -> Impact<T> {
    let contact = to_contact::<T>(found);
    let mut impact =
        Impact::new(round_down::<T>(time) + T::zero(), contact.point_b, contact.normal, contact.depth);
    [impact.part_a, impact.part_b] = found.parts;
    impact
}
