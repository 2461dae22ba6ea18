//! The broad phase alone, in a crowd of which few boxes move.

use super::crowd::{BOXES, Crowd};
use super::peers::box3d::Update;
use super::peers::{box3d, parry};
use super::{HAS_NATIVE, T};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Aabb, Bounds, Filter, Scene};
use geom_engine::{Bvh, LeafId};
use std::ops::ControlFlow;

pub fn add(rows: &mut Workloads) {
    for percent in [1, 10] {
        rows.add(format!("scene/{percent}-percent-move"), move |row| {
            mostly_static(row, &Crowd::new(BOXES), BOXES * percent / 100);
        });
    }
}

/// One step of the broad phase alone: the first `movers` boxes move, and every pair of overlapping bounds
/// that includes a mover is listed. The time is for the whole step.
fn mostly_static(row: Row, crowd: &Crowd, movers: usize) {
    let box3d = |name, update| {
        let mut tree = box3d::Tree::new(&crowd.bounds);
        Side::prepared(name, crowd.moving_bounds(movers, box3d::bounds), move |moved, _| {
            Answer::count(tree.step(moved, update))
        })
        .only_if(HAS_NATIVE)
    };
    let sides = vec![
        our_scene(crowd, movers),
        our_tree_with_queries(crowd, movers).unlike(),
        our_two_trees(crowd, movers).unlike(),
        parry_with_queries(crowd, movers),
        parry_with_change_detection(crowd, movers),
        box3d("Box3D enlarge+rebuild", Update::EnlargeAndRebuild),
        box3d("Box3D reinsert", Update::Reinsert),
    ];
    row.stepped().run_as_one(1, sides);
}

fn our_scene(crowd: &Crowd, movers: usize) -> Side<'_> {
    let aabb = |bounds: &Bounds<T>| Aabb::new(bounds.min, bounds.max).unwrap();
    let shapes: Vec<_> = crowd.bounds.iter().map(aabb).collect();
    let mut scene = Scene::new();
    let mut ids = scene.insert_many(shapes.iter().copied()).unwrap();
    for id in ids.split_off(movers) {
        scene.set_filter(id, Filter::STATIC).unwrap();
    }
    let mut pairs = Vec::new();
    Side::prepared("ours", crowd.moving_bounds(movers, aabb), move |moved, _| {
        scene.replace_many(ids.iter().copied().zip(moved.iter().copied())).unwrap();
        scene.candidate_pairs_into(0.0, |_, _| true, &mut pairs);
        Answer::count(pairs.len())
    })
}

fn update_first_leaves(tree: &mut Bvh<T>, moved: &[Bounds<T>]) {
    tree.update_many((0..).map(LeafId::from_index).zip(moved.iter().copied())).unwrap();
}

fn our_tree_with_queries(crowd: &Crowd, movers: usize) -> Side<'_> {
    let mut tree: Bvh<T> = crowd.bounds.iter().copied().collect();
    let mut pairs = Vec::new();
    Side::prepared(
        "our Bvh with a query per mover",
        crowd.moving_bounds(movers, Bounds::clone),
        move |moved, _| {
            update_first_leaves(&mut tree, moved);
            pairs.clear();
            for (mover, bounds) in moved.iter().enumerate() {
                let _ = tree.overlapping::<()>(bounds, |other| {
                    if other.index() > mover {
                        pairs.push((mover, other));
                    }
                    ControlFlow::Continue(())
                });
            }
            Answer::count(pairs.len())
        },
    )
}

fn our_two_trees(crowd: &Crowd, movers: usize) -> Side<'_> {
    let mut moving: Bvh<T> = crowd.bounds[..movers].iter().copied().collect();
    let fixed: Bvh<T> = crowd.bounds[movers..].iter().copied().collect();
    let mut pairs = Vec::new();
    Side::prepared("two of our Bvhs", crowd.moving_bounds(movers, Bounds::clone), move |moved, _| {
        update_first_leaves(&mut moving, moved);
        pairs.clear();
        let mut record = |a, b| {
            pairs.push((a, b));
            ControlFlow::<()>::Continue(())
        };
        let _ = moving.self_pairs(0.0, &mut record);
        let _ = moving.pairs_with(&fixed, &mut record);
        Answer::count(pairs.len())
    })
}

fn parry_with_queries(crowd: &Crowd, movers: usize) -> Side<'_> {
    let (mut tree, _) = crowd.parry_tree();
    let (leaves, mut pairs): (Vec<u32>, _) = ((0..movers as u32).collect(), Vec::new());
    Side::prepared("parry refit_partial", crowd.moving_bounds(movers, parry::bounds), move |moved, _| {
        for (leaf, bounds) in (0..).zip(moved) {
            let _ = tree.insert_or_update_partially(*bounds, leaf, 0.0);
        }
        tree.refit_partial(&[], &leaves);
        pairs.clear();
        for (leaf, bounds) in (0..).zip(moved) {
            pairs
                .extend(tree.intersect_aabb(bounds).filter(|&other| other > leaf).map(|other| (leaf, other)));
        }
        Answer::count(pairs.len())
    })
}

fn parry_with_change_detection(crowd: &Crowd, movers: usize) -> Side<'_> {
    /// Flags every mover as changed and enlarges nothing, so that the pairs are those of the other sides.
    const LEAST_MARGIN: T = 1e-30;
    let (mut tree, mut scratch) = crowd.parry_tree();
    let (leaves, mut pairs): (Vec<u32>, _) = ((0..movers as u32).collect(), Vec::new());
    let mut is_first_step = true;
    Side::prepared("parry change detection", crowd.moving_bounds(movers, parry::bounds), move |moved, _| {
        for (leaf, bounds) in (0..).zip(moved) {
            let _ = tree.insert_or_update_partially(*bounds, leaf, LEAST_MARGIN);
        }
        // A whole refit clears the flags that the build left, and is the faster when many leaves move.
        if std::mem::take(&mut is_first_step) || movers > BOXES / 20 {
            tree.refit(&mut scratch);
        } else {
            tree.refit_partial(&[], &leaves);
        }
        pairs.clear();
        tree.traverse_bvtt_single_tree::<true>(&mut scratch, &mut |a, b| pairs.push((a, b)));
        Answer::count(pairs.len())
    })
}
