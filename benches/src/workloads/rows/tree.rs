//! The tree over a crowd: its build, its refit and its queries. Except for rays, the time is for one leaf.

use super::crowd::{BOXES, Crowd, MILLION};
use super::parry_crate::partitioning::{Bvh as ParryTree, BvhBuildStrategy};
use super::parry_crate::query::RayCast;
use super::peers::parry::Posed;
use super::peers::{FlatRay, obvhs, parry};
use super::random::Random;
use super::{IS_SINGLE, T};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Ray, Scene};
use geom_engine::{Bvh, LeafId};
use std::hint::black_box;
use std::ops::ControlFlow;

pub fn add(rows: &mut Workloads) {
    rows.add("scene/tree-build", |row| build(row, &Crowd::new(BOXES)));
    rows.add("scene/million/tree-build", |row| build(row, &Crowd::new(MILLION)));
    rows.add("scene/million/tree-refit", |row| refit(row, &Crowd::new(MILLION)));
    rows.add("scene/tree-self-pairs", |row| self_pairs(row, &Crowd::new(BOXES)));
    if IS_SINGLE {
        rows.add("scene/rays", |row| rays(row, &Crowd::new(BOXES)));
    }
}

fn our_tree(crowd: &Crowd) -> Bvh<T> {
    crowd.bounds.iter().copied().collect()
}

fn build(row: Row, crowd: &Crowd) {
    let for_parry = crowd.parry_bounds();
    let for_obvhs: Vec<_> = crowd.bounds.iter().map(obvhs::bounds).collect();
    let by_parry =
        |strategy| Answer::count(ParryTree::from_leaves(strategy, &for_parry).leaf_count() as usize);
    let sides = vec![
        Side::new("ours", |_| Answer::count(our_tree(crowd).len())),
        Side::new("parry SAH", |_| by_parry(BvhBuildStrategy::Binned)),
        Side::new("parry PLOC", |_| by_parry(BvhBuildStrategy::Ploc)),
        obvhs::side(|_| Answer::count(obvhs::build_tree(&for_obvhs))),
    ];
    row.run_as_one(crowd.boxes.len(), sides);
}

/// Writes every leaf, with the bounds that it had, and refits.
fn refit(row: Row, crowd: &Crowd) {
    let mut ours = our_tree(crowd);
    let (mut theirs, mut scratch) = crowd.parry_tree();
    let for_parry = crowd.parry_bounds();
    let sides = vec![
        Side::new("ours", |_| {
            ours.update_many((0..).map(LeafId::from_index).zip(crowd.bounds.iter().copied())).unwrap();
            Answer::count(ours.len())
        }),
        Side::new("parry", |_| {
            for (leaf, bounds) in (0..).zip(&for_parry) {
                let _ = theirs.insert_or_update_partially(*bounds, leaf, 0.0);
            }
            theirs.refit(&mut scratch);
            Answer::count(theirs.leaf_count() as usize)
        }),
    ];
    row.run_as_one(crowd.boxes.len(), sides);
}

fn self_pairs(row: Row, crowd: &Crowd) {
    let ours = our_tree(crowd);
    let (theirs, mut scratch) = crowd.parry_tree();
    let sides = vec![
        Side::new("ours", |_| {
            let mut found = 0;
            let _ = ours.self_pairs::<()>(0.0, |_, _| {
                found += 1;
                ControlFlow::Continue(())
            });
            Answer::count(found)
        }),
        Side::new("parry", |_| {
            let mut found = 0;
            theirs.traverse_bvtt_single_tree::<false>(&mut scratch, &mut |_, _| found += 1);
            Answer::count(found)
        }),
    ];
    row.run_as_one(crowd.boxes.len(), sides);
}

fn rays(row: Row, crowd: &Crowd) {
    const LENGTH: T = 100.0;
    let mut random = Random::new("rays in the crowd");
    let draw = |_| Ray::new(random.vector(60.0).into(), random.direction()).unwrap();
    let rays: Vec<_> = (0..8192).map(draw).collect();
    let mut scene = Scene::new();
    scene.insert_many(crowd.boxes.iter().copied()).unwrap();
    let ((tree, _), boxes) = (crowd.parry_tree(), crowd.parry_boxes());
    let sides = vec![
        Side::new("ours", |i| Answer::hit(scene.ray_cast(&rays[i], LENGTH), |found| found.hit.t)),
        Side::new("parry", |i| {
            let ray = parry::ray(&FlatRay::from(&rays[i]));
            let found = tree.cast_ray(&ray, LENGTH, |leaf, nearest| {
                let Posed { shape, pose } = &boxes[leaf as usize];
                shape
                    .cast_ray_and_get_normal(pose, &ray, nearest, true)
                    .map(|hit| black_box(hit).time_of_impact)
            });
            Answer::hit(found, |(_, distance)| *distance)
        }),
    ];
    row.run(rays.len(), sides);
}
