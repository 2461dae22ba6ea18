//! The convex hull of a point cloud, by Quickhull (Barber, Dobkin and Huhdanpaa) with exact orientation
//! tests in place of its tolerances.

use crate::polyhedron::Polyhedron;
use alloc::{vec, vec::Vec};
use core::cmp::Ordering;
use geom_core::internal::{V, greater, max_norm, moderated, normalizer};
use geom_exact::{orientation, triangle_normal};

/// The corners and surface of a convex hull.
#[derive(Debug, Clone, PartialEq)]
pub struct Hull {
    /// The indices of the extreme points, ascending. Of equal points, only one is listed.
    pub vertices: Vec<u32>,
    /// Indices into `vertices`, anticlockwise from outside. A flat hull has one side; a segment or a
    /// point has none.
    pub triangles: Vec<[u32; 3]>,
    /// The outward unit normal of each triangle, within 64ε in each coordinate.
    pub normals: Vec<V>,
    /// Whether the hull has a volume.
    pub is_solid: bool,
}

/// The hull of one or more finite points. It depends only on the extreme ones and their order, so the hull
/// of its own vertices has the same triangles and normals.
pub fn hull(points: &[V]) -> Hull {
    let order = |a: &u32, b: &u32| {
        points[*a as usize].as_slice().partial_cmp(points[*b as usize].as_slice()).unwrap_or(Ordering::Equal)
    };
    let indices = 0..points.len() as u32;
    let (a, b) = (indices.clone().min_by(order).unwrap_or(0), indices.max_by(order).unwrap_or(0));
    let (start, end) = (&points[a as usize], &points[b as usize]);
    let along = moderated(&(end * 0.5 - start * 0.5));
    let off_line = |point: &V| triangle_normal(start, end, point) != V::zeros();
    let Some(c) = farthest(points, |point| max_norm(&along.cross(&(point - start))), off_line) else {
        let vertices = if start == end { vec![a] } else { vec![a.min(b), a.max(b)] };
        return Hull { vertices, triangles: Vec::new(), normals: Vec::new(), is_solid: false };
    };
    let third = &points[c as usize];
    let normal = triangle_normal(start, end, third);
    let off_plane = |point: &V| orientation(start, end, third, point).is_ne();
    let fourth = farthest(points, |point| normal.dot(&(point - start)).abs(), off_plane);

    let mut polyhedron = Polyhedron::new();
    points.iter().for_each(|point| _ = polyhedron.add_point(*point));
    // A flat cloud is the base of a pyramid.
    let d = fourth.unwrap_or_else(|| polyhedron.add_point(lifted(start, &normal, max_norm(&(end - start)))));
    polyhedron.start([a, b, c, d]);
    grow(&mut polyhedron);

    let vertices = extreme_corners(&polyhedron, points.len());
    if vertices.len() < points.len() {
        // The other points steered the order of growth, and some may have got into a facet or an edge.
        let inner = hull(&vertices.iter().map(|&index| points[index as usize]).collect::<Vec<_>>());
        return Hull {
            vertices: inner.vertices.iter().map(|&index| vertices[index as usize]).collect(),
            ..inner
        };
    }
    let position = |corner: u32| vertices.binary_search(&corner).ok().map(|position| position as u32);
    let live = polyhedron.faces.iter().filter(|face| face.is_live);
    let triangles = live.filter_map(|face| {
        let [a, b, c] = face.corners;
        Some(([position(a)?, position(b)?, position(c)?], face.normal))
    });
    let (triangles, normals) = triangles.unzip();
    Hull { triangles, normals, vertices, is_solid: fourth.is_some() }
}

/// Puts a NaN from an overflow first. `total_cmp` alone goes by its sign, which depends on the platform.
fn compare(a: f64, b: f64) -> Ordering {
    greater(a, f64::NEG_INFINITY).total_cmp(&greater(b, f64::NEG_INFINITY))
}

/// A point that passes `is_off`: the one with the greatest `distance` if rounding does not mislead.
fn farthest(points: &[V], distance: impl Fn(&V) -> f64, is_off: impl Fn(&V) -> bool) -> Option<u32> {
    let likely = (0..points.len()).max_by(|&a, &b| compare(distance(&points[a]), distance(&points[b])));
    likely.into_iter().chain(0..points.len()).find(|&index| is_off(&points[index])).map(|index| index as u32)
}

/// A finite point off the plane through `point`, about `size` away.
fn lifted(point: &V, normal: &V, size: f64) -> V {
    // A step of this share of a coordinate cannot be lost to its rounding.
    const LEAST_SHARE: f64 = 1.0 / 1024.0;
    let axis = normal.iamax();
    let mut lifted = *point;
    let step = (1.0 / normalizer(size)).max(point[axis].abs() * LEAST_SHARE);
    lifted[axis] -= step.copysign(point[axis]);
    lifted
}

fn grow(polyhedron: &mut Polyhedron) {
    let mut outside: Vec<Vec<u32>> = Vec::new();
    let mut orphans: Vec<u32> = (0..polyhedron.points.len() as u32).collect();
    let mut pending = alloc::collections::VecDeque::new();
    polyhedron.created.extend(0..4);
    loop {
        outside.resize_with(polyhedron.faces.len(), Vec::new);
        for orphan in orphans.drain(..) {
            let sees =
                |&&face: &&u32| polyhedron.sees(&polyhedron.faces[face as usize], polyhedron.point(orphan));
            if let Some(&face) = polyhedron.created.iter().find(sees) {
                outside[face as usize].push(orphan);
            }
        }
        pending.extend(polyhedron.created.drain(..));
        let Some(index) = pending.pop_front() else { return };
        let height =
            |&point: &u32| polyhedron.height(&polyhedron.faces[index as usize], polyhedron.point(point));
        if let Some(apex) =
            outside[index as usize].iter().copied().max_by(|a, b| compare(height(a), height(b)))
        {
            polyhedron.expand(index, apex, |face| orphans.append(&mut outside[face as usize]));
            orphans.retain(|&orphan| orphan != apex);
        }
    }
}

/// The first `count` points' corners at which three creases meet.
fn extreme_corners(polyhedron: &Polyhedron, count: usize) -> Vec<u32> {
    let mut creases = vec![0_u32; polyhedron.points.len()];
    for face in polyhedron.faces.iter().filter(|face| face.is_live) {
        let [a, b, c] = face.corners.map(|corner| polyhedron.point(corner));
        for (corner, neighbour) in face.corners.into_iter().zip(face.neighbours) {
            let beyond = polyhedron.faces[neighbour as usize]
                .corners
                .into_iter()
                .find(|far| !face.corners.contains(far));
            let is_crease = beyond.is_some_and(|far| orientation(a, b, c, polyhedron.point(far)).is_ne());
            creases[corner as usize] += u32::from(is_crease);
        }
    }
    (0..count as u32).filter(|&index| creases[index as usize] >= 3).collect()
}
