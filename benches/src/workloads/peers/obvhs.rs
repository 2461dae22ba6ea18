//! obvhs, with its compressed eight-wide tree for meshes.

use super::meshes::MeshData;
use super::{FlatRay, IS_SINGLE, T};
use crate::harness::{Answer, Side};
use geom_engine::Bounds;
pub use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh_from_tris};
use obvhs::ray::{Ray, RayHit};
use obvhs::{rt_triangle::RtTriangle, triangle::Triangle};

/// obvhs has only `f32`. In a row of `f64` it works on rounded inputs, which is other work.
pub fn side<'a>(answer: impl FnMut(usize) -> Answer + 'a) -> Side<'a> {
    if IS_SINGLE { Side::new("obvhs", answer) } else { Side::new("obvhs in f32", answer).unlike() }
}

#[inline(always)]
fn single(number: impl Into<f64>) -> f32 {
    number.into() as f32
}

#[inline(always)]
fn rounded(coordinates: impl Into<[T; 3]>) -> [f32; 3] {
    coordinates.into().map(single)
}

pub struct Mesh {
    tree: CwBvh,
    /// In the order of the tree's leaves.
    triangles: Vec<RtTriangle>,
}

impl Mesh {
    pub fn new(data: &MeshData, parameters: BvhBuildParams) -> Self {
        let vertex = |index: u32| rounded(data.vertices[index as usize]).into();
        let triangle = |&[a, b, c]: &[u32; 3]| Triangle { v0: vertex(a), v1: vertex(b), v2: vertex(c) };
        let unsorted: Vec<_> = data.triangles.iter().map(triangle).collect();
        let tree = build_cwbvh_from_tris(&unsorted, parameters, &mut Default::default());
        let sorted = tree.primitive_indices.iter().map(|&index| &unsorted[index as usize]);
        let triangles = sorted.map(|corners| RtTriangle::new(corners.v0, corners.v1, corners.v2)).collect();
        Self { tree, triangles }
    }

    #[inline(always)]
    pub fn ray_cast(&self, ray: &FlatRay, length: T) -> Answer {
        let mut hit = RayHit::none();
        let test = |ray: &Ray, leaf: usize| self.triangles[leaf].intersect(ray);
        let is_hit = self.tree.ray_traverse(their_ray(ray, length), &mut hit, test);
        let found = is_hit.then(|| (hit.t, self.triangles[hit.primitive_id as usize].compute_normal()));
        Answer::hit(found, |(distance, _)| *distance)
    }

    #[inline(always)]
    pub fn any_hit(&self, ray: &FlatRay, length: T) -> Answer {
        let test = |ray: &Ray, leaf: usize| self.triangles[leaf].intersect(ray);
        Answer::verdict(!self.tree.ray_traverse_miss(their_ray(ray, length), test))
    }
}

#[inline(always)]
fn their_ray(ray: &FlatRay, length: T) -> Ray {
    Ray::new(rounded(ray.origin).into(), rounded(ray.direction).into(), 0.0, single(length))
}

pub fn bounds(bounds: &Bounds<T>) -> Aabb {
    Aabb::new(rounded(bounds.min).into(), rounded(bounds.max).into())
}

/// Builds a binary tree in the fastest way, and returns the number of its leaves.
pub fn build_tree(leaves: &[Aabb]) -> usize {
    let parameters = BvhBuildParams::fastest_build();
    obvhs::bvh2::builder::build_bvh2(leaves, parameters, &mut Default::default()).primitive_indices.len()
}
