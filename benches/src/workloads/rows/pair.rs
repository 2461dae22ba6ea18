//! Cold queries on two convex shapes. Half of the pairs intersect, unless a row says otherwise.

use super::models::{Kind, MARGIN};
use super::pairing::{PAIRS, Pairing, Pairs, row_name};
use super::peers::{box3d, jolt, native_side, parry};
use super::{IS_SINGLE, T};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Capsule, ConvexHull, Cylinder, Obb, Sphere};
use geom_engine::{Collide, Intersect, Manifolds};
use std::hint::black_box;

type Cuboid = Obb<T>;
type Boxes = Pairing<Cuboid, Cuboid>;

pub fn add(rows: &mut Workloads) {
    boxes(rows);
    general::<ConvexHull<T>, ConvexHull<T>>(rows);
    general::<Capsule<T>, Cuboid>(rows);
    if IS_SINGLE {
        general::<Cylinder<T>, Cuboid>(rows);
    }
    general::<Cylinder<T>, Cylinder<T>>(rows);
    rows.add("pair/sphere-sphere/contact", sphere_contact);
    rows.add("pair/box-sphere/manifold", |row| {
        simple_manifolds::<Cuboid, Sphere<T>>(row, parry::box_ball_manifold)
    });
    rows.add("pair/capsule-capsule/manifold", |row| {
        simple_manifolds::<Capsule<T>, Capsule<T>>(row, parry::capsule_manifold)
    });
}

/// For the kinds that parry has a function of their own for.
fn simple_manifolds<A: Kind + Manifolds<B>, B: Kind>(
    row: Row,
    of_parry: impl Fn(&parry::Placed<A::Parry>, &parry::Placed<B::Parry>, &mut parry::Manifold) -> Answer,
) {
    let pairing = Pairing::<A, B>::new();
    let (a, b) = &pairing.scattered(0.5);
    let (mut found, mut manifold) = (Vec::new(), parry::Manifold::new());
    let sides = vec![
        Side::new("ours", |i| {
            a.ours[i].manifolds(&b.ours[i], MARGIN, &mut found);
            Answer::manifolds(&found)
        }),
        Side::new("parry", |i| of_parry(&a.parry[i], &b.parry[i], &mut manifold)),
    ];
    row.run(PAIRS, sides);
}

fn general<A: Kind + Manifolds<B>, B: Kind>(rows: &mut Workloads) {
    let name = row_name::<A, B>("pair");
    rows.add(format!("{name}/boolean"), |row| {
        let pairing = Pairing::<A, B>::new();
        let pairs @ (a, b) = &pairing.scattered(0.5);
        let mut sides = boolean_sides(pairs);
        sides.push(native_side("Jolt bounds+GJK", |i| jolt::bounds_then_gjk(&a.jolt[i], &b.jolt[i])));
        row.run(PAIRS, sides);
    });
    rows.add(format!("{name}/contact"), |row| {
        row.run(PAIRS, contact_sides(&Pairing::<A, B>::new().scattered(0.5)));
    });
    if IS_SINGLE {
        rows.add(format!("{name}/manifold"), |row| manifolds(row, &Pairing::<A, B>::new().scattered(0.5)));
        rows.add(format!("{name}/resting"), |row| manifolds(row, &Pairing::<A, B>::new().resting(0.0)));
    }
}

/// Two boxes have routes of their own in the peers, and more rows.
fn boxes(rows: &mut Workloads) {
    rows.add("pair/box-box/boolean", |row| box_boolean(row, &Boxes::new().scattered(0.5)));
    rows.add("pair/box-box/rare-hits", |row| box_boolean(row, &Boxes::new().scattered(0.05)));
    rows.add("pair/box-box/contact", |row| box_contact(row, &Boxes::new().scattered(0.5)));
    rows.add("pair/box-box/no-margin", |row| box_manifolds_without_margin(row, &Boxes::new().scattered(0.5)));
    rows.add("pair/box-box/manifold", |row| manifolds(row, &Boxes::new().scattered(0.5)));
    if IS_SINGLE {
        rows.add("pair/box-box/resting", |row| manifolds(row, &Boxes::new().resting(0.0)));
    }
}

fn sphere_contact(row: Row) {
    let pairing = Pairing::<Sphere<T>, Sphere<T>>::new();
    let (a, b) = &pairing.scattered(0.5);
    let sides = vec![
        Side::new("ours", |i| Answer::hit(a.ours[i].contact(&b.ours[i], 0.0), |contact| contact.depth)),
        Side::new("parry", |i| parry::ball_contact(&a.parry[i], &b.parry[i])),
        Side::new("parry dispatcher", |i| parry::dispatched_contact(&a.parry[i], &b.parry[i])),
    ];
    row.run(PAIRS, sides);
}

fn boolean_sides<'a, A: Kind + Intersect<B>, B: Kind>((a, b): &'a Pairs<A, B>) -> Vec<Side<'a>> {
    let mut sides = vec![
        Side::new("ours", |i| Answer::verdict(a.ours[i].intersects(&b.ours[i]))),
        Side::new("parry GJK", |i| parry::gjk(&a.parry[i], &b.parry[i])),
        native_side("Jolt GJK", |i| jolt::gjk(&a.jolt[i], &b.jolt[i])),
    ];
    if !a.box3d.is_empty() {
        sides.push(native_side("Box3D", |i| box3d::intersects(&a.box3d[i], &b.box3d[i])));
    }
    sides
}

fn contact_sides<'a, A: Kind + Collide<B>, B: Kind>((a, b): &'a Pairs<A, B>) -> Vec<Side<'a>> {
    vec![
        Side::new("ours", |i| Answer::hit(a.ours[i].contact(&b.ours[i], 0.0), |contact| contact.depth)),
        native_side("Jolt", |i| jolt::contact(&a.jolt[i], &b.jolt[i])),
        Side::new("parry EPA", |i| parry::epa_contact(&a.parry[i], &b.parry[i])),
    ]
}

fn manifolds<A: Kind + Manifolds<B>, B: Kind>(row: Row, (a, b): &Pairs<A, B>) {
    let (mut found, mut manifold) = (Vec::new(), parry::Manifold::new());
    let mut sides = vec![
        Side::new("ours", |i| {
            a.ours[i].manifolds(&b.ours[i], MARGIN, &mut found);
            Answer::manifolds(&found)
        }),
        native_side("Jolt", |i| jolt::manifolds(&a.jolt[i], &b.jolt[i], MARGIN)),
        native_side("Jolt rounded", |i| jolt::manifolds(&a.jolt_rounded[i], &b.jolt_rounded[i], MARGIN))
            .unlike(),
        Side::new("parry", |i| parry::cold_manifold(&a.parry[i], &b.parry[i], &mut manifold)),
    ];
    if !a.box3d.is_empty() {
        sides.push(native_side("Box3D", |i| {
            box3d::manifold(&a.box3d[i], &b.box3d[i], &mut Default::default())
        }));
    }
    row.run(a.ours.len(), sides);
}

fn box_boolean(row: Row, pairs @ (a, b): &Pairs<Cuboid, Cuboid>) {
    let mut sides = boolean_sides(pairs);
    sides.extend([
        Side::new("parry SAT", |i| Answer::verdict(parry::boxes_overlap(&a.parry[i], &b.parry[i]))),
        Side::new("parry spheres+SAT", |i| {
            Answer::verdict(parry::boxes_are_near_and_overlap(&a.parry[i], &b.parry[i]))
        }),
        native_side("Jolt SAT", |i| jolt::bounds_overlap(&a.jolt[i], &b.jolt[i])),
    ]);
    row.run(PAIRS, sides);
}

fn box_contact(row: Row, pairs @ (a, b): &Pairs<Cuboid, Cuboid>) {
    let mut manifold = parry::Manifold::new();
    let mut sides = contact_sides(pairs);
    sides.push(Side::new("parry SAT", |i| parry::box_contact(&a.parry[i], &b.parry[i], &mut manifold)));
    row.run(PAIRS, sides);
}

fn box_manifolds_without_margin(row: Row, (a, b): &Pairs<Cuboid, Cuboid>) {
    let (mut found, mut manifold) = (Vec::new(), parry::Manifold::new());
    let sides = vec![
        Side::new("ours", |i| {
            a.ours[i].manifolds(&b.ours[i], 0.0, &mut found);
            Answer::verdict(!black_box(&found).is_empty())
        }),
        Side::new("parry", |i| {
            parry::box_manifold(&a.parry[i], &b.parry[i], &mut manifold);
            Answer::verdict(black_box(&manifold).points.iter().any(|point| point.dist <= 0.0))
        }),
    ];
    row.run(PAIRS, sides);
}
