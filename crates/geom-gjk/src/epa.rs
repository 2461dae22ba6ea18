//! Penetration depth by the expanding polytope algorithm (van den Bergen).
//!
//! It departs from the usual one in three ways. The polytope is kept convex by exact tests, so it never
//! has to give up on a degenerate face. The answer is the best *support* value seen, so moving by it
//! always separates. And if the steps run out, as on a nearly round difference, `polish` takes over.

use crate::polish::polish;
use crate::polyhedron::{Face, Polyhedron};
use crate::triangle::project_on_triangle;
use crate::{Difference, Vertex};
use geom_core::internal::{V, face_normal, lesser, perpendicular};
use smallvec::SmallVec;

/// Polytopes need far fewer. A round difference would need thousands, and `polish` is faster there.
const MAX_VERTICES: usize = 400;

pub(crate) struct Epa {
    /// The least support value seen.
    pub depth: f64,
    /// The direction of that value.
    pub normal: V,
    /// The origin is at least this deep.
    pub lower_bound: f64,
    /// The point of `A`, if the polytope gave it.
    pub witness: Option<V>,
}

impl Epa {
    /// Grows `seed`, a simplex at or around the origin, until the depth is known to `tolerance` or to
    /// be more than `enough`.
    pub fn search<D: Difference + ?Sized>(
        difference: &D,
        seed: &[Vertex],
        tolerance: f64,
        enough: f64,
    ) -> Self {
        let mut found = Self { depth: f64::INFINITY, normal: V::x(), lower_bound: 0.0, witness: None };
        let mut polyhedron = Polyhedron::new();
        let mut sources = SmallVec::<[V; 64]>::new();
        for vertex in seed {
            polyhedron.add_point(vertex.point);
            sources.push(vertex.on_a);
        }
        while sources.len() < 4 {
            let normal = normal_to(&polyhedron.points);
            let vertex = found.probe(difference, &normal);
            // The difference ends here, so the origin is on its boundary.
            if !((vertex.point - seed[0].point).dot(&normal) > tolerance) {
                return found;
            }
            polyhedron.add_point(vertex.point);
            sources.push(vertex.on_a);
        }
        if !polyhedron.start([0, 1, 2, 3]) {
            // Only a seed with repeated or collinear vertices leads here.
            return if seed.len() > 1 {
                Self::search(difference, &seed[..seed.len() - 1], tolerance, enough)
            } else {
                found
            };
        }
        loop {
            let (index, face) = nearest_face(&polyhedron);
            found.lower_bound = face.offset;
            if face.offset > enough {
                return found;
            }
            let vertex = found.probe(difference, &face.normal);
            if found.depth - face.offset <= tolerance || !polyhedron.sees(&face, &vertex.point) {
                found.witness = found.witness_on(&polyhedron, &face, &sources, tolerance);
                return found;
            }
            if sources.len() == MAX_VERTICES {
                (found.normal, found.depth) = polish(difference, found.normal, found.depth);
                return found;
            }
            sources.push(vertex.on_a);
            let apex = polyhedron.add_point(vertex.point);
            polyhedron.expand(index, apex, |_| {});
        }
    }

    #[inline(always)]
    fn probe<D: Difference + ?Sized>(&mut self, difference: &D, normal: &V) -> Vertex {
        let vertex = difference.support(normal);
        let depth = vertex.point.dot(normal);
        if depth < self.depth {
            (self.depth, self.normal) = (depth, *normal);
        }
        vertex
    }

    /// The witness, if `face` or a neighbour holds the exit point. A facet may be cut into several faces.
    fn witness_on(&self, polyhedron: &Polyhedron, face: &Face, sources: &[V], tolerance: f64) -> Option<V> {
        let exit = self.normal * self.depth;
        let neighbours = face.neighbours.iter().map(|&index| &polyhedron.faces[index as usize]);
        [face].into_iter().chain(neighbours).find_map(|face| {
            let corners @ [a, b, c] = &face.corners.map(|corner| polyhedron.point(corner) - exit);
            let projection = project_on_triangle(a, b, c);
            // The exit point and the face are each within one tolerance of the boundary.
            let allowed = 2.0 * tolerance;
            let is_on_face = projection.combination(corners).norm_squared() <= allowed * allowed;
            is_on_face
                .then(|| (0..3).map(|i| sources[face.corners[i] as usize] * projection.weights[i]).sum())
        })
    }
}

#[inline(always)]
fn nearest_face(polyhedron: &Polyhedron) -> (u32, Face) {
    let mut nearest = 0;
    let mut least = f64::INFINITY;
    for (index, face) in polyhedron.faces.iter().enumerate() {
        nearest = core::hint::select_unpredictable(face.offset < least, index, nearest);
        least = lesser(face.offset, least);
    }
    (nearest as u32, polyhedron.faces[nearest])
}

/// A unit vector at a right angle to a point, segment or triangle, on the origin's side of it.
fn normal_to(points: &[V]) -> V {
    let normal = match points {
        [a, b] => perpendicular(&(b - a)),
        [a, b, c] => face_normal(&[*a, *b, *c]).unwrap_or_else(|| perpendicular(&(b - a))),
        _ => V::x(),
    };
    if normal.dot(&points[0]) > 0.0 { -normal } else { normal }
}
