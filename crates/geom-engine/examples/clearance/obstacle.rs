//! The obstacle: a mesh from a file, or a pillar.

use geom_engine::prelude::*;
use std::error::Error;
use std::path::Path;

/// A closed pillar of radius 0.15 and height 1.2, standing at `(x, 0, 0)`.
pub fn pillar(x: f64) -> Result<TriMesh<f64>, geom_engine::Error> {
    let rim = |i: u32| (f64::from(i / 2) * std::f64::consts::TAU / 48.0).sin_cos();
    let points: Vec<_> =
        (0..96).map(|i| Point3::new(x + 0.15 * rim(i).1, 0.15 * rim(i).0, 1.2 * f64::from(i % 2))).collect();
    let hull = ConvexHull::new(&points)?;
    TriMesh::new_solid(hull.vertices().to_vec(), hull.triangles().to_vec())
}

/// Reads an STL or OBJ file. The mesh is a solid if it is closed, and otherwise a surface.
pub fn read(path: &Path) -> Result<TriMesh<f64>, Box<dyn Error>> {
    let mesh = crate::mesh_file::read(path)?;
    // By the odd rule, the arm would be free where two bodies of the file overlap.
    Ok(if mesh.to_solid().is_ok() { geom_engine::mesh::repair(&mesh)?.solid } else { mesh })
}
