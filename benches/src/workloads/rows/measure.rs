//! Distances between convex shapes, of which half intersect, and the closest point of a box.

use super::T;
use super::models::Kind;
use super::pairing::{PAIRS, Pairing, Pairs};
use super::parry_crate::query::PointQuery;
use super::peers::{parry, to_parry};
use super::scatter::drawn;
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{ConvexHull, Distance, Obb, Shape};
use std::hint::black_box;

pub fn add(rows: &mut Workloads) {
    rows.add("pair/box-box/distance", |row| {
        let pairing = Pairing::<Obb<T>, Obb<T>>::new();
        let pairs @ (a, b) = &pairing.scattered(0.5);
        let mut sides = distance_sides(pairs);
        sides.push(Side::new("parry SAT", |i| parry::box_distance(&a.parry[i], &b.parry[i])));
        row.of_distances().run(PAIRS, sides);
    });
    rows.add("pair/hull-hull/distance", |row| {
        let pairing = Pairing::<ConvexHull<T>, ConvexHull<T>>::new();
        row.of_distances().run(PAIRS, distance_sides(&pairing.scattered(0.5)));
    });
    rows.add("pair/point-box/closest-point", closest_point);
}

fn distance_sides<'a, K: Kind + Distance>((a, b): &'a Pairs<K, K>) -> Vec<Side<'a>> {
    vec![
        Side::new("ours", |i| Answer::distance(a.ours[i].distance(&b.ours[i]))),
        Side::new("parry GJK", |i| parry::distance(&a.parry[i], &b.parry[i])),
    ]
}

/// The count is of the points that are inside their boxes.
fn closest_point(row: Row) {
    let ours = drawn(1.5, |scatter| (scatter.obb(), scatter.point()));
    let theirs = to_parry::pairs(&ours);
    let sides = vec![
        Side::new("ours", |i| {
            let (obb, point) = &ours[i];
            Answer::verdict(black_box(obb.closest_point(point)) == *point)
        }),
        Side::new("parry", |i| {
            let (obb, point) = &theirs[i];
            Answer::verdict(black_box(obb.shape.project_point(&obb.pose, *point, true)).is_inside)
        }),
    ];
    row.run(ours.len(), sides);
}
