//! Jolt, through native/jolt.cpp.
#![allow(unsafe_code, reason = "the peer is reached through a C interface")]

use super::flat::{FlatMesh, FlatPose, FlatRay};
use super::math::{Point, Pose, Vector};
use super::meshes::MeshData;
use super::{T, foreign};
use crate::foreign::Handle;
use crate::harness::Answer;
use std::marker::PhantomData;
use std::sync::Once;

foreign! {
    /// The separating-axis test of the shapes' local bounds: the whole answer for two boxes.
    #[link_name = "jolt_bounds_overlap"]
    pub safe fn bounds_overlap(a: &Placed, b: &Placed) -> Answer;
    #[link_name = "jolt_gjk"]
    pub safe fn gjk(a: &Placed, b: &Placed) -> Answer;
    #[link_name = "jolt_bounds_then_gjk"]
    pub safe fn bounds_then_gjk(a: &Placed, b: &Placed) -> Answer;
    #[link_name = "jolt_contact"]
    pub safe fn contact(a: &Placed, b: &Placed) -> Answer;
    #[link_name = "jolt_manifolds"]
    pub safe fn manifolds(a: &Placed, b: &Placed, margin: T) -> Answer;
    #[link_name = "jolt_sweep"]
    pub safe fn sweep(a: &Placed, motion: &Vector, b: &Placed) -> Answer;

    safe fn jolt_init();
    safe fn jolt_sphere(radius: T) -> Handle;
    safe fn jolt_capsule(half_height: T, radius: T) -> Handle;
    safe fn jolt_cylinder(half_height: T, radius: T, convex_radius: T) -> Handle;
    safe fn jolt_cuboid(half_extents: &Vector, convex_radius: T) -> Handle;
    unsafe fn jolt_hull(points: *const Point, count: u32, convex_radius: T) -> Handle;
    safe fn jolt_mesh(mesh: &FlatMesh, triangles_per_leaf: u32) -> Handle;
    unsafe fn jolt_release(shape: Handle);
    safe fn jolt_place(shape: Handle, pose: &FlatPose, placed: &mut Placed);
    safe fn jolt_ray_cast(shape: Handle, ray: &FlatRay, length: T) -> Answer;
}

fn start() {
    jolt_init();
}

pub struct Shape(Handle);

#[repr(C, align(16))]
pub struct Placed<'a> {
    transform: [f32; 16],
    shape: Handle,
    lifetime: PhantomData<&'a Shape>,
}

impl Shape {
    /// Every use of Jolt starts with a shape, so this is where it is started.
    fn new(make: impl FnOnce() -> Handle) -> Self {
        static STARTED: Once = Once::new();
        STARTED.call_once(start);
        Self(make())
    }

    pub fn sphere(radius: T) -> Self {
        Self::new(|| jolt_sphere(radius))
    }

    pub fn capsule(half_height: T, radius: T) -> Self {
        Self::new(|| jolt_capsule(half_height, radius))
    }

    pub fn cylinder(half_height: T, radius: T, convex_radius: T) -> Self {
        Self::new(|| jolt_cylinder(half_height, radius, convex_radius))
    }

    pub fn cuboid(half_extents: &Vector, convex_radius: T) -> Self {
        Self::new(|| jolt_cuboid(half_extents, convex_radius))
    }

    pub fn hull(points: &[Point], convex_radius: T) -> Self {
        // SAFETY: the pointer and the count are those of one slice.
        Self::new(|| unsafe { jolt_hull(points.as_ptr(), points.len() as u32, convex_radius) })
    }

    pub fn mesh(data: &MeshData, triangles_per_leaf: u32) -> Self {
        Self::new(|| jolt_mesh(&data.into(), triangles_per_leaf))
    }

    pub fn at(&self, pose: &Pose) -> Placed<'_> {
        let mut placed = Placed { transform: [0.0; 16], shape: self.0, lifetime: PhantomData };
        jolt_place(self.0, &pose.into(), &mut placed);
        placed
    }

    pub fn ray_cast(&self, ray: &FlatRay, length: T) -> Answer {
        jolt_ray_cast(self.0, ray, length)
    }
}

impl Drop for Shape {
    fn drop(&mut self) {
        // SAFETY: this is the only owner, and nothing placed outlives it.
        unsafe { jolt_release(self.0) }
    }
}
