//! The connected pieces of a mesh.

use crate::points::{joined, renumber};
use geom_core::Real;
use geom_shapes::TriMesh;
use geom_shapes::internal::{DisjointSets, OwnFrame};

/// A connected piece of a mesh.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Shell<T: Real> {
    /// It has the pose of the whole, and only the vertices that it uses.
    pub mesh: TriMesh<T>,
    /// The index that each of its triangles has in the whole.
    pub triangles: Vec<u32>,
}

/// The pieces of a mesh, in the order of their first triangles. Triangles that have a corner at exactly the same place
/// are in one piece.
///
/// Each piece of a solid is a solid, so the wall of a hollow comes out as the solid that would fill it. Stray triangles
/// that enclose nothing may come out as surfaces.
pub fn shells<T: Real>(mesh: &TriMesh<T>) -> Vec<Shell<T>> {
    let triangles = joined(mesh, mesh.triangles());
    let vertex_count = mesh.vertices().len();
    let mut sets = DisjointSets::of_vertices(vertex_count, triangles.iter().copied());
    let mut numbers = vec![None; vertex_count];
    let mut pieces: Vec<Vec<u32>> = Vec::new();
    for (triangle, index) in triangles.iter().zip(0..) {
        let number = *numbers[sets.root(triangle[0]) as usize].get_or_insert_with(|| {
            pieces.push(Vec::new());
            pieces.len() - 1
        });
        pieces[number].push(index);
    }

    let mut scratch = vec![u32::MAX; vertex_count];
    let shell = |members: Vec<u32>| {
        let mut own: Vec<_> = members.iter().map(|&member| triangles[member as usize]).collect();
        let vertices =
            renumber(&mut own, &mut scratch).iter().map(|&old| mesh.vertices()[old as usize]).collect();
        let surface =
            TriMesh::new(vertices, own).expect("a piece of a valid mesh is valid").with_pose(&mesh.pose());
        let filled = OwnFrame(&surface).filled(OwnFrame(mesh).fill_rule());
        Shell { mesh: filled.unwrap_or(surface), triangles: members }
    };
    pieces.into_iter().map(shell).collect()
}
