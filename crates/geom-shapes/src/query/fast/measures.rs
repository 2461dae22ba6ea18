//! Measurements of pairs that are many, and cheap enough for the general set-up to show. Each gives `None`
//! if the kinds have no row, or the numbers are extreme.

use crate::shapes::ShapeRef;
use crate::shapes::built_in::Obb;
use geom_convex::Proximity;
use geom_convex::manifold::ClippedManifold;
use geom_convex::pair::agreeing;
use geom_convex::placed::Cuboid;
use geom_core::Real;
use geom_core::internal::{V, clamp, is_finite, is_moderate, narrow, sum_norm, unit, widen};
use nalgebra::Point3;

#[inline(always)]
pub fn proximity<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, meets: bool) -> Option<Proximity> {
    let (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) = (a, b) else { return None };
    let (from, to) = (widen(&a.center().coords), widen(&b.center().coords));
    let (radius_a, radius_b) = (T::widen(a.radius()), T::widen(b.radius()));
    let apart = (to - from).norm();
    let normal = (to - from) / apart;
    let distance = agreeing(apart - (radius_a + radius_b), meets);
    is_moderate(apart).then(|| Proximity {
        distance,
        normal,
        on_a: from + normal * radius_a,
        on_b: to - normal * radius_b,
    })
}

/// A manifold whose points are relative to `origin`.
pub struct LocalManifold {
    pub origin: V,
    pub manifold: ClippedManifold,
}

/// For shapes that intersect.
#[inline(always)]
pub fn manifold<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, margin: T) -> Option<LocalManifold> {
    let (ShapeRef::Obb(a), ShapeRef::Obb(b)) = (a, b) else { return None };
    of_boxes(a, b, margin)
}

fn of_boxes<T: Real>(a: &Obb<T>, b: &Obb<T>, margin: T) -> Option<LocalManifold> {
    let origin = widen(&a.center().coords);
    let cuboid = |obb: &Obb<T>| Cuboid {
        center: widen(&obb.center().coords) - origin,
        axes: obb.wide_axes(),
        half: widen(&obb.half_extents()),
    };
    let (first, second) = (cuboid(a), cuboid(b));
    let size = sum_norm(&second.center) + first.half.sum() + second.half.sum();
    if !is_moderate(size) {
        return None;
    }
    Some(LocalManifold {
        origin,
        manifold: ClippedManifold::of_boxes(&first, &second, size, T::widen(margin))?,
    })
}

/// The point of a shape nearest to one that is not in it.
#[inline(always)]
pub fn closest_to_outside<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> Option<Point3<T>> {
    let from = |center: Point3<T>| widen(&point.coords) - widen(&center.coords);
    let (center, offset) = match shape {
        ShapeRef::Aabb(aabb) => {
            // One test for both, since zero times anything that is not finite is NaN.
            let are_finite = is_finite(&(point.coords * T::zero() + aabb.min().coords));
            return are_finite.then(|| point.sup(&aabb.min()).inf(&aabb.max()));
        }
        ShapeRef::Sphere(ball) => (ball.center(), unit(&from(ball.center()))? * T::widen(ball.radius())),
        ShapeRef::Obb(obb) => {
            let axes = obb.wide_axes();
            let half = widen(&obb.half_extents());
            let local = axes.to_local(&from(obb.center()));
            (obb.center(), axes.to_world(&V::from_fn(|i, _| clamp(local[i], -half[i], half[i]))))
        }
        _ => return None,
    };
    is_moderate(sum_norm(&from(center))).then(|| narrow(&(widen(&center.coords) + offset)).into())
}
