//! The laws of rays and sweeps.

use super::law::{Law, Violation, check, is_unit, tolerance, wide};
use crate::strategies::{self, Regime};
use geom_engine::prelude::*;
use proptest::prelude::*;
use std::fmt::Debug;

/// A way is looked at in this many places.
const STOPS: u32 = 16;
/// The normal on a curved shape has about half the digits, so it may lean this sine the wrong way.
const LEANING: f64 = 8e-3;

/// A law of a ray, its hit and the error that is allowed.
type OfHit<'a, T> = &'a dyn Fn(&Ray<T>, RayHit<T>, f64) -> bool;
/// A law of the other shape, the motion and the impact.
type OfImpact<'a, B, T> = &'a dyn Fn(&B, &Vector3<T>, Impact<T>) -> bool;

fn stops() -> impl Iterator<Item = f64> {
    (0..STOPS).map(|stop| f64::from(stop) / f64::from(STOPS))
}

/// Checks a shape's `ray_cast` on each of `rays`, and on rays from the same origins that are aimed at the shape.
///
/// # Errors
/// The first law that is broken.
pub fn check_ray_cast<T: Real>(
    shape: &(impl RayCast<Scalar = T> + Surface),
    rays: impl Strategy<Value = Ray<T>>,
) -> Result<(), Violation> {
    let casts = (rays, any::<bool>()).prop_map(|(ray, is_aimed)| {
        let target = shape.closest_point(&(ray.origin() + ray.direction()));
        Ray::new(ray.origin(), target - ray.origin()).ok().filter(|_| is_aimed).unwrap_or(ray)
    });
    let each_hit = |law: Law, holds: OfHit<T>| {
        check(law, &casts, |ray| {
            let hit = shape.ray_cast(ray, T::INFINITY);
            hit.is_none_or(|hit| holds(ray, hit, tolerance(&[shape.bounds()], &[ray.origin(), hit.point])))
        })
    };

    check(Law::QueriesAgree, &casts, |ray| {
        shape.ray_cast(ray, T::INFINITY).is_some_and(|hit| hit.t.is_zero())
            == shape.contains_point(&ray.origin())
    })?;
    each_hit(Law::NormalIsUnit, &|_, hit, _| is_unit(&hit.normal))?;
    each_hit(Law::PointsAreOnShapes, &|_, hit, bound| {
        T::widen(shape.distance_to_point(&hit.point)) <= bound
    })?;
    each_hit(Law::PointsMatchMeasurement, &|ray, hit, bound| {
        (wide(&ray.point_at(hit.t)) - wide(&hit.point)).norm() <= bound
    })?;
    each_hit(Law::NormalFacesMotion, &|ray, hit, _| {
        hit.t.is_zero() || T::widen(hit.normal.dot(&ray.direction().normalize())) <= LEANING
    })?;
    each_hit(Law::LimitIsRespected, &|ray, hit, _| {
        shape.ray_cast(ray, hit.t) == Some(hit)
            && (hit.t.is_zero() || shape.ray_cast(ray, hit.t * T::of(0.5)).is_none())
    })?;
    check(Law::NothingIsPassedThrough, &casts, |ray| {
        // An aimed ray is at its target when `t` is 1.
        let end = shape.ray_cast(ray, T::INFINITY).map_or(T::of(4.0), |hit| hit.t);
        let bound = tolerance(&[shape.bounds()], &[ray.origin(), ray.point_at(end)]);
        let is_deep = |point: Point3<T>| {
            shape.contains_point(&point) && T::widen(shape.signed_distance(&point)) < -bound
        };
        end.is_zero() || !stops().any(|share| is_deep(ray.point_at(end * T::of(share))))
    })
}

/// Checks the `sweep` of a shape towards each of `others`, and past it.
///
/// # Errors
/// The first law that is broken.
pub fn check_sweep<T: Real, A, B>(shape: &A, others: impl Strategy<Value = B>) -> Result<(), Violation>
where
    A: Sweep<B, Scalar = T>,
    B: Transform<Scalar = T> + Debug,
{
    let sweeps =
        (others, strategies::direction::<T>(Regime::General), 1.5..4.0).prop_map(|(other, aside, length)| {
            let ClosestPoints { point_a, point_b, .. } = shape.closest_points(&other);
            let way = point_b - point_a;
            let motion =
                if shape.intersects(&other) { aside } else { (way + aside * way.norm()) * T::of(length) };
            (other, motion)
        });
    // The shape may have no `Transform`, so the other moves the other way.
    let at = |other: &B, motion: &Vector3<T>, time: f64| other.translated(&(motion * T::of(-time)));
    let bound = |other: &B, motion: &Vector3<T>| {
        let ClosestPoints { point_a, point_b, .. } = shape.closest_points(other);
        tolerance(&[shape.bounds(), other.bounds()], &[point_a, point_a + motion, point_b])
    };
    let each_impact = |law: Law, holds: OfImpact<B, T>| {
        check(law, &sweeps, |(other, motion)| {
            shape.sweep(motion, other).is_none_or(|impact| holds(other, motion, impact))
        })
    };

    check(Law::QueriesAgree, &sweeps, |(other, motion)| {
        !shape.intersects(other) || shape.sweep(motion, other).is_some_and(|impact| impact.time.is_zero())
    })?;
    each_impact(Law::NormalIsUnit, &|_, _, impact| is_unit(&impact.normal))?;
    each_impact(Law::PointsAreOnShapes, &|other, motion, Impact { point, .. }| {
        T::widen(other.distance_to_point(&point))
            <= bound(other, motion) + tolerance(&[other.bounds()], &[point])
    })?;
    each_impact(Law::PointsMatchMeasurement, &|other, motion, Impact { time, .. }| {
        (T::zero()..=T::one()).contains(&time)
            && T::widen(shape.distance(&at(other, motion, T::widen(time)))) <= bound(other, motion)
    })?;
    each_impact(Law::NormalFacesMotion, &|_, motion, impact| {
        impact.time.is_zero() || T::widen(impact.normal.dot(&motion.normalize())) >= -LEANING
    })?;
    check(Law::NothingIsPassedThrough, &sweeps, |(other, motion)| {
        let end = shape.sweep(motion, other).map_or(1.0, |impact| T::widen(impact.time));
        let depth = |share: f64| {
            shape.contact(&at(other, motion, end * share), T::zero()).map(|contact| contact.depth)
        };
        end == 0.0 || stops().filter_map(depth).all(|depth| T::widen(depth) <= bound(other, motion))
    })
}
