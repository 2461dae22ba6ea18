//! Jobs whose cost could grow faster than their size. Each is set against an easier one of our own.

use super::T;
use super::math::{PI, Point, Rotation, Vector, pose};
use super::pairing::Pairing;
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Collide, Compound, ConvexHull, Distance, Intersect, Sweep, Transform, TriMesh};

pub fn add(rows: &mut Workloads) {
    rows.add("growth/swept-away", |row| {
        let meshes = |count| [globe(count, 1.0), globe(count, 1.0).translated(&(Vector::x() * 2.1))];
        at_two_sizes(row, meshes, |[a, b]| Answer::hit(b.sweep(&(Vector::x() * 5.0), a), |hit| hit.time));
    });
    rows.add("growth/crossing-fans", |row| {
        at_two_sizes(row, crossing_fans, |[a, b]| Answer::hit(a.contact(b, 0.0), |contact| contact.depth));
    });
    rows.add("growth/fan-in-compound", |row| {
        let shapes = |count| {
            let [a, b] = crossing_fans(count);
            (a, Compound::new([b]).unwrap())
        };
        at_two_sizes(row, shapes, |(a, b)| Answer::hit(a.contact(b, 0.0), |contact| contact.depth));
    });
    rows.add("growth/ball-in-ball", |row| {
        let meshes = |count| [globe(count, 1.0), globe(count, 0.1)];
        at_two_sizes(row, meshes, |[a, b]| Answer::distance(a.distance(b)));
    });
    rows.add("growth/hulls-just-touching", just_touching);
}

fn at_two_sizes<S>(row: Row, shapes: impl Fn(u32) -> S, job: impl Fn(&S) -> Answer) {
    let [large, small] = [10_000, 1_000].map(shapes);
    row.run(
        1,
        vec![
            Side::new("ours", |_| job(&large)),
            Side::new("ours, 1,000 triangles", |_| job(&small)).unlike(),
        ],
    );
}

/// About `count` triangles between lines of latitude and longitude.
fn globe(count: u32, radius: T) -> TriMesh<T> {
    let rings = (count / 4).isqrt();
    let around = 2 * rings;
    let vertex = |k: u32| {
        let [down, turn] = [k / around, k % around].map(|step| PI * step as T / rings as T);
        Point::new(down.sin() * turn.cos(), down.cos(), down.sin() * turn.sin()) * radius
    };
    let cell = |k: u32| {
        let next = k - k % around + (k + 1) % around;
        [[k, next, next + around], [k, next + around, k + around]]
    };
    TriMesh::new(
        (0..(rings + 1) * around).map(vertex).collect(),
        (0..rings * around).flat_map(cell).collect(),
    )
    .unwrap()
}

/// A disc of `count` triangles around its centre.
fn fan(count: u32) -> TriMesh<T> {
    let rim = (0..count)
        .map(|k| 2.0 * PI * k as T / count as T)
        .map(|turn| Point::new(turn.cos(), 0.0, turn.sin()));
    let triangles = (0..count).map(|k| [count, k, (k + 1) % count]).collect();
    TriMesh::new(rim.chain([Point::origin()]).collect(), triangles).unwrap()
}

fn crossing_fans(count: u32) -> [TriMesh<T>; 2] {
    let across = pose(Vector::new(0.1, 0.05, 0.2), Rotation::new(Vector::new(1.1, 0.2, 0.3)));
    [fan(count), fan(count).with_pose(&across)]
}

/// Hulls that a solver has just moved by their contact, and the same 1 mm farther apart.
fn just_touching(row: Row) {
    let pairing = Pairing::<ConvexHull<T>, ConvexHull<T>>::new();
    let (a, b) = pairing.scattered(0.5);
    let at_gap = |gap: T| -> Vec<_> {
        let moved = |(a, b): (&ConvexHull<T>, &ConvexHull<T>)| {
            let contact = a.contact(b, T::INFINITY).unwrap();
            b.translated(&(contact.normal * (contact.depth + gap)))
        };
        a.ours.iter().zip(&b.ours).map(moved).collect()
    };
    let [touching, apart] = [0.0, 1e-3].map(at_gap);
    let sides = vec![
        Side::new("ours", |i| Answer::verdict(a.ours[i].intersects(&touching[i]))),
        Side::new("ours, 1 mm apart", |i| Answer::verdict(a.ours[i].intersects(&apart[i]))).unlike(),
    ];
    row.run(touching.len(), sides);
}
