//! Which way each triangle of a solid faces, however it was given.
//!
//! A ray along a triangle's normal crosses the rest of the surface an even number of times if it points out.

use super::geometry::PlacedMesh;
use crate::parts::Region;
use core::ops::ControlFlow::{Break, Continue};
use geom_bvh::fixed::Path;
use geom_convex::filter::rays;
use geom_convex::filter::rays::Cast;
use geom_core::Real;
use geom_core::internal::{V, normalizer, perpendicular, unit};
use geom_exact::triangle_normal;

/// Where on a triangle a ray starts, along its two edges, and how far it leans off the normal.
struct Probe {
    along_first: f64,
    along_second: f64,
    lean: f64,
}

/// Odd numbers, tried in turn until a ray keeps clear of every edge.
const PROBES: [Probe; 4] = [
    Probe { along_first: 0.31, along_second: 0.37, lean: 0.0 },
    Probe { along_first: 0.13, along_second: 0.59, lean: 0.23 },
    Probe { along_first: 0.61, along_second: 0.17, lean: -0.41 },
    Probe { along_first: 0.23, along_second: 0.19, lean: 0.67 },
];

/// The triangles of a solid's boundary in relative coordinates, each anticlockwise from outside. A surface
/// has none.
pub(super) fn outward<T: Real>(mesh: &PlacedMesh<T>) -> impl Iterator<Item = [V; 3]> {
    let boundary = mesh.boundary.unwrap_or_default();
    (0..boundary.len()).filter(|&triangle| boundary[triangle]).filter_map(move |triangle| {
        let [a, b, c] = mesh.relative_corners(triangle);
        let normal = unit(&triangle_normal(&a, &b, &c))?;
        let points_in = PROBES.iter().find_map(|probe| {
            let origin = a + (b - a) * probe.along_first + (c - a) * probe.along_second;
            let direction = normal + perpendicular(&normal) * probe.lean;
            crosses_oddly(mesh, &origin, &direction, |other| other != triangle && boundary[other])
        });
        Some(if points_in == Some(true) { [a, c, b] } else { [a, b, c] })
    })
}

/// Whether a ray crosses an odd number of the triangles that count. `None` if it is too near an edge to tell.
fn crosses_oddly<T: Real>(
    mesh: &PlacedMesh<T>,
    origin: &V,
    direction: &V,
    counts: impl Fn(usize) -> bool,
) -> Option<bool> {
    let scale = normalizer(mesh.geometry.reach);
    let path = Path { start: mesh.frame.pivot + origin, direction: *direction, half: V::zeros() };
    let mut is_odd = false;
    let outcome = mesh.geometry.tree.search(&Region::Along(path), f64::INFINITY, |index, corners| {
        if counts(index) {
            let [a, b, c] = mesh.relative(corners);
            match rays::triangle(
                &((origin - a) * scale),
                direction,
                &((b - a) * scale),
                &((c - a) * scale),
                0.0,
            ) {
                Cast::Unsure if triangle_normal(&a, &b, &c) != V::zeros() => return Break(()),
                cast => is_odd ^= matches!(cast, Cast::Hit { .. }),
            }
        }
        Continue(f64::INFINITY)
    });
    outcome.is_continue().then_some(is_odd)
}
