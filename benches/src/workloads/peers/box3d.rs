//! Box3D, through native/box3d.c.
#![allow(unsafe_code, reason = "the peer is reached through a C interface")]

use super::flat::{FlatMesh, FlatPose, FlatRay};
use super::math::{Point, Pose, Vector};
use super::meshes::MeshData;
use super::{T, foreign};
use crate::foreign::Handle;
use crate::harness::Answer;
use geom_engine::Bounds;

foreign! {
    #[link_name = "box3d_intersects"]
    pub safe fn intersects(a: &Placed, b: &Placed) -> Answer;
    /// One shape must be a box or a hull. A default cache makes the query cold.
    #[link_name = "box3d_manifold"]
    pub safe fn manifold(a: &Placed, b: &Placed, cache: &mut PairCache) -> Answer;
    #[link_name = "box3d_sweep"]
    pub safe fn sweep(a: &Placed, motion: &Vector, b: &Placed) -> Answer;

    safe fn box3d_capsule(half_height: T, radius: T) -> Handle;
    safe fn box3d_cuboid(half_extents: &Vector) -> Handle;
    unsafe fn box3d_hull(points: *const Point, count: u32) -> Handle;
    safe fn box3d_mesh(mesh: &FlatMesh) -> Handle;
    unsafe fn box3d_mesh_free(mesh: Handle);
    safe fn box3d_mesh_ray_cast(mesh: Handle, ray: &FlatRay, length: T) -> Answer;
    safe fn box3d_mesh_sweep(mesh: Handle, moving: &Placed, motion: &Vector) -> Answer;
    unsafe fn box3d_tree(bounds: *const FlatBounds, count: u32) -> Handle;
    unsafe fn box3d_tree_free(tree: Handle);
    unsafe fn box3d_tree_step(tree: Handle, bounds: *const FlatBounds, count: u32, reinserts: bool) -> u32;
}

/// A convex shape. These are few and small, and are never freed.
#[derive(Clone, Copy)]
pub struct Shape(Handle);

#[repr(C)]
pub struct Placed {
    pose: FlatPose,
    shape: Handle,
}

/// The separating feature and the simplex of a pair's last query.
#[repr(C)]
#[derive(Clone, Default)]
pub struct PairCache([u32; 8]);

impl Shape {
    /// A half height of zero makes a sphere.
    pub fn capsule(half_height: T, radius: T) -> Self {
        Self(box3d_capsule(half_height, radius))
    }

    pub fn cuboid(half_extents: &Vector) -> Self {
        Self(box3d_cuboid(half_extents))
    }

    pub fn hull(points: &[Point]) -> Self {
        // SAFETY: the pointer and the count are those of one slice.
        Self(unsafe { box3d_hull(points.as_ptr(), points.len() as u32) })
    }

    pub fn at(self, pose: &Pose) -> Placed {
        Placed { pose: pose.into(), shape: self.0 }
    }
}

pub struct Mesh(Handle);

impl Mesh {
    pub fn new(data: &MeshData) -> Self {
        Self(box3d_mesh(&data.into()))
    }

    pub fn ray_cast(&self, ray: &FlatRay, length: T) -> Answer {
        box3d_mesh_ray_cast(self.0, ray, length)
    }

    pub fn sweep(&self, moving: &Placed, motion: &Vector) -> Answer {
        box3d_mesh_sweep(self.0, moving, motion)
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        // SAFETY: this is the only owner.
        unsafe { box3d_mesh_free(self.0) }
    }
}

#[repr(C)]
pub struct FlatBounds([[T; 3]; 2]);

pub fn bounds(bounds: &Bounds<T>) -> FlatBounds {
    FlatBounds([bounds.min.into(), bounds.max.into()])
}

/// How a tree follows a leaf that moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    EnlargeAndRebuild,
    Reinsert,
}

pub struct Tree {
    handle: Handle,
    len: usize,
}

impl Tree {
    pub fn new(leaves: &[Bounds<T>]) -> Self {
        let leaves: Vec<_> = leaves.iter().map(bounds).collect();
        // SAFETY: the pointer and the count are those of one slice.
        Self { handle: unsafe { box3d_tree(leaves.as_ptr(), leaves.len() as u32) }, len: leaves.len() }
    }

    /// Moves the first leaves, and counts the pairs that they are in.
    pub fn step(&mut self, moved: &[FlatBounds], update: Update) -> usize {
        assert!(moved.len() <= self.len);
        let reinserts = update == Update::Reinsert;
        // SAFETY: the pointer and the count are those of one slice, and the tree has that many leaves.
        unsafe { box3d_tree_step(self.handle, moved.as_ptr(), moved.len() as u32, reinserts) as usize }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: this is the only owner.
        unsafe { box3d_tree_free(self.handle) }
    }
}
