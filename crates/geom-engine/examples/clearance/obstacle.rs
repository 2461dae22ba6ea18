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
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mesh = parse(&extension, &std::fs::read(path)?)?;
    Ok(mesh.to_solid().unwrap_or(mesh))
}

pub fn parse(extension: &str, bytes: &[u8]) -> Result<TriMesh<f64>, Box<dyn Error>> {
    // Some Windows editors put a byte order mark first.
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let point = |xyz: &[f32]| Point3::from_slice(xyz).cast();
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    match extension {
        "stl" => {
            let mesh = stl_io::read_stl(&mut std::io::Cursor::new(bytes))?;
            points.extend(mesh.vertices.iter().map(|vertex| point(&vertex.0)));
            triangles.extend(mesh.faces.iter().map(|face| face.vertices.map(|corner| corner as u32)));
        }
        "obj" => {
            let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
            // Names and comments may be in any encoding, and lines may end in a bare carriage return.
            let text = String::from_utf8_lossy(bytes).replace('\r', "\n");
            for model in tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))?.0 {
                let first = points.len() as u32;
                points.extend(model.mesh.positions.chunks_exact(3).map(point));
                triangles.extend(
                    model.mesh.indices.chunks_exact(3).map(|face| [0, 1, 2].map(|i| first + face[i])),
                );
            }
        }
        _ => return Err("the obstacle must be an .stl or an .obj file".into()),
    }
    Ok(TriMesh::new(points, triangles)?)
}
