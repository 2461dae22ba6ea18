//! Rays and bodies on a height field and on voxels, and the memory of both.

use super::T;
use super::lattices::{Lattice, crust, our_voxels, parry_cell, parry_voxels};
use super::math::Vector;
use super::models::MARGIN;
use super::parry_crate::query::RayCast as _;
use super::peers::{FlatRay, parry};
use super::random::Random;
use super::terrain::{DEPTH, LONG_STRIDE, OnTerrain, SHAPES, STRIDE, Stride, landed};
use crate::harness::heap::{self, growth};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::*;
use std::iter::repeat_with;

const RAYS: usize = 16_384;

pub fn add(rows: &mut Workloads) {
    add_for::<HeightField<T>>(rows);
    add_for::<Voxels<T>>(rows);
    if let Some(heap_bytes) = heap::BYTES_IN_USE {
        rows.add("voxels/memory/scattered", move |row| scattered_memory(row, heap_bytes));
    }
    rows.add("voxels/edit", |row| edit(row, Voxels::SIDE));
    rows.add("voxels/edit/ten-million", |row| edit(row, 800));
}

fn add_for<G: Lattice>(rows: &mut Workloads)
where
    Sphere<T>: Manifolds<G, Scalar = T> + Sweep<G>,
    Capsule<T>: Manifolds<G, Scalar = T> + Sweep<G>,
    Obb<T>: Manifolds<G, Scalar = T> + Sweep<G>,
{
    let name = |job: &str| format!("{}/{job}", G::NAME);
    if let Some(heap_bytes) = heap::BYTES_IN_USE {
        rows.add(name("memory"), move |row| {
            let sizes = [("ours", growth(heap_bytes, G::ours)), ("parry", growth(heap_bytes, G::parry))];
            row.enter_sizes(&sizes.map(|(name, bytes)| (name, bytes as f64 / G::CELLS as f64)));
        });
    }
    rows.add(name("ray/eye-level"), |row| {
        rays::<G>(row, |random| random.yaw() * Vector::new(1.0, random.between(-0.4, 0.05), 0.0).normalize())
    });
    rows.add(name("ray/down"), |row| rays::<G>(row, |_| Vector::new(0.0, -1.0, 0.0)));
    rows.add(name("capsule/sweep"), |row| sweep::<Capsule<T>, G>(row, STRIDE));
    rows.add(name("capsule/long-sweep"), |row| sweep::<Capsule<T>, G>(row, LONG_STRIDE));
    rows.add(name("sphere/manifolds"), manifolds::<Sphere<T>, G>);
    rows.add(name("capsule/manifolds"), manifolds::<Capsule<T>, G>);
    rows.add(name("box/manifolds"), manifolds::<Obb<T>, G>);
}

fn mesh_side<'a>(
    mesh: &'a Option<TriMesh<T>>,
    mut ask: impl FnMut(&TriMesh<T>, usize) -> Answer + 'a,
) -> Side<'a> {
    let answer = move |i| mesh.as_ref().map_or(Answer::default(), |mesh| ask(mesh, i));
    Side::new("our mesh", answer).unlike().only_if(mesh.is_some())
}

fn rays<G: Lattice>(row: Row, direction: fn(&mut Random) -> Vector) {
    const LENGTH: T = 100.0;
    let (ours, theirs, mut random) = (G::ours(), G::parry(), Random::new("rays"));
    let mesh = ours.mesh();
    let draw = || Ray::new(G::above(2.0, &mut random), direction(&mut random)).unwrap();
    let rays: Vec<_> = repeat_with(draw).take(RAYS).collect();
    let flat: Vec<_> = rays.iter().map(FlatRay::from).collect();
    let sides = vec![
        Side::new("ours", |i| Answer::hit(ours.ray_cast(&rays[i], LENGTH), |hit| hit.t)),
        Side::new("parry", |i| {
            let found = theirs.cast_local_ray_and_get_normal(&parry::ray(&flat[i]), LENGTH, true);
            Answer::hit(found, |hit| hit.time_of_impact)
        }),
        mesh_side(&mesh, |mesh, i| Answer::hit(mesh.ray_cast(&rays[i], LENGTH), |hit| hit.t)),
    ];
    row.run(RAYS, sides);
}

/// The shapes start a little lower than the stride falls, which would otherwise end in a tie on every level face.
fn sweep<K: OnTerrain + Sweep<G>, G: Lattice>(row: Row, stride: Stride) {
    let (ours, theirs, models) = (G::ours(), G::parry(), K::models());
    let (shapes, motions, mesh) =
        (landed(&models, &ours, G::above, 0.9 * stride.height), stride.motions(), ours.mesh());
    let sides = vec![
        Side::new("ours", |i| Answer::hit(shapes.ours[i].sweep(&motions[i], &ours), |hit| hit.time)),
        Side::new("parry", |i| parry::mesh_sweep(&theirs, &shapes.parry[i], &motions[i])),
        mesh_side(&mesh, |mesh, i| Answer::hit(shapes.ours[i].sweep(&motions[i], mesh), |hit| hit.time)),
    ];
    row.run(SHAPES, sides);
}

fn manifolds<K: OnTerrain + Manifolds<G> + Sweep<G>, G: Lattice>(row: Row) {
    let (ours, theirs, models) = (G::ours(), G::parry(), K::models());
    let (shapes, mesh) = (landed(&models, &ours, G::above, -DEPTH), ours.mesh());
    let (mut found, mut on_mesh, mut scratch) = (Vec::new(), Vec::new(), parry::MeshContacts::default());
    let mut kept: Vec<_> = (0..SHAPES).map(|_| parry::MeshContacts::default()).collect();
    let sides = vec![
        Side::new("ours", |i| {
            shapes.ours[i].manifolds(&ours, MARGIN, &mut found);
            Answer::manifolds(&found)
        }),
        Side::new("parry", |i| scratch.cold(&theirs, &shapes.parry[i])),
        Side::new("parry warm", |i| kept[i].warm(&theirs, &shapes.parry[i])).unlike(),
        mesh_side(&mesh, |mesh, i| {
            shapes.ours[i].manifolds(mesh, MARGIN, &mut on_mesh);
            Answer::manifolds(&on_mesh)
        }),
    ];
    row.run(SHAPES, sides);
}

/// One cell in a thousand of a cube, as noise in a scan.
fn scattered_memory(row: Row, heap_bytes: fn() -> usize) {
    let mut random = Random::new("scattered cells");
    let cells: Vec<_> = repeat_with(|| [(); 3].map(|()| random.index(464) as i32)).take(100_000).collect();
    let sizes = [
        ("ours", growth(heap_bytes, || our_voxels(cells.iter().copied()))),
        ("parry", growth(heap_bytes, || parry_voxels(cells.iter().copied()))),
    ];
    row.enter_sizes(&sizes.map(|(name, bytes)| (name, bytes as f64 / cells.len() as f64)));
}

/// Digs out a cell, and fills it again.
fn edit(row: Row, side: i32) {
    let (all, mut random): (Vec<_>, _) = (crust(side).collect(), Random::new("edits"));
    let cells: Vec<_> = repeat_with(|| all[random.index(all.len())]).take(4096).collect();
    let (mut ours, mut theirs) = (our_voxels(crust(side)), parry_voxels(crust(side)));
    let sides = vec![
        Side::new("ours", |i| Answer::verdict(ours.remove(cells[i]) && ours.insert(cells[i]).unwrap())),
        Side::new("parry", |i| {
            let [before, between] =
                [false, true].map(|is_filled| theirs.set_voxel(parry_cell(cells[i]), is_filled));
            Answer::verdict(!before.is_empty() && between.is_empty())
        }),
    ];
    row.run(cells.len(), sides);
}
