//! The rows. A row's name starts with that of its group.

mod batch;
mod broad_phase;
mod grids;
mod growth;
mod measure;
mod mesh;
mod pair;
mod primitive;
mod primitive_ray;
mod ray;
mod step;
mod sweep;
mod terrain;
mod touching;
mod tree;
mod turning;
mod warm;

use super::{HAS_NATIVE, IS_SINGLE, T, parry_crate};
use super::{crowd, lattices, math, meshes, models, pairing, peers, random, scatter};
use crate::harness::{Workload, Workloads};

pub fn all() -> Vec<Workload> {
    let mut rows = Workloads::of::<T>();
    pair::add(&mut rows);
    primitive::add(&mut rows);
    measure::add(&mut rows);
    batch::add(&mut rows);
    touching::add(&mut rows);
    if IS_SINGLE {
        warm::add(&mut rows);
    }
    sweep::add(&mut rows);
    turning::add(&mut rows);
    if IS_SINGLE {
        terrain::add(&mut rows);
        grids::add(&mut rows);
    }
    primitive_ray::add(&mut rows);
    ray::add(&mut rows);
    mesh::add(&mut rows);
    if IS_SINGLE {
        broad_phase::add(&mut rows);
    }
    step::add(&mut rows);
    tree::add(&mut rows);
    growth::add(&mut rows);
    rows.finish()
}
