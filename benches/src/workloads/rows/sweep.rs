//! The first impact of one convex shape that moves 6 m towards another.

use super::math::Vector;
use super::models::Kind;
use super::pairing::{PAIRS, Pairing, row_name};
use super::peers::{box3d, jolt, native_side, parry};
use super::{IS_SINGLE, T};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Capsule, ConvexHull, Cylinder, Obb, Sweep};
use std::hint::black_box;

pub fn add(rows: &mut Workloads) {
    add_for::<Capsule<T>, Obb<T>>(rows);
    if IS_SINGLE {
        add_for::<Obb<T>, Obb<T>>(rows);
        add_for::<ConvexHull<T>, ConvexHull<T>>(rows);
        add_for::<Cylinder<T>, Obb<T>>(rows);
        add_for::<Cylinder<T>, Cylinder<T>>(rows);
    }
}

fn add_for<A: Kind + Sweep<B>, B: Kind>(rows: &mut Workloads) {
    rows.add(row_name::<A, B>("sweep"), sweep::<A, B>);
}

fn sweep<A: Kind + Sweep<B>, B: Kind>(row: Row) {
    let (pairing, motion) = (Pairing::<A, B>::new(), &black_box(Vector::x() * 6.0));
    let (a, b) = &pairing.approaching(motion);
    let mut sides = vec![
        Side::new("ours", |i| Answer::hit(a.ours[i].sweep(motion, &b.ours[i]), |impact| impact.time)),
        native_side("Jolt", |i| jolt::sweep(&a.jolt[i], motion, &b.jolt[i])),
        Side::new("parry", |i| parry::sweep(&a.parry[i], motion, &b.parry[i])),
    ];
    if !a.box3d.is_empty() {
        sides.push(
            native_side("Box3D with slop", |i| box3d::sweep(&a.box3d[i], motion, &b.box3d[i])).unlike(),
        );
    }
    row.run(PAIRS, sides);
}
