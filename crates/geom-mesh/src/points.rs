//! A mesh's vertices as this crate works on them.

use geom_core::Real;
use geom_core::internal::{V, max_norm, normalizer, saturate_point, widen};
use geom_shapes::TriMesh;
use geom_shapes::internal::{OwnFrame, first_equal};
use nalgebra::Point3;

/// A power of two that brings a mesh's own coordinates to about 1, so that nothing overflows and no digit changes.
#[derive(Clone, Copy)]
pub struct Scale(pub f64);

impl Scale {
    pub fn of<T: Real>(mesh: &TriMesh<T>) -> Self {
        let own = OwnFrame(mesh);
        Self(normalizer(max_norm(&own.pose().pivot).max(own.reach())))
    }

    pub fn points<T: Real>(self, mesh: &TriMesh<T>) -> Vec<V> {
        mesh.vertices().iter().map(|vertex| widen(&vertex.coords) * self.0).collect()
    }

    pub fn stored<T: Real>(self, point: &V) -> Point3<T> {
        saturate_point(&(point / self.0))
    }
}

#[inline]
pub fn corners(points: &[V], triangle: &[u32; 3]) -> [V; 3] {
    triangle.map(|corner| points[corner as usize])
}

/// The least and the greatest of each coordinate.
pub fn extent<'a>(points: impl IntoIterator<Item = &'a V>) -> [V; 2] {
    let empty = [V::repeat(f64::INFINITY), V::repeat(f64::NEG_INFINITY)];
    points.into_iter().fold(empty, |[low, high], point| [low.inf(point), high.sup(point)])
}

/// Each place once, in the order that they came.
pub fn distinct<'a>(points: impl IntoIterator<Item = &'a V>) -> Vec<V> {
    let points: Vec<Point3<f64>> = points.into_iter().map(|point| Point3::from(*point)).collect();
    let firsts = first_equal(&points).into_iter().zip(0..).filter(|(first, own)| first == own);
    firsts.map(|(first, _)| points[first as usize].coords).collect()
}

/// Some triangles of a mesh, with one index for all vertices at one place.
pub fn joined<T: Real>(mesh: &TriMesh<T>, triangles: &[[u32; 3]]) -> Vec<[u32; 3]> {
    let same = first_equal(mesh.vertices());
    triangles.iter().map(|triangle| triangle.map(|corner| same[corner as usize])).collect()
}

/// Numbers the vertices of some triangles from 0, and returns the old number of each. `scratch` has an entry of
/// `u32::MAX` for each old vertex, and is left so.
pub fn renumber(triangles: &mut [[u32; 3]], scratch: &mut [u32]) -> Vec<u32> {
    let mut old = Vec::new();
    for corner in triangles.as_flattened_mut() {
        let new = &mut scratch[*corner as usize];
        if *new == u32::MAX {
            *new = old.len() as u32;
            old.push(*corner);
        }
        *corner = *new;
    }
    old.iter().for_each(|&vertex| scratch[vertex as usize] = u32::MAX);
    old
}
