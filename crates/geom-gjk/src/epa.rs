//! Penetration depth by the expanding polytope algorithm (van den Bergen).
//!
//! It departs from the usual one in three ways. The polytope is kept convex by exact tests, so it never
//! has to give up on a degenerate face. The answer is the best *support* value seen, so moving by it
//! always separates. And on a nearly round difference, where the steps can run out, `polish` helps.

use crate::polish::{WayOut, polish};
use crate::polyhedron::{Face, Polyhedron};
use crate::queue::FaceQueue;
use crate::triangle::project_on_triangle;
use crate::{Difference, Vertex};
use geom_core::internal::{V, face_normal, lesser, perpendicular};
use smallvec::SmallVec;

/// Nearly every search needs far fewer. One that goes on keeps its faces in a queue.
const FEW_VERTICES: usize = 400;
/// Enough to go round a ring of equally short ways out, as coaxial cones have. A ball of them would need millions.
const MAX_VERTICES: usize = 6400;
/// Twice the vertices narrow the bounds by 4 on a ring, and by 2 on a ball. Below this, the search gives up early.
const LEAST_PROGRESS: f64 = 2.5;
/// A long search of a curved difference makes do with this many tolerances, which the promised bound has room for.
const LONG_TOLERANCES: f64 = 4.0;

/// The point of `A` behind each vertex.
type Sources = SmallVec<[V; 64]>;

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

/// A search that is under way.
struct Growth<'a> {
    polyhedron: &'a mut Polyhedron,
    sources: &'a mut Sources,
    tolerance: f64,
    enough: f64,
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
        let mut sources = Sources::new();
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
        let mut growth = Growth { polyhedron: &mut polyhedron, sources: &mut sources, tolerance, enough };
        while growth.sources.len() < FEW_VERTICES {
            let index = nearest_face(growth.polyhedron);
            if !found.step(difference, &mut growth, index) {
                return found;
            }
        }
        found.go_on(difference, growth);
        found
    }

    /// Pushes out the nearest face, unless the search is over.
    #[inline(always)]
    fn step<D: Difference + ?Sized>(&mut self, difference: &D, growth: &mut Growth, index: u32) -> bool {
        let Growth { polyhedron, sources, tolerance, enough } = growth;
        let face = polyhedron.faces[index as usize];
        self.lower_bound = face.offset;
        if face.offset > *enough {
            return false;
        }
        let vertex = self.probe(difference, &face.normal);
        if self.depth - face.offset <= *tolerance || !polyhedron.sees(&face, &vertex.point) {
            self.witness = self.witness_on(polyhedron, &face, sources, *tolerance);
            return false;
        }
        sources.push(vertex.on_a);
        let apex = polyhedron.add_point(vertex.point);
        polyhedron.expand(index, apex, |_| {});
        true
    }

    /// The rest of a long search. That of a polytope always runs to its end.
    #[cold]
    fn go_on<D: Difference + ?Sized>(&mut self, difference: &D, mut growth: Growth) {
        let is_curved = !difference.is_polytope();
        if is_curved {
            growth.tolerance *= LONG_TOLERANCES;
        }
        let mut queue = FaceQueue::default();
        growth.polyhedron.created = (0..growth.polyhedron.faces.len() as u32).collect();
        let mut checkpoint = 2 * FEW_VERTICES;
        let mut earlier_gap = self.depth - self.lower_bound;
        loop {
            if is_curved && growth.sources.len() == checkpoint {
                let gap = self.depth - self.lower_bound;
                if checkpoint >= MAX_VERTICES || gap * LEAST_PROGRESS > earlier_gap {
                    break;
                }
                checkpoint *= 2;
                earlier_gap = gap;
            }
            for &index in &growth.polyhedron.created {
                queue.push(growth.polyhedron, index, growth.polyhedron.faces[index as usize].offset);
            }
            if !queue.pop(growth.polyhedron).is_some_and(|index| self.step(difference, &mut growth, index)) {
                return;
            }
        }
        let best = WayOut { normal: self.normal, depth: self.depth };
        let undecided =
            growth.polyhedron.faces.iter().filter(|face| face.offset < best.depth - growth.tolerance);
        WayOut { normal: self.normal, depth: self.depth } =
            polish(difference, best, undecided.map(|face| face.normal));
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
fn nearest_face(polyhedron: &Polyhedron) -> u32 {
    let mut nearest = 0;
    let mut least = f64::INFINITY;
    for (index, face) in polyhedron.faces.iter().enumerate() {
        nearest = core::hint::select_unpredictable(face.offset < least, index, nearest);
        least = lesser(face.offset, least);
    }
    nearest as u32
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
