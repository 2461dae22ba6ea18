//! Random sets, and slow answers about them that share no code with the solvers.

use fastrand::Rng;
use geom_gjk::Vertex;
use nalgebra::Vector3;

pub type V = Vector3<f64>;

/// The error of a support point, for sets within a few units of the origin.
pub const SLACK: f64 = 64.0 * f64::EPSILON;
/// What the engine promises for polytopes, 256 ε of their size, for sets that span about 4.
pub const BOUND: f64 = 1024.0 * f64::EPSILON;

/// A point of the cube from -1 to 1.
pub fn vector(rng: &mut Rng) -> V {
    V::from_fn(|_, _| 2.0 * rng.f64() - 1.0)
}

/// A point with whole coordinates up to `limit`. Small ones make ties, and products of them are exact.
pub fn lattice_point(rng: &mut Rng, limit: i8) -> V {
    V::from_fn(|_, _| f64::from(rng.i8(-limit..=limit)))
}

/// Every choice of three points.
pub fn triples(points: &[V]) -> impl Iterator<Item = [V; 3]> {
    let below = move |i: usize| (0..i).flat_map(move |j| (0..j).map(move |k| [i, j, k]));
    (0..points.len()).flat_map(below).map(|triple| triple.map(|i| points[i]))
}

/// The greatest dot product of `direction` with one of the points.
pub fn reach(points: &[V], direction: &V) -> f64 {
    points.iter().map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, f64::max)
}

pub fn distance_to_segment(a: &V, b: &V) -> f64 {
    let edge = b - a;
    let is_over_inside = a.dot(&edge) < 0.0 && b.dot(&edge) > 0.0;
    if is_over_inside { a.cross(&edge).norm() / edge.norm() } else { a.norm().min(b.norm()) }
}

pub fn distance_to_triangle([a, b, c]: [V; 3]) -> f64 {
    let normal = (b - a).cross(&(c - a));
    let edges = [[a, b], [b, c], [c, a]];
    if edges.iter().all(|[from, to]| from.cross(to).dot(&normal) > 0.0) {
        normal.dot(&a).abs() / normal.norm()
    } else {
        edges.iter().map(|[from, to]| distance_to_segment(from, to)).fold(f64::INFINITY, f64::min)
    }
}

/// The distance from the origin to the surface of the points' hull: negative inside.
pub fn signed_distance_to_hull(points: &[V]) -> f64 {
    let normals = triples(points).filter_map(|[a, b, c]| (b - a).cross(&(c - a)).try_normalize(0.0));
    let depth = normals.map(|normal| reach(points, &normal).min(reach(points, &-normal))).reduce(f64::min);
    // A flat hull seems to hold all of its plane, by a rounding error.
    if let Some(depth) = depth.filter(|&depth| depth > SLACK) {
        return -depth;
    }
    let to_edges = points.iter().flat_map(|a| points.iter().map(move |b| distance_to_segment(a, b)));
    triples(points).map(distance_to_triangle).chain(to_edges).fold(f64::INFINITY, f64::min)
}

/// Whether `point` is in the hull of `points`, up to rounding.
pub fn is_in_hull(point: &V, points: &[V]) -> bool {
    signed_distance_to_hull(&points.iter().map(|corner| corner - point).collect::<Vec<_>>()) <= BOUND
}

/// Two polytopes, each the hull of a few points.
#[derive(Debug)]
pub struct Clouds {
    pub a: Vec<V>,
    pub b: Vec<V>,
}

impl Clouds {
    /// In general position, and overlapping about as often as not.
    pub fn general(rng: &mut Rng) -> Self {
        let [a, b] = [(); 2].map(|()| (0..rng.usize(3..=5)).map(|_| vector(rng)).collect());
        Self { a, b }
    }

    /// On a lattice: often flat, parallel or exactly touching.
    pub fn lattice(rng: &mut Rng) -> Self {
        let [a, b] = [(); 2].map(|()| (0..rng.usize(1..=5)).map(|_| lattice_point(rng, 1)).collect());
        Self { a, b }
    }

    /// The points of `a - b`.
    pub fn differences(&self) -> Vec<V> {
        self.a.iter().flat_map(|a| self.b.iter().map(move |b| a - b)).collect()
    }

    pub fn support(&self, direction: &V) -> Vertex {
        let farthest = |points: &[V], direction: V| {
            *points.iter().max_by(|p, q| p.dot(&direction).total_cmp(&q.dot(&direction))).unwrap()
        };
        let on_a = farthest(&self.a, *direction);
        Vertex { point: on_a - farthest(&self.b, -direction), on_a }
    }
}

/// The difference of a ball of radius `radii[0]` at the origin and one of radius `radii[1]` at `offset`.
pub fn balls(radii: [f64; 2], offset: V) -> impl Fn(&V) -> Vertex {
    move |direction| {
        let unit = direction.normalize();
        Vertex { point: unit * (radii[0] + radii[1]) - offset, on_a: unit * radii[0] }
    }
}
