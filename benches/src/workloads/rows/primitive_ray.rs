//! A ray against one convex shape: the first hit with its normal. Half of the rays hit.

use super::T;
use super::models::{Instances, Kind, Placement};
use super::parry_crate::query::{Ray as ParryRay, RayCast as _, RayIntersection};
use super::peers::parry;
use super::peers::to_parry::ToParry;
use super::scatter::{DISTINCT_PAIRS, Scatter, half_hits, with_share_of_hits};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{ConvexHull, Intersect, Ray, RayCast, Shape};

pub fn add(rows: &mut Workloads) {
    rows.add("ray/sphere", |row| {
        let ours = half_hits(|scatter| (scatter.sphere(), scatter.ray()));
        cast(row, &ours, ours.iter().map(|(sphere, _)| sphere.to_parry()), |ball, ray| {
            let local_ray = ParryRay::new(ray.origin - ball.pose.translation, ray.dir);
            ball.shape.cast_local_ray_and_get_normal(&local_ray, T::MAX, true)
        });
    });
    rows.add("ray/aabb", |row| {
        let ours = half_hits(|scatter| (scatter.aabb(), scatter.ray()));
        cast(row, &ours, ours.iter().map(|(aabb, _)| parry::bounds(&aabb.bounds())), |aabb, ray| {
            aabb.cast_local_ray_and_get_normal(ray, T::MAX, true)
        });
    });
    rows.add("ray/box", |row| {
        let ours = half_hits(|scatter| (scatter.obb(), scatter.ray()));
        cast(row, &ours, ours.iter().map(|(obb, _)| obb.to_parry()), |obb, ray| {
            obb.shape.cast_ray_and_get_normal(&obb.pose, ray, T::MAX, true)
        });
    });
    rows.add("ray/triangle", |row| {
        let ours = half_hits(|scatter| (scatter.triangle(), scatter.ray()));
        cast(row, &ours, ours.iter().map(|(triangle, _)| triangle.to_parry()), |triangle, ray| {
            triangle.cast_local_ray_and_get_normal(ray, T::MAX, true)
        });
    });
    rows.add("ray/hull", hulls);
}

/// Instances of a few hulls, which both sides share among their poses.
fn hulls(row: Row) {
    let models = ConvexHull::<T>::models();
    let mut scatter = Scatter::new(0.0);
    let draw = |spread| {
        scatter.spread = spread;
        (Placement::of_any_model(scatter.pose(), &mut scatter.random), scatter.ray())
    };
    let pairs = with_share_of_hits(DISTINCT_PAIRS, 0.5, draw, |(at, ray)| at.ours(&models).intersects(ray));
    let (placements, rays): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let hulls = Instances::new(&models, placements);
    let ours: Vec<_> = hulls.ours.into_iter().zip(rays).collect();
    cast(row, &ours, hulls.parry.into_iter(), |hull, ray| {
        hull.shape.cast_ray_and_get_normal(&hull.pose, ray, T::MAX, true)
    });
}

fn cast<S: RayCast<Scalar = T>, P>(
    row: Row,
    ours: &[(S, Ray<T>)],
    parry_shapes: impl Iterator<Item = P>,
    parry_cast: impl Fn(&P, &ParryRay) -> Option<RayIntersection>,
) {
    let theirs: Vec<_> = parry_shapes.zip(ours.iter().map(|(_, ray)| ray.to_parry())).collect();
    let sides = vec![
        Side::new("ours", |i| Answer::hit(ours[i].0.ray_cast(&ours[i].1, T::INFINITY), |hit| hit.t)),
        Side::new("parry", |i| Answer::hit(parry_cast(&theirs[i].0, &theirs[i].1), |hit| hit.time_of_impact)),
    ];
    row.run(ours.len(), sides);
}
