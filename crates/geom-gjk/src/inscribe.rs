//! A polyhedron inside a convex set that is known by its support points.
//!
//! It always takes the point that adds the largest pyramid to a face. That is the same choice however the set is
//! stretched, so a flat or long set is followed as well as a round one.

use crate::polyhedron::Polyhedron;
use crate::queue::FaceQueue;
use alloc::vec::Vec;
use geom_core::internal::{V, face_normal, perpendicular};

/// The triangles of a polyhedron of at most `count` support points, anticlockwise from outside. None if the set
/// is flat. A face is left as it is once the set is within `tolerance` of its plane.
pub fn inscribe(support: impl Fn(&V) -> V, count: usize, tolerance: f64) -> Vec<[V; 3]> {
    let mut polyhedron = Polyhedron::new();
    for corner in tetrahedron(&support) {
        polyhedron.add_point(corner);
    }
    if !polyhedron.start([0, 1, 2, 3]) {
        return Vec::new();
    }
    let corners = |polyhedron: &Polyhedron, index: usize| {
        polyhedron.faces[index].corners.map(|corner| *polyhedron.point(corner))
    };
    let mut queue = FaceQueue::default();
    polyhedron.created.extend(0..4);
    while polyhedron.points.len() < count {
        for index in core::mem::take(&mut polyhedron.created) {
            let face = &polyhedron.faces[index as usize];
            let apex = support(&face.normal);
            if polyhedron.height(face, &apex) > tolerance {
                let [a, b, c] = corners(&polyhedron, index as usize);
                queue.push(&polyhedron, index, -(b - a).cross(&(c - a)).dot(&(apex - a)));
            }
        }
        let Some(index) = queue.pop(&polyhedron) else { break };
        let face = polyhedron.faces[index as usize];
        let apex = support(&face.normal);
        if polyhedron.sees(&face, &apex) {
            let apex = polyhedron.add_point(apex);
            polyhedron.expand(index, apex, |_| {});
        }
    }
    let live = (0..polyhedron.faces.len()).filter(|&index| polyhedron.faces[index].is_live);
    live.map(|index| corners(&polyhedron, index)).collect()
}

/// Four support points, each far from the span of those before it.
fn tetrahedron(support: &impl Fn(&V) -> V) -> [V; 4] {
    let a = support(&V::x());
    let farthest = |axes: &[V]| {
        let along = axes.iter().flat_map(|axis| [*axis, -axis]).map(|way| (support(&way), way));
        let reach = |(point, way): &(V, V)| (point - a).dot(way);
        along.max_by(|p, q| reach(p).total_cmp(&reach(q))).map_or(a, |(point, _)| point)
    };
    let b = farthest(&[V::x(), V::y(), V::z()]);
    let across = perpendicular(&(b - a));
    let c = farthest(&[across, face_normal(&[a, b, a + across]).unwrap_or(across)]);
    let d = farthest(&[face_normal(&[a, b, c]).unwrap_or(across)]);
    [a, b, c, d]
}
