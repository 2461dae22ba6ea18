//! The point of a simplex nearest the origin.

use crate::Vertex;
use crate::precise::nearest_precisely;
use crate::triangle::{Projection, project_on_segment, project_on_triangle};
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{V, clamp, greater, lesser, max_norm, stable_cross, sum_norm};
use smallvec::SmallVec;

/// The error of a determinant of three vertices, in slack × the largest coordinate squared. Moving each
/// vertex by the slack changes it by at most 3·slack·M², where M² is at most three times that square; as much
/// again covers the rounding.
const SHARE_ERROR: f64 = 18.0;

/// Up to three vertices around the nearest point so far, or four around the origin.
#[derive(Debug, Clone)]
pub(crate) struct Simplex {
    vertices: [Vertex; 4],
    /// Never negative. Those of four vertices are worked out only when they are needed.
    weights: [f64; 4],
    len: usize,
    pub nearest: V,
}

impl Simplex {
    #[inline]
    pub fn new(vertex: Vertex) -> Self {
        Self { vertices: [vertex; 4], weights: [1.0, 0.0, 0.0, 0.0], len: 1, nearest: vertex.point }
    }

    /// Of three vertices that are moved by an `offset`.
    #[inline]
    pub fn of_triangle([a, b, c]: [Vertex; 3], offset: &V) -> Self {
        let mut simplex = Self { vertices: [a, b, c, c], len: 3, ..Self::new(a) };
        simplex.shift(offset, false);
        simplex
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.len]
    }

    /// Whether the origin is certainly inside.
    #[inline]
    pub fn encloses_origin(&self) -> bool {
        self.len == 4
    }

    /// The point of `A` behind the nearest point.
    #[inline]
    pub fn witness(&self) -> V {
        (0..self.len).map(|i| self.vertices[i].on_a * self.weights[i]).sum()
    }

    /// Whether the nearest point is within `tolerance` of the convex combination that the weights say.
    #[inline]
    pub fn is_combination(&self, tolerance: f64) -> bool {
        let combination: V = (0..self.len).map(|i| self.vertices[i].point * self.weights[i]).sum();
        sum_norm(&(combination - self.nearest)) <= tolerance
    }

    /// Proposes weights for four vertices, by sliding the face `abc` along the edge to `d` until it holds the origin.
    pub fn weigh_enclosure(&mut self) {
        let [a, b, c, d] = self.vertices.map(|vertex| vertex.point);
        let normal = stable_cross(&(b - a), &(c - a));
        let along = -a.dot(&normal) / (d - a).dot(&normal);
        let shift = (d - a) * along;
        let [on_a, on_b, on_c] = project_on_triangle(&(a + shift), &(b + shift), &(c + shift)).weights;
        let along = clamp(along, 0.0, on_a);
        self.weights = [on_a - along, on_b, on_c, along];
    }

    /// Finds the nearest point again, with `new` if there is one, in arithmetic that no sliver upsets. False if
    /// the vertices are affinely dependent, and then nothing changes.
    pub fn solve_precisely(&mut self, new: Option<Vertex>) -> bool {
        let vertices: SmallVec<[Vertex; 4]> = self.vertices().iter().copied().chain(new).collect();
        let Some(found) = nearest_precisely(&vertices) else { return false };
        self.len = 0;
        for (vertex, weight) in vertices.into_iter().zip(found.weights).filter(|(_, weight)| *weight > 0.0) {
            self.vertices[self.len] = vertex;
            self.weights[self.len] = weight;
            self.len += 1;
        }
        self.nearest = found.point;
        true
    }

    /// The same for the vertices as they are, less those that only rounding kept.
    pub fn mend(&mut self) {
        while !self.solve_precisely(None) && self.len > 1 {
            self.len -= 1;
        }
    }

    /// Moves up to three vertices. The nearest point is found again, unless the next [`add`](Self::add) will do that.
    #[inline]
    pub fn shift(&mut self, offset: &V, is_about_to_grow: bool) {
        self.vertices.iter_mut().for_each(|vertex| vertex.point += offset);
        let [a, b, c, _] = self.vertices;
        match self.len {
            1 | 2 if is_about_to_grow => {}
            1 => self.nearest = a.point,
            2 => self.keep([a, b, c], project_on_segment(&a.point, &b.point)),
            _ => self.keep([a, b, c], project_on_triangle(&a.point, &b.point, &c.point)),
        }
    }

    /// Adds a vertex that is within `slack` of the true set, and drops those no longer needed.
    #[inline]
    pub fn add(&mut self, new: Vertex, slack: f64) {
        let [b, c, ..] = self.vertices;
        match self.len {
            1 => self.keep([new, b, c], project_on_segment(&new.point, &b.point)),
            2 => self.keep([new, b, c], project_on_triangle(&new.point, &b.point, &c.point)),
            _ => self.add_fourth(new, slack),
        }
    }

    #[inline(always)]
    fn keep(&mut self, vertices: [Vertex; 3], projection: Projection) {
        self.len = 0;
        for (vertex, weight) in vertices.into_iter().zip(projection.weights) {
            self.vertices[self.len] = vertex;
            self.weights[self.len] = weight;
            self.len += usize::from(weight > 0.0);
        }
        self.len = self.len.max(1);
        self.nearest = projection.point;
    }

    fn add_fourth(&mut self, new: Vertex, slack: f64) {
        let [b, c, d, _] = self.vertices;
        let edges = [b.point - new.point, c.point - new.point, d.point - new.point];
        let normals = [edges[1].cross(&edges[2]), edges[2].cross(&edges[0]), edges[0].cross(&edges[1])];
        let volume = edges[0].dot(&normals[0]);
        let inward = new.point * -1.0_f64.copysign(volume);
        let shares = [inward.dot(&normals[0]), inward.dot(&normals[1]), inward.dot(&normals[2])];
        let own_share = volume.abs() - (shares[0] + shares[1] + shares[2]);

        let largest = greater(
            greater(max_norm(&new.point), max_norm(&b.point)),
            greater(max_norm(&c.point), max_norm(&d.point)),
        );
        let error = SHARE_ERROR * slack * (largest + slack) * (largest + slack) + UNDERFLOW;
        let least_share = lesser(lesser(shares[0], shares[1]), shares[2]);
        if lesser(least_share, own_share) > error {
            self.vertices[3] = new;
            self.len = 4;
            self.nearest = V::zeros();
            return;
        }
        // If the origin is just inside the old face, every new face is farther, and the old one stays.
        // The bound is (d + slack)² for the distance d, which is at most twice the largest coordinate.
        let mut best = self.nearest.dot(&self.nearest) + slack * (slack + 4.0 * max_norm(&self.nearest));
        for (share, [first, second]) in shares.into_iter().zip([[c, d], [d, b], [b, c]]) {
            if share <= error || least_share > error || volume.abs() <= error {
                let projection = project_on_triangle(&new.point, &first.point, &second.point);
                let squared = projection.point.dot(&projection.point);
                if squared < best {
                    best = squared;
                    self.keep([new, first, second], projection);
                }
            }
        }
    }
}
