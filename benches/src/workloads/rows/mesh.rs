//! Large meshes: their size, their build, closest points, and one against another.

use super::math::Point;
use super::meshes::{JOLT_DEFAULT_LEAF, JOLT_QUERY_LEAF, MeshData, Meshes, above_terrain};
use super::parry_crate::query::PointQuery;
use super::peers::obvhs::BvhBuildParams;
use super::peers::{box3d, embree, jolt, native_side, obvhs, parry};
use super::random::Random;
use super::{HAS_NATIVE, IS_SINGLE, parry_crate};
use crate::harness::heap::{self, growth};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::Intersect;
use geom_engine::prelude::Shape;
use std::hint::black_box;

pub fn add(rows: &mut Workloads) {
    if IS_SINGLE {
        if let Some(heap_bytes) = heap::BYTES_IN_USE {
            rows.add("mesh/terrain/memory", move |row| memory(row, &MeshData::terrain(), heap_bytes));
        }
        rows.add("mesh/terrain/closest-point", |row| {
            closest_point(row, Meshes::terrain(), 4096, |random| above_terrain(0.5, random))
        });
    }
    rows.add("mesh/ring/build", |row| build(row, &MeshData::ring()));
    rows.add("mesh/ring/closest-point", |row| {
        closest_point(row, Meshes::ring(), 2048, |random| random.vector(4.5).into())
    });
    rows.add("mesh/ring/ring", |row| against_itself(row, Meshes::ring()));
}

/// Bytes for each triangle, with the vertices and indices that the library keeps.
fn memory(row: Row, data: &MeshData, heap_bytes: fn() -> usize) {
    let embree = |options| growth(embree::bytes_in_use, || embree::Mesh::new(data, options));
    let mut sizes = vec![
        ("ours", growth(heap_bytes, || data.ours())),
        ("obvhs", growth(heap_bytes, || obvhs::Mesh::new(data, BvhBuildParams::medium_build()))),
        ("parry", growth(heap_bytes, || parry::mesh(data))),
    ];
    if HAS_NATIVE {
        sizes.extend([
            ("Jolt", growth(heap_bytes, || jolt::Shape::mesh(data, JOLT_DEFAULT_LEAF))),
            ("Jolt with small leaves", growth(heap_bytes, || jolt::Shape::mesh(data, JOLT_QUERY_LEAF))),
            ("Box3D", growth(heap_bytes, || box3d::Mesh::new(data))),
            ("Embree robust", embree(embree::ROBUST)),
            ("Embree compact", embree(embree::Options { compact: true, ..embree::ROBUST })),
        ]);
    }
    let per_triangle = |(name, bytes)| (name, bytes as f64 / data.triangles.len() as f64);
    row.enter_sizes(&sizes.into_iter().map(per_triangle).collect::<Vec<_>>());
}

/// The time is for one triangle, and includes freeing the mesh.
fn build(row: Row, data: &MeshData) {
    fn builder<M>(data: &MeshData, build: fn(&MeshData) -> M) -> impl Fn(usize) -> Answer {
        move |_| {
            black_box(build(data));
            Answer::count(data.triangles.len())
        }
    }
    const MORTON: embree::Options = embree::Options { low_quality: true, ..embree::ROBUST };
    let sides = vec![
        Side::new("ours", |_| Answer::count(black_box(data.ours()).triangles().len())),
        native_side("Embree", builder(data, |data| embree::Mesh::new(data, embree::ROBUST))),
        native_side("Embree Morton", builder(data, |data| embree::Mesh::new(data, MORTON))).unlike(),
        obvhs::side(builder(data, |data| obvhs::Mesh::new(data, BvhBuildParams::fastest_build()))),
        Side::new("parry", builder(data, parry::mesh)),
        native_side("Jolt", builder(data, |data| jolt::Shape::mesh(data, JOLT_DEFAULT_LEAF))).timed_once(),
    ];
    row.run_as_one(data.triangles.len(), sides);
}

fn closest_point(row: Row, mesh: &Meshes, count: usize, draw: fn(&mut Random) -> Point) {
    let mut random = Random::new("points");
    let points: Vec<_> = (0..count).map(|_| draw(&mut random)).collect();
    let sides = vec![
        Side::new("ours", |i| Answer::distance((mesh.ours.closest_point(&points[i]) - points[i]).norm())),
        native_side("Embree", |i| mesh.embree.distance(&points[i])),
        Side::new("parry", |i| {
            let point = parry::vector(&points[i].coords);
            Answer::distance(mesh.parry.project_local_point(point, false).point.distance(point))
        }),
    ];
    row.of_distances().run(count, sides);
}

/// Whether a mesh intersects a moved copy of itself.
fn against_itself(row: Row, mesh: &Meshes) {
    let mut random = Random::new("mesh poses");
    let poses: Vec<_> = (0..256).map(|_| random.pose(5.5)).collect();
    let copies: Vec<_> = poses.iter().map(|pose| mesh.ours.with_pose(pose)).collect();
    let poses: Vec<_> = poses.iter().map(parry::pose).collect();
    let dispatched = |i: usize| {
        let unmoved = parry_crate::math::Pose::IDENTITY;
        let found = parry_crate::query::intersection_test(&unmoved, &mesh.parry, &poses[i], &mesh.parry);
        Answer::verdict(found.unwrap().intersecting)
    };
    let sides = vec![
        Side::new("ours", |i| Answer::verdict(mesh.ours.intersects(&copies[i]))),
        Side::new("parry leaf_pairs", |i| {
            Answer::verdict(parry::meshes_overlap(&mesh.parry, &mesh.parry, &poses[i]))
        }),
        Side::new("parry dispatcher", dispatched).timed_once(),
    ];
    row.run(copies.len(), sides);
}
