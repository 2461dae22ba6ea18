//! One whole step: every box moves, and the pairs that intersect are listed. The time is for one box.

use super::T;
use super::crowd::{BOXES, Crowd, MILLION, senses};
use super::parry_crate::bounding_volume::BoundingVolume;
use super::parry_crate::partitioning::BvhLeafUpdateStatus;
use super::parry_crate::shape::Cuboid;
use super::peers::parry::{self, Placed};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Scene, Transform};

pub fn add(rows: &mut Workloads) {
    rows.add("scene/all-move", |row| against_parry(row, &Crowd::new(BOXES)));
    #[cfg(feature = "parallel")]
    rows.add("scene/two-threads", |row| on_two_threads(row, &Crowd::new(BOXES)));
    rows.add("scene/million/all-move", against_a_tenth);
}

fn against_parry(row: Row, crowd: &Crowd) {
    let mut step = our_step(crowd);
    let sides = vec![
        Side::new("ours", |_| Answer::count(step())),
        parry_step("parry SAT", crowd, parry::boxes_overlap),
        parry_step("parry spheres+SAT", crowd, parry::boxes_are_near_and_overlap),
        parry_step_with_kept_pairs(crowd, parry::boxes_are_near_and_overlap),
    ];
    row.stepped().run_as_one(crowd.boxes.len(), sides);
}

#[cfg(feature = "parallel")]
fn on_two_threads(row: Row, crowd: &Crowd) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let [mut shared, mut alone] = [(); 2].map(|()| our_step(crowd));
    let sides = vec![
        Side::new("ours", |_| Answer::count(pool.install(&mut shared))),
        Side::new("ours on one thread", |_| Answer::count(alone())).unlike(),
    ];
    row.stepped().by_wall_clock().run_as_one(crowd.boxes.len(), sides);
}

/// What a box costs more once the scene has outgrown the caches.
fn against_a_tenth(row: Row) {
    let crowds = [MILLION, BOXES].map(Crowd::new);
    let [mut large, mut small] = crowds.each_ref().map(our_step);
    let in_small_steps = |_| Answer::count((0..MILLION / BOXES).map(|_| small()).sum());
    let sides = vec![
        Side::new("ours", |_| Answer::count(large())),
        Side::new("ours, 10 steps of 100,000", in_small_steps).unlike(),
    ];
    row.stepped().run_as_one(MILLION, sides);
}

/// Each call makes a step, and returns the number of pairs.
fn our_step(crowd: &Crowd) -> impl FnMut() -> usize + Send {
    let mut scene = Scene::new();
    let mut boxes = crowd.boxes.clone();
    let ids = scene.insert_many(boxes.iter().copied()).unwrap();
    let mut pairs = Vec::new();
    let mut senses = senses();
    move || {
        let sense = senses.next().unwrap();
        let moved = boxes.iter_mut().zip(&crowd.velocities).map(|(obb, velocity)| {
            *obb = obb.translated(&(velocity * sense));
            *obb
        });
        scene.replace_many(ids.iter().copied().zip(moved)).unwrap();
        scene.intersecting_pairs_into(|_, _| true, &mut pairs);
        pairs.len()
    }
}

fn parry_step<'a>(
    name: &'static str,
    crowd: &'a Crowd,
    intersects: impl Fn(&Placed<Cuboid>, &Placed<Cuboid>) -> bool + 'a,
) -> Side<'a> {
    let ((mut tree, mut scratch), mut boxes, mut pairs) =
        (crowd.parry_tree(), crowd.parry_boxes(), Vec::new());
    let mut senses = senses();
    Side::new(name, move |_| {
        let sense = senses.next().unwrap();
        for (leaf, (moving, velocity)) in (0..).zip(boxes.iter_mut().zip(&crowd.velocities)) {
            moving.pose.translation += parry::vector(velocity) * sense;
            let _ = tree.insert_or_update_partially(moving.shape.aabb(&moving.pose), leaf, 0.0);
        }
        tree.refit(&mut scratch);
        pairs.clear();
        tree.traverse_bvtt_single_tree::<false>(&mut scratch, &mut |a, b| {
            if intersects(&boxes[a as usize].placed(), &boxes[b as usize].placed()) {
                pairs.push((a, b));
            }
        });
        Answer::count(pairs.len())
    })
}

/// As a physics engine uses parry: fat bounds, and a list of near pairs that is mended where a leaf changed.
fn parry_step_with_kept_pairs<'a>(
    crowd: &'a Crowd,
    intersects: impl Fn(&Placed<Cuboid>, &Placed<Cuboid>) -> bool + 'a,
) -> Side<'a> {
    const FATTENING: T = 0.1;
    let ((mut tree, mut scratch), mut boxes) = (crowd.parry_tree(), crowd.parry_boxes());
    let (mut tight, mut has_changed) = (crowd.parry_bounds(), vec![false; crowd.boxes.len()]);
    let (mut near, mut pairs) = (Vec::new(), Vec::<(usize, usize)>::new());
    let mut is_first_step = true;
    let mut senses = senses();
    Side::new("parry fat bounds, kept pairs", move |_| {
        let sense = senses.next().unwrap();
        for (leaf, (moving, velocity)) in boxes.iter_mut().zip(&crowd.velocities).enumerate() {
            moving.pose.translation += parry::vector(velocity) * sense;
            tight[leaf] = moving.shape.aabb(&moving.pose);
            let status = tree.insert_or_update_partially(tight[leaf], leaf as u32, FATTENING);
            has_changed[leaf] = !matches!(status, BvhLeafUpdateStatus::Unchanged);
        }
        tree.refit(&mut scratch);

        if std::mem::take(&mut is_first_step) {
            tree.traverse_bvtt_single_tree::<false>(&mut scratch, &mut |a, b| near.push((a, b)));
        } else {
            let is_stale = |a: u32, b: u32| has_changed[a as usize] | has_changed[b as usize];
            near.retain(|&(a, b)| !is_stale(a, b));
            tree.traverse_bvtt_single_tree::<true>(&mut scratch, &mut |a, b| {
                if is_stale(a, b) {
                    near.push((a, b));
                }
            });
        }
        let candidates = near.iter().map(|&(a, b)| (a as usize, b as usize));
        pairs.clear();
        pairs.extend(candidates.filter(|&(a, b)| {
            tight[a].intersects(&tight[b]) && intersects(&boxes[a].placed(), &boxes[b].placed())
        }));
        Answer::count(pairs.len())
    })
}
