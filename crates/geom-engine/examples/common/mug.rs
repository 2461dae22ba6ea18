//! A mug as a careless exporter would write it. The y axis is up.

use geom_engine::prelude::*;
use std::f64::consts::{PI, TAU};

const SECTORS: u32 = 24;
/// The radius and the height of each ring of the cup, from the middle of its underside to that of its floor.
const PROFILE: [[f64; 2]; 6] = [[0.0, 0.0], [0.9, 0.0], [1.0, 2.0], [0.85, 2.0], [0.77, 0.2], [0.0, 0.2]];
const HANDLE_RINGS: u32 = 12;

/// The triangles between the rings of a tube, each with corners of its own.
fn tube(rings: u32, corner: impl Fn(u32, f64) -> Point3<f64>) -> impl Iterator<Item = [Point3<f64>; 3]> {
    (0..rings * SECTORS).flat_map(move |cell| {
        let at = |[ring, sector]: [u32; 2]| {
            corner(cell / SECTORS + ring, TAU * f64::from((cell + sector) % SECTORS) / f64::from(SECTORS))
        };
        [[[0, 0], [1, 0], [1, 1]].map(at), [[0, 0], [1, 1], [0, 1]].map(at)]
    })
}

/// Its handle is an open tube that is pushed into the cup's wall. Some triangles are missing, doubled or flipped, and
/// the corners of some are a little off.
pub fn broken() -> Result<TriMesh<f64>, Error> {
    let cup = tube(PROFILE.len() as u32 - 1, |ring, angle| {
        let [radius, height] = PROFILE[ring as usize];
        Point3::new(radius * angle.cos(), height, radius * angle.sin())
    });
    let handle = tube(HANDLE_RINGS, |ring, angle| {
        let (sine, cosine) = (PI * f64::from(ring) / f64::from(HANDLE_RINGS)).sin_cos();
        let radius = 0.6 + 0.12 * angle.cos();
        Point3::new(0.86 + radius * sine, 1.05 - radius * cosine, -0.12 * angle.sin())
    });
    let mut triangles = Vec::new();
    for (index, [a, b, c]) in cup.chain(handle).enumerate() {
        match index % 97 {
            5 => {}
            11 | 47 => triangles.push([a, c, b]),
            23 => triangles.extend([[a, b, c]; 2]),
            61 => triangles.push([a, b, c].map(|corner| corner + Vector3::repeat(1e-5))),
            _ => triangles.push([a, b, c]),
        }
    }
    let indices =
        (0..triangles.len() as u32).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]).collect();
    TriMesh::new(triangles.concat(), indices)
}
