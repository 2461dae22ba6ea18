//! Measurements of pairs that are many, and cheap enough for the general set-up to show. Each gives `None`
//! if the kinds have no row, or the numbers are extreme.

use super::{balls, boxes};
use crate::shapes::ConvexKind;
use crate::shapes::ShapeRef;
use crate::shapes::built_in::{Capsule, Cylinder, Obb, Sphere};
use geom_convex::manifold::{self, ClippedManifold, RawManifold, Unclipped};
use geom_convex::pair::{Pair, agreeing};
use geom_convex::placed::Cuboid;
use geom_convex::{ConvexPiece, Core, Proximity};
use geom_core::Real;
use geom_core::internal::tolerance::loosening;
use geom_core::internal::{V, clamp, is_finite, is_moderate, narrow, sum_norm, unit, widen};
use nalgebra::Point3;

/// The signed proximity, with the distance that the general way gives. The `verdict` may be known.
#[inline(always)]
pub fn proximity<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, verdict: Option<bool>) -> Option<Proximity> {
    match (a, b) {
        (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) => of_balls(a, b, verdict),
        (ShapeRef::Sphere(ball), ShapeRef::Obb(obb)) => of_ball(ball, obb),
        (ShapeRef::Obb(obb), ShapeRef::Sphere(ball)) => Some(of_ball(ball, obb)?.flipped()),
        (ShapeRef::Sphere(ball), ShapeRef::Cylinder(cylinder)) => of_ball_and_cylinder(ball, cylinder),
        (ShapeRef::Cylinder(cylinder), ShapeRef::Sphere(ball)) => {
            Some(of_ball_and_cylinder(ball, cylinder)?.flipped())
        }
        _ => None,
    }
}

#[inline(always)]
fn of_balls<T: Real>(a: &Sphere<T>, b: &Sphere<T>, verdict: Option<bool>) -> Option<Proximity> {
    let (from, to) = (widen(&a.center().coords), widen(&b.center().coords));
    let (radius_a, radius_b) = (T::widen(a.radius()), T::widen(b.radius()));
    let apart = (to - from).norm();
    let normal = (to - from) / apart;
    is_moderate(apart).then(|| Proximity {
        distance: agreeing(apart - (radius_a + radius_b), verdict.unwrap_or_else(|| balls::ball_ball(a, b))),
        normal,
        on_a: from + normal * radius_a,
        on_b: to - normal * radius_b,
    })
}

#[inline]
fn of_ball<T: Real>(ball: &Sphere<T>, other: &impl ConvexKind<T>) -> Option<Proximity> {
    Pair::of_ball(&ball.piece()?, &other.piece()?)
}

#[inline]
fn of_ball_and_cylinder<T: Real>(ball: &Sphere<T>, cylinder: &Cylinder<T>) -> Option<Proximity> {
    // With equal ends it is a ball. Ruling that out here leaves no match on its core.
    let Core::Frustum { base, end, radius, profile } = cylinder.piece()?.core else { return None };
    Pair::of_ball(&ball.piece()?, &ConvexPiece::new(Core::Frustum { base, end, radius, profile }))
}

/// The margin is not negative.
#[inline(always)]
pub fn manifold<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, margin: T) -> Result<RawManifold, Unclipped> {
    match (a, b) {
        (ShapeRef::Obb(a), ShapeRef::Obb(b)) => of_boxes(a, b, T::widen(margin)).map(RawManifold::Clipped),
        (ShapeRef::Capsule(a), ShapeRef::Capsule(b)) => {
            let found = of_capsules(a, b, T::widen(margin)).ok_or(Unclipped::Unsure)?;
            found.map(RawManifold::Single).ok_or(Unclipped::Beyond)
        }
        _ => Err(Unclipped::Unsure),
    }
}

#[inline]
fn of_capsules<T: Real>(a: &Capsule<T>, b: &Capsule<T>, margin: f64) -> Option<Option<Proximity>> {
    RawManifold::of_capsules(&a.piece()?, &b.piece()?, margin)
}

fn of_boxes<T: Real>(a: &Obb<T>, b: &Obb<T>, margin: f64) -> Result<ClippedManifold, Unclipped> {
    let origin = widen(&a.center().coords);
    let offset = widen(&b.center().coords) - origin;
    let reach = (T::widen(a.reach) + T::widen(b.reach) + margin) * loosening::<T>();
    let size = sum_norm(&offset) + widen(&a.half_extents()).sum() + widen(&b.half_extents()).sum();
    if !is_moderate(size) {
        return Err(Unclipped::Unsure);
    }
    if offset.norm_squared() > reach * reach {
        return Err(Unclipped::Beyond);
    }
    let first = Cuboid { center: V::zeros(), axes: a.wide_axes(), half: widen(&a.half_extents()) };
    let second = Cuboid { center: offset, axes: b.wide_axes(), half: widen(&b.half_extents()) };
    let mut found = manifold::of_boxes([&first, &second], size, margin, || boxes::obb_obb(a, b))?;
    found.points.iter_mut().for_each(|point| point.on_a += origin);
    Ok(found)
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
