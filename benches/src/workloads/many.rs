//! Batches, trees and whole steps.

use super::basic::{plain_aabbs, plain_spheres};
use super::peer::{ToPeer, point, vector};
use super::random::{Random, pairs};
use super::*;
use geom_engine::prelude::*;
use geom_engine::{BatchShape, Bvh, LeafId};
use parry::bounding_volume::Aabb as PeerAabb;
use parry::partitioning::{Bvh as PeerBvh, BvhBuildStrategy, BvhWorkspace};
use parry::query::details::intersection_test_cuboid_cuboid;
use std::ops::ControlFlow;

fn batch_pass<S: BatchShape<Scalar = T> + 'static>(pairs: &[(S, S)]) -> Pass {
    let ((first, second), mut hits): ((Batch<S>, Batch<S>), _) = (pairs.iter().copied().unzip(), Vec::new());
    Box::new(move || {
        first.intersects_each(&second, &mut hits).unwrap();
        count(black_box(&hits))
    })
}

fn count(hits: &[bool]) -> usize {
    hits.chunks(128).map(|chunk| usize::from(chunk.iter().map(|&hit| u8::from(hit)).sum::<u8>())).sum()
}

/// The plain formula has no branches, so it runs in order, where the compiler may vectorise it.
fn batch_against_plain<S>(
    name: &str,
    draw: fn(&mut Random) -> S,
    plain: impl Fn(&S, &S) -> bool + Copy + 'static,
) -> Workload
where
    S: BatchShape<Scalar = T> + Intersect + 'static,
{
    workload(name, "plain formula", (size_of::<T>() == 4).then_some(4.0), PAIRS, move || {
        let (pairs, mut hits) = (pairs(0.5, |r| (draw(r), draw(r))), Vec::new());
        let ours = batch_pass(&pairs);
        let peer = move || {
            hits.clear();
            hits.extend(pairs.iter().map(|(a, b)| plain(a, b)));
            count(black_box(&hits))
        };
        Contest { ours, peers: vec![Box::new(peer)] }
    })
}

/// Boxes in random order, so dense that there are about half as many intersecting pairs as boxes.
fn crowd(count: usize) -> impl Iterator<Item = Obb<T>> {
    let mut random = Random::new(1.4 * (count as T).cbrt());
    (0..count).map(move |_| random.obb())
}

/// Speeds of up to a twentieth of a box for each step.
fn velocities(count: usize) -> Vec<Vector3<T>> {
    let mut random = Random::new(0.0);
    (0..count).map(|_| random.direction() * random.between(0.0, 0.06)).collect()
}

fn crowd_bounds(count: usize) -> (Vec<Bounds<T>>, Vec<PeerAabb>) {
    crowd(count)
        .map(|obb| obb.bounds())
        .map(|bounds| (bounds, PeerAabb::new(point(bounds.min), point(bounds.max))))
        .unzip()
}

fn peer_tree(leaves: &[PeerAabb]) -> (PeerBvh, BvhWorkspace) {
    let (mut tree, mut workspace) =
        (PeerBvh::from_leaves(BvhBuildStrategy::Binned, leaves), BvhWorkspace::default());
    tree.refit(&mut workspace);
    (tree, workspace)
}

fn build(count: usize) -> Contest {
    let (ours, theirs) = crowd_bounds(count);
    let peer = move || PeerBvh::from_leaves(BvhBuildStrategy::Binned, &theirs).leaf_count() as usize;
    Contest {
        ours: Box::new(move || ours.iter().copied().collect::<Bvh<T>>().len()),
        peers: vec![Box::new(peer)],
    }
}

/// Writes every leaf and refits.
fn refit(count: usize) -> Contest {
    let (ours, theirs) = crowd_bounds(count);
    let (mut tree, (mut peer_tree, mut workspace)) =
        (ours.iter().copied().collect::<Bvh<T>>(), peer_tree(&theirs));
    let ours = move || {
        tree.update_many((0..).map(LeafId::from_index).zip(ours.iter().copied())).map_or(0, |()| tree.len())
    };
    let peer = move || {
        (0..)
            .zip(&theirs)
            .for_each(|(index, aabb)| _ = peer_tree.insert_or_update_partially(*aabb, index, 0.0));
        peer_tree.refit(&mut workspace);
        peer_tree.leaf_count() as usize
    };
    Contest { ours: Box::new(ours), peers: vec![Box::new(peer)] }
}

fn self_pairs(count: usize) -> Contest {
    let (ours, theirs) = crowd_bounds(count);
    let (tree, (peer_tree, mut workspace)) = (ours.into_iter().collect::<Bvh<T>>(), peer_tree(&theirs));
    let ours = move || {
        let mut found = 0;
        let _ = tree.self_pairs::<()>(0.0, |_, _| {
            found += 1;
            ControlFlow::Continue(())
        });
        found
    };
    let peer = move || {
        let mut found = 0;
        peer_tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |_, _| found += 1);
        found
    };
    Contest { ours: Box::new(ours), peers: vec![Box::new(peer)] }
}

fn our_step(count: usize) -> impl FnMut() -> usize + Send {
    let (mut scene, mut boxes, velocities, mut pairs) =
        (Scene::new(), crowd(count).collect::<Vec<_>>(), velocities(count), Vec::new());
    let ids = scene.insert_many(boxes.iter().copied()).unwrap();
    move || {
        let moved = boxes.iter_mut().zip(&velocities).map(|(obb, velocity)| {
            *obb = obb.translated(velocity);
            *obb
        });
        scene.replace_many(ids.iter().copied().zip(moved)).unwrap();
        scene.intersecting_pairs_into(|_, _| true, &mut pairs);
        pairs.len()
    }
}

/// parry's tree is refitted, with and without its incremental optimiser.
fn peer_step(count: usize, optimizes: bool) -> Pass {
    let (mut boxes, velocities, mut pairs) =
        (crowd(count).map(|obb| obb.to_peer()).collect::<Vec<_>>(), velocities(count), Vec::new());
    let (mut tree, mut workspace) = peer_tree(&crowd_bounds(count).1);
    Box::new(move || {
        for ((index, obb), velocity) in (0..).zip(&mut boxes).zip(&velocities) {
            obb.pose.translation += vector(velocity);
            let _ = tree.insert_or_update_partially(obb.shape.aabb(&obb.pose), index, 0.0);
        }
        if optimizes {
            tree.optimize_incremental(&mut workspace);
        }
        tree.refit(&mut workspace);
        pairs.clear();
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |i, j| {
            let (a, b) = (&boxes[i as usize], &boxes[j as usize]);
            pairs.extend(intersection_test_cuboid_cuboid(&a.to(b), &a.shape, &b.shape).then_some((i, j)));
        });
        pairs.len()
    })
}

pub fn all() -> Vec<Workload> {
    const SOME: usize = 100_000;
    const MANY: usize = 1_000_000;
    vec![
        row("batch: OBB–OBB", if size_of::<T>() == 4 { 40.0 } else { 20.0 }, || {
            let pairs = pairs(0.5, |r| (r.obb(), r.obb()));
            Contest {
                ours: batch_pass(&pairs),
                peers: vec![peer_pass(&pairs, |a, b| {
                    intersection_test_cuboid_cuboid(&a.to(b), &a.shape, &b.shape)
                })],
            }
        }),
        batch_against_plain("batch: sphere–sphere", Random::sphere, plain_spheres),
        batch_against_plain("batch: AABB–AABB", Random::aabb, plain_aabbs),
        workload("tree: build, 100,000", "parry", Some(2.0), SOME, || build(SOME)),
        workload("tree: build, 1,000,000", "parry", Some(2.0), MANY, || build(MANY)),
        workload("tree: refit, 1,000,000", "parry", Some(2.0), MANY, || refit(MANY)),
        workload("tree: self-pairs, 100,000", "parry", Some(1.0), SOME, || self_pairs(SOME)),
        workload("step: 100,000 OBBs", "parry", Some(3.0), SOME, || Contest {
            ours: Box::new(our_step(SOME)),
            peers: vec![peer_step(SOME, false), peer_step(SOME, true)],
        }),
        workload("step: two threads", "one thread", Some(1.6), SOME, || {
            let (pool, mut step) =
                (rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap(), our_step(SOME));
            Contest { ours: Box::new(move || pool.install(&mut step)), peers: vec![Box::new(our_step(SOME))] }
        }),
        workload("step: 1,000,000 OBBs", "10 steps of 100,000", Some(10.0 / 15.0), MANY, || {
            let mut small = our_step(SOME);
            Contest {
                ours: Box::new(our_step(MANY)),
                peers: vec![Box::new(move || (0..10).map(|_| small()).sum())],
            }
        }),
    ]
}
