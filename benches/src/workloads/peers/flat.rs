//! Inputs as plain arrays, laid out as in native/glue.h.

use super::T;
use super::math::Pose;
use super::meshes::MeshData;
use geom_engine::Ray;

#[repr(C)]
pub struct FlatRay {
    pub origin: [T; 3],
    pub direction: [T; 3],
}

impl From<&Ray<T>> for FlatRay {
    fn from(ray: &Ray<T>) -> Self {
        Self { origin: ray.origin().into(), direction: ray.direction().into() }
    }
}

#[repr(C)]
pub struct FlatPose {
    translation: [T; 3],
    rotation: [T; 4],
}

impl From<&Pose> for FlatPose {
    fn from(pose: &Pose) -> Self {
        Self { translation: pose.translation.vector.into(), rotation: pose.rotation.coords.into() }
    }
}

/// Valid while the data that it was made from lives.
#[repr(C)]
pub struct FlatMesh {
    vertices: *const T,
    triangles: *const u32,
    vertex_count: u32,
    triangle_count: u32,
}

impl From<&MeshData> for FlatMesh {
    fn from(data: &MeshData) -> Self {
        Self {
            vertices: data.vertices.as_ptr().cast(),
            triangles: data.triangles.as_ptr().cast(),
            vertex_count: data.vertices.len() as u32,
            triangle_count: data.triangles.len() as u32,
        }
    }
}
