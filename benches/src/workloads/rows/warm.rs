//! Manifolds of convex pairs that stay in touch from step to step. Every side may keep state for each pair.

use super::models::{Kind, MARGIN};
use super::pairing::{Pairing, RESTING_PAIRS, row_name};
use super::peers::{box3d, parry};
use super::{HAS_NATIVE, T};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Capsule, ConvexHull, Cylinder, Manifolds, Obb, PairCache};

/// How far a shape slides in a step, in metres, and how far it turns, in radians.
const RESTING: T = 1e-5;
const SLIDING: T = 3e-3;

pub fn add(rows: &mut Workloads) {
    add_for::<Obb<T>, Obb<T>>(rows);
    add_for::<ConvexHull<T>, ConvexHull<T>>(rows);
    add_for::<Capsule<T>, Obb<T>>(rows);
    add_for::<Cylinder<T>, Obb<T>>(rows);
    add_for::<Cylinder<T>, Cylinder<T>>(rows);
}

fn add_for<A: Kind + Manifolds<B>, B: Kind>(rows: &mut Workloads) {
    let name = row_name::<A, B>("warm");
    for (label, speed) in [("resting", RESTING), ("sliding", SLIDING)] {
        rows.add(format!("{name}/{label}"), move |row| manifolds::<A, B>(row, speed, false));
    }
    rows.add(format!("{name}/posed"), |row| manifolds::<A, B>(row, RESTING, true));
}

/// The peers take poses. With `times_posing`, we make our shapes from theirs on the clock.
fn manifolds<A: Kind + Manifolds<B>, B: Kind>(row: Row, speed: T, times_posing: bool) {
    let pairing = Pairing::<A, B>::new();
    // To and fro, eight steps to either side.
    let at_step = |step: usize| pairing.resting(speed * ((step % 32).abs_diff(16) as T - 8.0));

    let mut found = Vec::new();
    let mut states = vec![PairCache::default(); RESTING_PAIRS];
    let mut manifolds = vec![parry::Manifold::new(); RESTING_PAIRS];
    let mut caches = vec![box3d::PairCache::default(); RESTING_PAIRS];
    let mut sides = vec![
        Side::prepared("ours", at_step, |(a, b), i| {
            if times_posing {
                let ((a, at_a), (b, at_b)) = (&a.unposed[i], &b.unposed[i]);
                a.transformed(at_a).manifolds_cached(
                    &b.transformed(at_b),
                    MARGIN,
                    &mut states[i],
                    &mut found,
                );
            } else {
                a.ours[i].manifolds_cached(&b.ours[i], MARGIN, &mut states[i], &mut found);
            }
            Answer::manifolds(&found)
        }),
        Side::prepared("parry", at_step, |(a, b), i| {
            parry::warm_manifold(&a.parry[i], &b.parry[i], &mut manifolds[i])
        }),
    ];
    if HAS_NATIVE && !at_step(0).0.box3d.is_empty() {
        sides.push(Side::prepared("Box3D", at_step, |(a, b), i| {
            box3d::manifold(&a.box3d[i], &b.box3d[i], &mut caches[i])
        }));
    }
    row.stepped().run(RESTING_PAIRS, sides);
}
