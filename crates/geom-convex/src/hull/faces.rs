//! A hull's triangles, merged into the polygons that a body rests on.
//!
//! The corners of a face that came from a file, or were turned, are not quite in one plane. The exact hull has
//! several triangles there, and a patch must span them all.

use crate::filter::rays::FacePlane;
use alloc::{vec, vec::Vec};
use core::ops::Range;
use geom_core::internal::{V, greater, lesser, perpendicular, unit};
use nalgebra::Vector2;

/// A triangle joins a face if its normal is within this cosine, 0.9°, of the face's largest triangle. Corners that
/// are off by a thousandth of the face's width stay well inside that.
const SAME_SLOPE: f64 = 0.999_88;
/// The normal of a sliver means little. It joins if its corners are this near the plane, in a hull about 2 wide.
const SAME_PLANE: f64 = 1e-5;
/// A side must be this many times as long as its face is uneven, or its direction would be noise.
const SHORTEST_SIDE: f64 = 16.0;

pub struct HullFace {
    /// The outward unit normal.
    pub normal: V,
    /// How far its highest corner is above its lowest.
    pub unevenness: f64,
    corners: Range<usize>,
    planes: Range<usize>,
}

#[derive(Default)]
pub struct HullFaces {
    faces: Vec<HullFace>,
    /// What the ranges of the faces index.
    indices: Vec<u32>,
    /// Each vertex with each face that holds it, in order.
    incidences: Vec<[u32; 2]>,
    /// Where each vertex starts among those, and then where they end.
    starts: Vec<u32>,
}

/// The surface of a hull, in its own scaled coordinates.
pub(super) struct Triangulation<'a> {
    pub points: &'a [V],
    pub triangles: &'a [[u32; 3]],
    pub planes: &'a [FacePlane],
}

impl HullFaces {
    pub(super) fn new(surface: &Triangulation) -> Self {
        let areas: Vec<f64> = (0..surface.triangles.len()).map(|triangle| surface.area(triangle)).collect();
        let mut largest_first: Vec<usize> = (0..areas.len()).collect();
        largest_first.sort_by(|&a, &b| areas[b].total_cmp(&areas[a]));
        let neighbours = surface.neighbours();

        let mut merged = Self::default();
        let mut is_taken = vec![false; areas.len()];
        let mut region = Region::default();
        for seed in largest_first {
            if !is_taken[seed] {
                region.grow(surface, seed, &neighbours, &mut is_taken);
                merged.add(surface, &region, &areas);
            }
        }
        merged.incidences.sort_unstable();
        let start = |vertex: u32| merged.incidences.partition_point(|own| own[0] < vertex) as u32;
        merged.starts = (0..=surface.points.len() as u32).map(start).collect();
        merged
    }

    /// The faces around a vertex.
    pub fn at(&self, vertex: usize) -> impl Iterator<Item = &HullFace> {
        let around = &self.incidences[self.starts[vertex] as usize..self.starts[vertex + 1] as usize];
        around.iter().map(|[_, face]| &self.faces[*face as usize])
    }

    /// The vertices around a face's outline, which is convex.
    pub fn corners(&self, face: &HullFace) -> &[u32] {
        &self.indices[face.corners.clone()]
    }

    /// The triangles whose planes bound the hull within a face's outline. None for a face that is one triangle.
    pub fn planes(&self, face: &HullFace) -> &[u32] {
        &self.indices[face.planes.clone()]
    }

    fn add(&mut self, surface: &Triangulation, region: &Region, areas: &[f64]) {
        let number = self.faces.len() as u32;
        self.incidences.extend(region.vertices.iter().map(|&vertex| [vertex, number]));
        let seed = region.members[0] as usize;
        let mut normal = surface.planes[seed].normal;
        if region.members.len() == 1 {
            let corners = self.store(surface.triangles[seed]);
            return self.faces.push(HullFace { normal, unevenness: 0.0, corners, planes: 0..0 });
        }

        let weighted = |&member: &u32| surface.planes[member as usize].normal * areas[member as usize];
        normal = unit(&region.members.iter().map(weighted).sum()).unwrap_or(normal);
        let heights = region.vertices.iter().map(|&vertex| surface.points[vertex as usize].dot(&normal));
        let unevenness = heights.clone().fold(f64::MIN, greater) - heights.fold(f64::MAX, lesser);
        let outline = outline(surface.points, &region.vertices, &normal, SHORTEST_SIDE * unevenness);
        let corners =
            if outline.len() < 3 { self.store(surface.triangles[seed]) } else { self.store(outline) };
        let planes = self.store(region.members.iter().chain(&region.border).copied());
        self.faces.push(HullFace { normal, unevenness, corners, planes });
    }

    fn store(&mut self, indices: impl IntoIterator<Item = u32>) -> Range<usize> {
        let start = self.indices.len();
        self.indices.extend(indices);
        start..self.indices.len()
    }
}

impl Triangulation<'_> {
    /// Twice the area.
    fn area(&self, triangle: usize) -> f64 {
        let [a, b, c] = self.triangles[triangle].map(|corner| self.points[corner as usize]);
        (b - a).cross(&(c - a)).norm()
    }

    /// The triangle across each edge. At the rim of a flat hull, that is the triangle itself.
    fn neighbours(&self) -> Vec<[u32; 3]> {
        let mut edges = Vec::with_capacity(3 * self.triangles.len());
        for (triangle, corners) in self.triangles.iter().enumerate() {
            for side in 0..3 {
                let (from, to) = (corners[side], corners[(side + 1) % 3]);
                edges.push((u64::from(from.min(to)) << 32 | u64::from(from.max(to)), 3 * triangle + side));
            }
        }
        edges.sort_unstable();
        let mut neighbours: Vec<[u32; 3]> = (0..self.triangles.len() as u32).map(|own| [own; 3]).collect();
        for pair in edges.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            for [own, other] in [[pair[0].1, pair[1].1], [pair[1].1, pair[0].1]] {
                neighbours[own / 3][own % 3] = (other / 3) as u32;
            }
        }
        neighbours
    }

    fn lies_in(&self, triangle: usize, plane: &FacePlane) -> bool {
        let cosine = self.planes[triangle].normal.dot(&plane.normal);
        let is_near =
            |corner: &u32| plane.distance - plane.normal.dot(&self.points[*corner as usize]) <= SAME_PLANE;
        cosine >= SAME_SLOPE || (cosine > 0.0 && self.triangles[triangle].iter().all(is_near))
    }
}

/// The triangles of one face, as they are found. Its buffers serve every face in turn.
#[derive(Default)]
struct Region {
    /// The first is the seed.
    members: Vec<u32>,
    /// The triangles next to those.
    border: Vec<u32>,
    vertices: Vec<u32>,
}

impl Region {
    fn grow(&mut self, surface: &Triangulation, seed: usize, neighbours: &[[u32; 3]], is_taken: &mut [bool]) {
        self.members.clear();
        self.border.clear();
        self.vertices.clear();
        self.members.push(seed as u32);
        is_taken[seed] = true;
        let mut visited = 0;
        while let Some(&member) = self.members.get(visited) {
            visited += 1;
            self.vertices.extend(surface.triangles[member as usize]);
            for next in neighbours[member as usize] {
                if !is_taken[next as usize] && surface.lies_in(next as usize, &surface.planes[seed]) {
                    is_taken[next as usize] = true;
                    self.members.push(next);
                } else {
                    self.border.push(next);
                }
            }
        }
        if self.members.len() > 1 {
            self.members[1..].sort_unstable();
            let is_member =
                |next: &u32| *next == seed as u32 || self.members[1..].binary_search(next).is_ok();
            self.border.retain(|next| !is_member(next));
            self.vertices.sort_unstable();
            self.vertices.dedup();
        }
    }
}

/// The convex outline of some vertices as seen along `normal`, by Andrew's monotone chain.
fn outline(points: &[V], vertices: &[u32], normal: &V, shortest_side: f64) -> Vec<u32> {
    let east = perpendicular(normal);
    let north = normal.cross(&east);
    let seen =
        |vertex: u32| Vector2::new(points[vertex as usize].dot(&east), points[vertex as usize].dot(&north));
    let mut sorted = vertices.to_vec();
    sorted.sort_by(|&a, &b| seen(a).x.total_cmp(&seen(b).x).then(seen(a).y.total_cmp(&seen(b).y)));

    let mut outline = Vec::new();
    for _ in 0..2 {
        let start = outline.len();
        for &next in &sorted {
            while let [.., before, last] = outline[start..]
                && (seen(last) - seen(before)).perp(&(seen(next) - seen(before))) <= 0.0
            {
                outline.pop();
            }
            outline.push(next);
        }
        outline.pop();
        sorted.reverse();
    }
    let is_short = |a: u32, b: u32| (seen(a) - seen(b)).norm() <= shortest_side;
    outline.dedup_by(|a, b| is_short(*a, *b));
    if let [first, .., last] = outline[..]
        && is_short(first, last)
    {
        outline.pop();
    }
    outline
}
