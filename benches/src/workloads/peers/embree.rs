//! Embree, through native/embree.cpp.
#![allow(unsafe_code, reason = "the peer is reached through a C interface")]

use super::flat::{FlatMesh, FlatRay};
use super::math::Point;
use super::meshes::MeshData;
use super::{T, foreign};
use crate::foreign::Handle;
use crate::harness::Answer;

foreign! {
    safe fn embree_bytes_in_use() -> usize;
    safe fn embree_mesh(mesh: &FlatMesh, options: &Options) -> Handle;
    unsafe fn embree_mesh_free(mesh: Handle);
    safe fn embree_ray_cast(mesh: Handle, ray: &FlatRay, length: T) -> Answer;
    safe fn embree_ray_cast_eight(mesh: Handle, rays: &[FlatRay; 8], length: T, answers: &mut [Answer; 8]);
    safe fn embree_any_hit(mesh: Handle, ray: &FlatRay, length: T) -> Answer;
    safe fn embree_distance(mesh: Handle, point: &Point) -> Answer;
}

/// By Embree's own account, as it does not take its memory from the C heap.
pub fn bytes_in_use() -> usize {
    embree_bytes_in_use()
}

#[repr(C)]
#[derive(Default)]
pub struct Options {
    /// No ray slips between two triangles.
    pub robust: bool,
    pub compact: bool,
    /// Four lanes, as our library has with the default target features.
    pub sse2_only: bool,
    /// A Morton build.
    pub low_quality: bool,
}

pub const ROBUST: Options = Options { robust: true, compact: false, sse2_only: false, low_quality: false };

pub struct Mesh(Handle);

impl Mesh {
    pub fn new(data: &MeshData, options: Options) -> Self {
        Self(embree_mesh(&data.into(), &options))
    }

    pub fn ray_cast(&self, ray: &FlatRay, length: T) -> Answer {
        embree_ray_cast(self.0, ray, length)
    }

    pub fn ray_cast_eight(&self, rays: &[FlatRay; 8], length: T, answers: &mut [Answer; 8]) {
        embree_ray_cast_eight(self.0, rays, length, answers);
    }

    pub fn any_hit(&self, ray: &FlatRay, length: T) -> Answer {
        embree_any_hit(self.0, ray, length)
    }

    pub fn distance(&self, point: &Point) -> Answer {
        embree_distance(self.0, point)
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        // SAFETY: this is the only owner.
        unsafe { embree_mesh_free(self.0) }
    }
}
