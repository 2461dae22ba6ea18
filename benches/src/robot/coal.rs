//! coal, in f64, through native/coal.cpp.
#![allow(unsafe_code, reason = "the peer is reached through a C interface")]

use crate::foreign::{Handle, foreign};
use crate::harness::Answer;
use geom_engine::nalgebra::{Isometry3, Matrix3, Point3, Vector3};
use std::marker::PhantomData;

foreign! {
    safe fn coal_sphere(radius: f64) -> Handle;
    safe fn coal_cylinder(half_height: f64, radius: f64) -> Handle;
    safe fn coal_cuboid(half_extents: &Vector3<f64>) -> Handle;
    unsafe fn coal_hull(points: *const Point3<f64>, count: u32) -> Handle;
    unsafe fn coal_mesh(
        vertices: *const Point3<f64>,
        vertex_count: u32,
        triangles: *const [u32; 3],
        triangle_count: u32,
    ) -> Handle;
    unsafe fn coal_octree(points: *const Point3<f64>, count: u32, side: f64) -> Handle;
    unsafe fn coal_shape_free(shape: Handle);
    safe fn coal_pose(rotation: &Matrix3<f64>, translation: &Vector3<f64>, pose: &mut Pose);
    safe fn coal_pair(a: Handle, b: Handle, is_warm: bool) -> Handle;
    unsafe fn coal_pair_free(pair: Handle);
    safe fn coal_is_within(pair: Handle, a: &Pose, b: &Pose, distance: f64) -> Answer;
    safe fn coal_distance(pair: Handle, a: &Pose, b: &Pose) -> Answer;
}

#[repr(C)]
pub struct Pose([f64; 12]);

pub fn pose(isometry: &Isometry3<f64>) -> Pose {
    let mut pose = Pose([0.0; 12]);
    coal_pose(isometry.rotation.to_rotation_matrix().matrix(), &isometry.translation.vector, &mut pose);
    pose
}

pub struct Shape(Handle);

impl Shape {
    pub fn sphere(radius: f64) -> Self {
        Self(coal_sphere(radius))
    }

    /// Along z.
    pub fn cylinder(half_height: f64, radius: f64) -> Self {
        Self(coal_cylinder(half_height, radius))
    }

    pub fn cuboid(half_extents: &Vector3<f64>) -> Self {
        Self(coal_cuboid(half_extents))
    }

    pub fn hull(points: &[Point3<f64>]) -> Self {
        // SAFETY: the pointer and the count are those of one slice.
        Self(unsafe { coal_hull(points.as_ptr(), points.len() as u32) })
    }

    pub fn octree(points: &[Point3<f64>], side: f64) -> Self {
        // SAFETY: the pointer and the count are those of one slice.
        Self(unsafe { coal_octree(points.as_ptr(), points.len() as u32, side) })
    }

    pub fn mesh(vertices: &[Point3<f64>], triangles: &[[u32; 3]]) -> Self {
        let (vertex_count, triangle_count) = (vertices.len() as u32, triangles.len() as u32);
        // SAFETY: each pointer and its count are those of one slice.
        Self(unsafe { coal_mesh(vertices.as_ptr(), vertex_count, triangles.as_ptr(), triangle_count) })
    }
}

impl Drop for Shape {
    fn drop(&mut self) {
        // SAFETY: this is the only owner, and no pair outlives it.
        unsafe { coal_shape_free(self.0) }
    }
}

/// Two shapes, with the solver, requests and results that coal reuses for them.
pub struct Pair<'a>(Handle, PhantomData<&'a Shape>);

impl<'a> Pair<'a> {
    pub fn cold(a: &'a Shape, b: &'a Shape) -> Self {
        Self(coal_pair(a.0, b.0, false), PhantomData)
    }

    /// Each distance query starts from where the last one ended.
    pub fn warm(a: &'a Shape, b: &'a Shape) -> Self {
        Self(coal_pair(a.0, b.0, true), PhantomData)
    }

    pub fn is_within(&mut self, [a, b]: &[Pose; 2], distance: f64) -> Answer {
        coal_is_within(self.0, a, b, distance)
    }

    pub fn distance(&mut self, [a, b]: &[Pose; 2]) -> Answer {
        coal_distance(self.0, a, b)
    }
}

impl Drop for Pair<'_> {
    fn drop(&mut self) {
        // SAFETY: this is the only owner.
        unsafe { coal_pair_free(self.0) }
    }
}
