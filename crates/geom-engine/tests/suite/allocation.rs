use crate::helpers::*;
use crate::specimens::{built_in, check_matrix};
use core::ops::ControlFlow::Continue;
use geom_engine::Bvh;
use geom_engine::prelude::*;
use geom_testkit::strategies::{Kind, Regime};
use std::hint::black_box;

fn convex_queries_in_general_position_do_not_allocate<T: Real>() {
    let exact_stages = std::cell::Cell::new(0);
    check_matrix::<T>(5, &built_in(Kind::CONVEX), &[Regime::General], &|_, a, b, direction| {
        let [a, b] = [&a.shape, &b.shape];
        let counted = allocation_counter::measure(|| {
            _ = black_box((a.intersects(b), a.distance(b), a.closest_point(&direction.into())))
        });
        assert_eq!(counted.count_total, 0);
        // A penetration search may allocate: on curved shapes when it outgrows its buffer, and on
        // polytopes when two parallel edges make a tie that only the last exact stage can see.
        if !is_curved(a) && !is_curved(b) {
            let counted = allocation_counter::measure(|| {
                _ = black_box((a.contact(b, T::one()), a.sweep(&direction, b)))
            });
            exact_stages.update(|count| count + counted.count_total.min(1));
        }
    });
    assert!(exact_stages.get() <= 5 * u64::from(effort()), "{exact_stages:?} of 455 pairs allocated");
}

fn tree_traversals_do_not_allocate<T: Real>() {
    let tree: Bvh<T> =
        sample_directions(2_000).map(|direction| ball::<T>(direction.into(), 0.05).bounds()).collect();
    let (region, mut visits) = (ball::<T>([1.0, 0.0, 0.0], 0.2).bounds(), [0; 5]);
    let mut count = |kind: usize| {
        visits[kind] += 1;
        Continue::<(), _>(())
    };
    let counted = allocation_counter::measure(|| {
        let _ = tree.overlapping(&region, |_| count(0));
        let _ = tree.self_pairs(T::zero(), |_, _| count(1));
        let _ = tree.pairs_with(&tree, |_, _| count(2));
        let _ = tree.cast_ray(&Point3::origin(), &Vector3::x(), T::INFINITY, |_| {
            count(3).map_continue(|()| T::INFINITY)
        });
        let _ = tree.nearest(&region, T::INFINITY, |_| count(4).map_continue(|()| T::one()));
    });
    assert!(counted.count_total == 0 && !visits.contains(&0), "{counted:?} {visits:?}");
}

in_both_precisions!(convex_queries_in_general_position_do_not_allocate, tree_traversals_do_not_allocate);
