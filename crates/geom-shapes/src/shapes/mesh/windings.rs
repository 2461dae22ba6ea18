//! Which way each triangle of a solid faces, however it was given.

use super::geometry::PlacedMesh;
use super::interior::Interior;
use super::solid::encloses_own;
use crate::topology::{EdgeTable, Patches, first_equal, reversed};
use alloc::vec::Vec;
use geom_convex::region::SUM_ERROR;
use geom_core::Real;
use geom_core::internal::{V, face_normal, normalizer, sum_norm};

/// How many triangles of a patch are asked at most.
const PROBES: usize = 8;
/// A probe is at these odd weights, which no diagonal of another triangulation goes through.
const ODD_WEIGHTS: [f64; 3] = [0.27, 0.34, 0.39];

/// The triangles that count towards a solid. Each is anticlockwise from outside, unless shells cross. A surface has
/// none.
pub(super) fn outward<T: Real>(mesh: &PlacedMesh<T>) -> Vec<[u32; 3]> {
    let given = &mesh.geometry.triangles;
    match mesh.interior {
        None => Vec::new(),
        Some(Interior::Odd(boundary)) => by_patches(mesh, boundary),
        // A mirror turns all inside out.
        Some(Interior::NonZero(_)) if encloses_less_than_nothing(mesh, given) => {
            given.iter().copied().map(reversed).collect()
        }
        Some(Interior::NonZero(_)) => given.to_vec(),
    }
}

fn by_patches<T: Real>(mesh: &PlacedMesh<T>, boundary: &[bool]) -> Vec<[u32; 3]> {
    let same = first_equal(mesh.geometry.vertices());
    let given = &mesh.geometry.triangles;
    let joined: Vec<_> = given.iter().map(|corners| corners.map(|corner| same[corner as usize])).collect();
    let counts = |triangle: usize| boundary[triangle];
    let patches = Patches::new(&EdgeTable::new(same.len(), &joined, counts), joined.len(), counts);

    let mut outward = Vec::with_capacity(given.len());
    for members in patches.iter() {
        let start = outward.len();
        outward.extend(members.iter().map(|&member| {
            let corners = given[member as usize];
            if patches.is_reversed[member as usize] { reversed(corners) } else { corners }
        }));
        let patch = &mut outward[start..];
        // The first lift clears faces that were meant to coincide, and the second fits in the thinnest wall.
        let faces_in = [T::widen(T::EPSILON), f64::EPSILON].into_iter().find_map(|epsilon| {
            patch
                .iter()
                .step_by(patch.len().div_ceil(PROBES))
                .find_map(|corners| faces_in(mesh, *corners, epsilon))
        });
        if faces_in.unwrap_or_else(|| encloses_less_than_nothing(mesh, patch)) {
            patch.iter_mut().for_each(|corners| *corners = reversed(*corners));
        }
    }
    outward
}

/// `None` if the same is on both sides.
fn faces_in<T: Real>(mesh: &PlacedMesh<T>, corners: [u32; 3], epsilon: f64) -> Option<bool> {
    let corners = mesh.geometry.tree.corners(corners);
    let at: V = corners.iter().zip(ODD_WEIGHTS).map(|(corner, weight)| corner * weight).sum();
    let lift = face_normal(&corners)?
        * corners.iter().map(|corner| SUM_ERROR * epsilon * sum_norm(corner)).sum::<f64>();
    let [in_front, behind] = [at + lift, at - lift].map(|beside| encloses_own(mesh, &beside));
    (in_front != behind).then_some(in_front)
}

fn encloses_less_than_nothing<T: Real>(mesh: &PlacedMesh<T>, triangles: &[[u32; 3]]) -> bool {
    let scale = normalizer(mesh.geometry.reach);
    let volume = |corners: &[u32; 3]| {
        let [a, b, c] =
            mesh.surface().relative(&mesh.geometry.tree.corners(*corners)).map(|corner| corner * scale);
        a.dot(&b.cross(&c))
    };
    triangles.iter().map(volume).sum::<f64>() < 0.0
}
