//! Reading a mesh from an STL or an OBJ file.

use geom_engine::prelude::*;
use std::error::Error;
use std::path::Path;

type Outcome<R> = Result<R, Box<dyn Error>>;

/// A binary STL has a header, a count, and then a record for each triangle.
const STL_HEADER: usize = 80;
const STL_RECORD: usize = 50;

/// All the bodies in the file, as one surface.
pub fn read(path: &Path) -> Outcome<TriMesh<f64>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let outcome = std::fs::read(path).map_err(Into::into).and_then(|bytes| parse(&extension, &bytes));
    outcome.map_err(|error| format!("{}: {error}", path.display()).into())
}

pub fn parse(extension: &str, bytes: &[u8]) -> Outcome<TriMesh<f64>> {
    let Triangles { points, corners } = match extension {
        "stl" => stl(bytes)?,
        "obj" => obj(&geometry_of(&plain_text(bytes)))?,
        _ => return Err("the mesh must be an .stl or an .obj file".into()),
    };
    if corners.is_empty() {
        return Err("the file has no faces".into());
    }
    Ok(TriMesh::new(points, corners)?)
}

#[derive(Default)]
struct Triangles {
    points: Vec<Point3<f64>>,
    corners: Vec<[u32; 3]>,
}

/// The parsers want lower case, plain line ends and no comments. Lines keep their numbers.
fn plain_text(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n").to_lowercase();
    // A backslash at the end joins two lines of an OBJ, unless it is in a comment.
    text.lines()
        .flat_map(|line| [line.split('#').next().unwrap_or_default().trim(), "\n"])
        .collect::<String>()
        .replace("\\\n", " ")
}

fn stl(bytes: &[u8]) -> Outcome<Triangles> {
    // A binary file may start with "solid" too, so only its length tells.
    let count = bytes
        .get(STL_HEADER..)
        .and_then(<[u8]>::first_chunk)
        .map(|count| u32::from_le_bytes(*count) as usize);
    // Some writers never go back to fill it in.
    let count =
        count.map(|count| if count == 0 { (bytes.len() - STL_HEADER - 4) / STL_RECORD } else { count });
    let length = count.map(|count| count.saturating_mul(STL_RECORD).saturating_add(STL_HEADER + 4));
    let scene = match length {
        Some(length) if (length..length.saturating_add(STL_RECORD)).contains(&bytes.len()) => {
            mesh_loader::stl::from_slice(&[&[0; STL_HEADER], &bytes[STL_HEADER..length]].concat())?
        }
        _ => {
            let text = plain_text(bytes);
            if text.contains('\0') || !text.trim_start().starts_with("solid") {
                let binary = length.map_or("is too short".into(), |length| {
                    format!("would have {length} bytes, not {}", bytes.len())
                });
                return Err(format!(
                    "it is no text that starts with `solid`, and as a binary STL it {binary}"
                )
                .into());
            }
            mesh_loader::stl::from_slice(with_plain_heads(&text)?.as_bytes())?
        }
    };
    let all = mesh_loader::Mesh::merge(scene.meshes);
    Ok(Triangles {
        points: all.vertices.iter().map(|vertex| Point3::from(*vertex).cast()).collect(),
        corners: all.faces,
    })
}

/// mesh-loader takes a text for a binary file if its first solid has no name, an odd one, or no facet next. Normals are
/// not needed, and some writers have their own words for NaN.
fn with_plain_heads(text: &str) -> Outcome<String> {
    let mut words = text.lines().filter_map(|line| line.split_whitespace().next());
    if let Some(word) = words.nth(1).filter(|word| !["facet", "endsolid"].contains(word)) {
        return Err(format!("expected `facet` after the line with `solid`, but found `{word}`").into());
    }
    let plain = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["facet", "normal", ref numbers @ ..] if numbers.len() <= 3 => "facet normal 0 0 0\n".into(),
        [word @ ("solid" | "endsolid"), ..] => format!("{word} a\n"),
        _ => format!("{line}\n"),
    };
    Ok(text.lines().map(plain).collect())
}

/// Only the vertices and the faces, so that no fault in a material or a texture refuses the file.
fn geometry_of(text: &str) -> String {
    let plain = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ref words @ ["v" | "f", ..] => {
            words.iter().flat_map(|word| [word.split('/').next().unwrap_or(word), " "]).collect::<String>()
                + "\n"
        }
        _ => String::new(),
    };
    text.lines().map(plain).collect()
}

fn obj(text: &str) -> Outcome<Triangles> {
    let mut all = Triangles::default();
    // tobj's own triangles are fans, which would fill in a concave polygon.
    let (models, _) =
        tobj::load_obj_buf(&mut text.as_bytes(), &Default::default(), |_| Ok(Default::default()))?;
    for tobj::Model { mesh, .. } in models {
        let first = all.points.len() as u32;
        all.points.extend(mesh.positions.chunks_exact(3).map(Point3::from_slice));
        let mut indices = mesh.indices.iter().map(|index| first + index);
        // There are no arities if all are 3.
        let arities = mesh.face_arities.iter().copied().chain(std::iter::repeat(3));
        for polygon in arities
            .map(|arity| indices.by_ref().take(arity as usize).collect::<Vec<_>>())
            .take_while(|own| !own.is_empty())
        {
            all.corners.extend(triangles_of(&all.points, &polygon));
        }
    }
    Ok(all)
}

/// They are wound as the polygon is. A point or a line has none.
fn triangles_of(points: &[Point3<f64>], polygon: &[u32]) -> Vec<[u32; 3]> {
    if let [a, b, c] = *polygon {
        return vec![[a, b, c]];
    }
    let corners: Vec<[f64; 3]> = polygon.iter().map(|&corner| points[corner as usize].into()).collect();
    let (mut seen, mut places) = (Vec::new(), Vec::<usize>::new());
    if earcut::utils3d::project3d_to_2d(&corners, corners.len(), &mut seen) {
        earcut::Earcut::new().earcut(seen, &[], &mut places);
    }
    let mut triangles = places.as_chunks::<3>().0.to_vec();
    // A triangle of a polygon runs as that does if its corners are in the same order.
    triangles.iter_mut().for_each(|triangle| triangle.sort_unstable());
    triangles.iter().map(|triangle| triangle.map(|place| polygon[place])).collect()
}
