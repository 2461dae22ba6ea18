//! A mesh's connected pieces, and whether it is closed.

use crate::topology::{DisjointSets, EdgeTable, ascending, balance, first_equal};
use alloc::{vec, vec::Vec};
use geom_core::internal::{V, check, widen};
use geom_core::{Error, Real};
use nalgebra::Point3;

/// One triangle of each set that is connected by shared indices.
pub(super) fn seeds(vertex_count: usize, triangles: &[[u32; 3]]) -> Vec<u32> {
    let mut sets = DisjointSets::of_vertices(vertex_count, triangles.iter().copied());
    let mut is_seen = vec![false; vertex_count];
    let mut is_first =
        |triangle: &[u32; 3]| !core::mem::replace(&mut is_seen[sets.root(triangle[0]) as usize], true);
    (0..triangles.len() as u32).filter(|&index| is_first(&triangles[index as usize])).collect()
}

/// Whether as many triangles run along each edge as against it, which gives every point a winding number.
pub(super) fn check_balanced(vertex_count: usize, triangles: &[[u32; 3]]) -> Result<(), Error> {
    match EdgeTable::new(vertex_count, triangles, |_| true).edges().find(|sides| balance(sides) != 0) {
        Some(sides) => Err(check::open_edge(sides[0].ends, sides[0].triangle())),
        None => Ok(()),
    }
}

/// What to make of triangles that repeat or have no area.
#[derive(Clone, Copy)]
struct Reading {
    cancels_pairs: bool,
    drops_slivers: bool,
}

/// The reading whose error is reported, if none closes the surface.
const PLAIN: Reading = Reading { cancels_pairs: false, drops_slivers: false };
const OTHERS: [Reading; 3] = [
    Reading { cancels_pairs: true, ..PLAIN },
    Reading { drops_slivers: true, ..PLAIN },
    Reading { cancels_pairs: true, drops_slivers: true },
];

/// Which triangles make up a closed surface, in which every edge has an even number of them.
///
/// A repeated triangle is either a mistake or a wall between two cells, and a triangle with no area is
/// either litter or seals a T-junction. Each reading is tried in turn.
pub(super) fn boundary<T: Real>(points: &[Point3<T>], triangles: &[[u32; 3]]) -> Result<Vec<bool>, Error> {
    let same = first_equal(points);
    let sorted = |triangle: &[u32; 3]| ascending(triangle.map(|corner| same[corner as usize]));
    let mut keyed: Vec<_> =
        triangles.iter().map(sorted).zip(0..).filter(|([a, b, c], _)| a != b && b != c).collect();
    keyed.sort_unstable();
    let has_area = |corners: [u32; 3]| {
        let [a, b, c] = corners.map(|corner| widen(&points[corner as usize].coords));
        geom_exact::triangle_normal(&a, &b, &c) != V::zeros()
    };
    let reading = |Reading { cancels_pairs, drops_slivers }| {
        let runs = keyed.chunk_by(|a, b| a.0 == b.0).filter(|run| !cancels_pairs || run.len() % 2 == 1);
        closed(
            triangles.len(),
            runs.map(|run| run[0]).filter(|(corners, _)| !drops_slivers || has_area(*corners)),
        )
    };
    reading(PLAIN).or_else(|error| OTHERS.into_iter().find_map(|other| reading(other).ok()).ok_or(error))
}

fn closed(count: usize, triangles: impl Iterator<Item = ([u32; 3], usize)>) -> Result<Vec<bool>, Error> {
    let mut is_kept = vec![false; count];
    let mut edges = Vec::with_capacity(3 * count);
    for ([a, b, c], index) in triangles {
        is_kept[index] = true;
        edges.extend([[a, b], [b, c], [a, c]].map(|edge| (edge, index as u32)));
    }
    edges.sort_unstable();
    match edges.chunk_by(|a, b| a.0 == b.0).find(|run| run.len() % 2 == 1) {
        Some(run) => Err(check::open_edge(run[0].0, run[0].1 as usize)),
        // With every triangle cancelled, this reading has no solid to offer.
        None if edges.is_empty() => Err(check::empty("the surface of a solid")),
        None => Ok(is_kept),
    }
}
