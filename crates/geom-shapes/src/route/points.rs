//! Queries on one shape and a point.

use super::measures::{NoGap, gap};
use crate::ShapeRef;
use crate::base::*;
use crate::composite::Member;
use crate::piece::Piece;
use crate::pose::Frame;
use geom_gjk::Gap;

/// Each projection gains 15 digits, and floats span 630.
const MAX_PROJECTIONS: usize = 48;

fn scale<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> f64 {
    let own = |piece: &Piece| {
        Frame::chain(piece.frame).map(|pose| max_norm(&pose.translation)).fold(piece.scale(), f64::max)
    };
    Member::whole(shape).with_envelope(own).unwrap_or(0.0).max(max_norm(&widen(&point.coords)))
}

pub(crate) fn contains_point_approx<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> bool {
    shape.contains_point_within(point, tolerance::rounding(scale(shape, point)))
}

#[inline]
pub(crate) fn closest_point<T: Real>(
    shape: ShapeRef<T>,
    point: &Point3<T>,
    is_inside: Option<bool>,
) -> Point3<T> {
    match shape {
        _ if is_inside == Some(true) => *point,
        ShapeRef::Aabb(aabb) if is_finite(&(point.coords * T::zero() + aabb.min().coords)) => {
            point.sup(&aabb.min()).inf(&aabb.max())
        }
        _ => match project(shape, &widen(&point.coords)) {
            Some(foot) => narrow(&foot).into(),
            None => match gap(ShapeRef::Point(point), shape, is_inside, f64::INFINITY, false) {
                Ok(found) => landed(shape, found.gap),
                Err(NoGap::Meeting) => *point,
                Err(NoGap::Beyond) => nan_point(),
            },
        },
    }
}

/// The gap from a point to the surface: not positive inside.
fn signed_gap<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> Option<Gap> {
    gap(ShapeRef::Point(point), shape, None, f64::INFINITY, true).ok().map(|found| found.gap)
}

/// The closest point to one outside a simple shape, unless the numbers are extreme.
#[inline(always)]
fn project<T: Real>(shape: ShapeRef<T>, point: &V) -> Option<V> {
    let (anchor, offset) = match shape {
        ShapeRef::Sphere(ball) => {
            (ball.center(), unit(&(point - widen(&ball.center().coords)))? * T::widen(ball.radius()))
        }
        ShapeRef::Obb(obb) => {
            let (axes, half) = (obb.wide_axes(), widen(&obb.half_extents()));
            let local = axes.to_local(&(point - widen(&obb.center().coords)));
            (obb.center(), axes.to_world(&V::from_fn(|i, _| clamp(local[i], -half[i], half[i]))))
        }
        _ => return None,
    };
    is_moderate(sum_norm(&(point - widen(&anchor.coords)))).then(|| widen(&anchor.coords) + offset)
}

pub(crate) fn closest_surface_point<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> Point3<T> {
    signed_gap(shape, point).map_or_else(nan_point, |gap| landed(shape, gap))
}

/// A projection is accurate relative to how far it went, so a long one is repeated from where it landed.
fn landed<T: Real>(shape: ShapeRef<T>, mut found: Gap) -> Point3<T> {
    let mut foot = saturate_point(&found.on_b);
    for _ in 0..MAX_PROJECTIONS {
        let is_near = |scale: f64| found.width.abs() * f64::EPSILON <= 4.0 * T::widen(T::EPSILON) * scale;
        if is_near(max_norm(&found.on_b)) || is_near(scale(shape, &foot)) {
            break;
        }
        let Some(again) = signed_gap(shape, &foot) else { break };
        // From inside a solid, the nearest surface may be another one.
        if again.width <= 0.0 && !matches!(shape, ShapeRef::HalfSpace(_)) {
            break;
        }
        (found, foot) = (again, saturate_point(&again.on_b));
    }
    foot
}

pub(crate) fn signed_distance<T: Real>(shape: ShapeRef<T>, point: &Point3<T>) -> T {
    let Some(gap) = signed_gap(shape, point) else { return T::INFINITY };
    let is_inside = gap.width <= 0.0;
    match shape {
        _ if is_inside
            && shape.piece().is_some_and(|piece| piece.radius() == 0.0 && piece.core.is_thin()) =>
        {
            T::zero()
        }
        _ if is_inside => saturate(gap.width),
        ShapeRef::Plane(plane) if plane.side(point) == Some(crate::Side::Behind) => -positive::<T>(gap.width),
        _ => positive(gap.width),
    }
}
