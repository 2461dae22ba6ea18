//! The point of a simplex nearest the origin.
//!
//! Weights come from Gram–Schmidt, not from Johnson's determinants: that is backward stable, so a
//! sliver costs no accuracy.

use crate::Vertex;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{V, clamp, greater, lesser, max_norm, stable_cross};

/// A weight this far below zero is rounding. The origin is then over an edge, where the face's normal is
/// far more accurate than a short vector from that edge.
const ON_EDGE: f64 = 16.0 * f64::EPSILON;
/// A triangle whose squared sine is below this, about 2ε², has a height that is only rounding.
const THIN: f64 = 1e-31;
/// The least squared side or height of a face. Its squared normal, the product of two, must not underflow.
const LEAST_SQUARE: f64 = 1e-140;
/// The inverse of [`LEAST_SQUARE`].
const GREATEST_INVERSE: f64 = 1e140;
/// The error of a determinant of three vertices, in slack × the largest coordinate squared. Moving each
/// vertex by the slack changes it by at most 3·slack·M², where M² is at most three times that square; as much
/// again covers the rounding.
const SHARE_ERROR: f64 = 18.0;

/// The point of a triangle nearest the origin.
#[derive(Debug, Clone, Copy)]
pub struct Projection {
    /// The point. Its direction is accurate even when it is very short.
    pub point: V,
    /// Its barycentric weights.
    pub weights: [f64; 3],
}

/// The nearest point of the segment from `start` along `edge`, and the fraction of the edge it is at.
#[inline(always)]
fn project_on_edge(start: &V, edge: &V) -> (V, f64) {
    let inverse = 1.0 / greater(edge.dot(edge), UNDERFLOW);
    let fraction = clamp(-start.dot(edge) * inverse, 0.0, 1.0);
    let point = start + edge * fraction;
    let is_interior = (fraction > 0.0) & (fraction < 1.0);
    (point - edge * if is_interior { point.dot(edge) * inverse } else { 0.0 }, fraction)
}

/// The point of triangle `a`, `b`, `c` nearest the origin. The triangle may be degenerate.
#[inline]
pub fn project_on_triangle(a: &V, b: &V, c: &V) -> Projection {
    let (first, second) = (b - a, c - a);
    let inverse = 1.0 / greater(first.dot(&first), UNDERFLOW);
    let (a_along, second_along) = (a.dot(&first) * inverse, second.dot(&first) * inverse);
    let (a_across, across) = (a - first * a_along, second - first * second_along);
    let across_squared = across.dot(&across);
    let t = -a_across.dot(&across) / across_squared;
    let s = -(a_along + t * second_along);
    // A thin triangle is its edges.
    let is_thin =
        !(across_squared > THIN * second.dot(&second) + LEAST_SQUARE) | (inverse > GREATEST_INVERSE);
    if (s >= -ON_EDGE) & (t >= -ON_EDGE) & (s + t <= 1.0 + ON_EDGE) & !is_thin {
        let s = clamp(s, 0.0, 1.0);
        let t = clamp(t, 0.0, 1.0 - s);
        let normal = first.cross(&(across - first * (across.dot(&first) * inverse)));
        return Projection {
            point: normal * (a.dot(&normal) / normal.dot(&normal)),
            weights: [1.0 - s - t, s, t],
        };
    }
    let mut best = Projection { point: V::repeat(f64::INFINITY), weights: [1.0, 0.0, 0.0] };
    let mut consider = |point: V, weights| {
        if point.dot(&point) < best.point.dot(&best.point) {
            best = Projection { point, weights };
        }
    };
    if (t < 0.0) | is_thin {
        let (point, along) = project_on_edge(a, &first);
        consider(point, [1.0 - along, along, 0.0]);
    }
    if (s < 0.0) | is_thin {
        let (point, along) = project_on_edge(a, &second);
        consider(point, [1.0 - along, 0.0, along]);
    }
    if (s + t > 1.0) | is_thin {
        let (point, along) = project_on_edge(b, &(c - b));
        consider(point, [0.0, 1.0 - along, along]);
    }
    best
}

/// Up to three vertices around the nearest point so far, or four around the origin.
#[derive(Debug, Clone)]
pub(crate) struct Simplex {
    vertices: [Vertex; 4],
    weights: [f64; 3],
    len: usize,
    pub nearest: V,
}

impl Simplex {
    #[inline]
    pub fn new(vertex: Vertex) -> Self {
        Self { vertices: [vertex; 4], weights: [1.0, 0.0, 0.0], len: 1, nearest: vertex.point }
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
        let [a, b, c, d] = &self.vertices;
        if !self.encloses_origin() {
            return (0..self.len).map(|i| self.vertices[i].on_a * self.weights[i]).sum();
        }
        // Slide the face `abc` along the edge to `d` until it holds the origin.
        let normal = stable_cross(&(b.point - a.point), &(c.point - a.point));
        let edge = d.point - a.point;
        let along = -a.point.dot(&normal) / edge.dot(&normal);
        let [first, second, third] = [a, b, c].map(|vertex| vertex.point + edge * along);
        let [on_first, on_second, on_third] = project_on_triangle(&first, &second, &third).weights;
        a.on_a * (on_first - along) + b.on_a * on_second + c.on_a * on_third + d.on_a * along
    }

    /// Adds a vertex that is within `slack` of the true set, and drops those no longer needed.
    #[inline]
    pub fn add(&mut self, new: Vertex, slack: f64) {
        let [b, c, ..] = self.vertices;
        match self.len {
            1 => {
                let (point, along) = project_on_edge(&new.point, &(b.point - new.point));
                self.keep([new, b, c], Projection { point, weights: [1.0 - along, along, 0.0] });
            }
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
