//! A hull as polygons.

use super::hull::ConvexHull;
use crate::topology::{EdgeTable, HalfEdge};
use alloc::{vec, vec::Vec};
use geom_convex::HullGeometry;
use geom_core::Real;
use geom_core::internal::{max_norm, narrow};
use nalgebra::Vector3;

/// Corners are in one plane if they are within this many ε of it, relative to their coordinates.
const COPLANAR: f64 = 8.0;

/// A flat face of a [`ConvexHull`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct HullFace<T: Real> {
    /// Indices into the hull's vertices, anticlockwise from outside.
    pub corners: Vec<u32>,
    /// The outward unit normal, in the hull's own frame.
    pub normal: Vector3<T>,
}

impl<T: Real> ConvexHull<T> {
    /// The surface as polygons: the triangles that are in one plane, to the rounding of their corners, make one. A flat
    /// hull has one face, and a segment or a point has none.
    ///
    /// ```
    /// use geom_engine::prelude::*;
    ///
    /// let corners = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 2.0, 0.0], [0.0, 2.0, 0.0], [1.0, 1.0, 1.0]];
    /// let pyramid = ConvexHull::new(&corners.map(Point3::from))?;
    /// assert_eq!((pyramid.faces().len(), pyramid.edges().len()), (5, 8));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn faces(&self) -> Vec<HullFace<T>> {
        let hull = self.geometry();
        let edges = EdgeTable::new(hull.vertices.len(), &hull.triangles, |_| true);
        let seeds = seeds(hull, &edges, T::widen(T::EPSILON));
        // Each is a face's seed, and a side of it.
        let mut sides = Vec::new();
        for edge in
            edges.edges().filter(|edge| !matches!(edge, [a, b] if seeds[a.triangle()] == seeds[b.triangle()]))
        {
            sides.extend(edge.iter().map(|side| (seeds[side.triangle()], side.directed())));
        }
        sides.sort_unstable();

        let mut faces = Vec::new();
        for own in sides.chunk_by(|a, b| a.0 == b.0) {
            let seed = own[0].0;
            let face = |corners: Vec<u32>, triangle: usize| HullFace {
                corners,
                normal: narrow(&hull.planes[triangle].normal),
            };
            match outline(&own.iter().map(|(_, side)| *side).collect::<Vec<_>>()) {
                Some(corners) => faces.push(face(corners, seed)),
                None => {
                    let members = (0..seeds.len()).filter(|&triangle| seeds[triangle] == seed);
                    faces.extend(members.map(|triangle| face(hull.triangles[triangle].to_vec(), triangle)));
                }
            }
        }
        faces
    }

    /// The sides of the [`faces`](Self::faces), each once, as indices into the vertices. A segment is one edge.
    pub fn edges(&self) -> Vec<[u32; 2]> {
        let mut edges = if self.vertices().len() == 2 { vec![[0, 1]] } else { Vec::new() };
        for HullFace { corners, .. } in self.faces() {
            edges.extend(
                corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a.min(b), a.max(b)]),
            );
        }
        edges.sort_unstable();
        edges.dedup();
        edges
    }
}

/// For each triangle, the largest of its face. A face grows from that over the neighbours that are in its plane.
fn seeds(hull: &HullGeometry, edges: &EdgeTable, epsilon: f64) -> Vec<usize> {
    let count = hull.triangles.len();
    let mut neighbours = vec![Vec::new(); count];
    for edge in edges.edges() {
        if let [a, b] = edge.iter().map(HalfEdge::triangle).collect::<Vec<_>>()[..] {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    let corners = |triangle: usize| hull.triangles[triangle].map(|corner| hull.offsets[corner as usize]);
    let areas: Vec<f64> = (0..count).map(corners).map(|[a, b, c]| (b - a).cross(&(c - a)).norm()).collect();
    let mut largest_first: Vec<usize> = (0..count).collect();
    largest_first.sort_by(|&a, &b| areas[b].total_cmp(&areas[a]));

    let tolerance = COPLANAR * epsilon * (2.0 + max_norm(&hull.center) / hull.stretch);
    let mut seeds = vec![usize::MAX; count];
    for seed in largest_first {
        let normal = hull.planes[seed].normal;
        let lies_in_plane = |triangle: usize| {
            let is_near = corners(triangle)
                .iter()
                .all(|corner| (corner - corners(seed)[0]).dot(&normal).abs() <= tolerance);
            !hull.is_solid || (is_near && hull.planes[triangle].normal.dot(&normal) > 0.0)
        };
        let mut waiting = vec![seed];
        while let Some(triangle) = waiting.pop() {
            if seeds[triangle] == usize::MAX && (triangle == seed || lies_in_plane(triangle)) {
                seeds[triangle] = seed;
                waiting.extend(&neighbours[triangle]);
            }
        }
    }
    seeds
}

/// The corners around some sides, which are in order. `None` unless they make one simple loop.
fn outline(sides: &[[u32; 2]]) -> Option<Vec<u32>> {
    let mut corners = vec![sides[0][0]];
    let mut next = sides[0][1];
    while next != corners[0] && corners.len() < sides.len() {
        corners.push(next);
        next = sides[sides.binary_search_by_key(&next, |side| side[0]).ok()?][1];
    }
    (next == corners[0] && corners.len() == sides.len()).then_some(corners)
}
