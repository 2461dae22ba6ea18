//! What the engine is tested against: a slow rational oracle, and labelled pairs of shapes.

mod least_squares;
mod polyhedron;
mod soup;
pub mod vectors;

pub use polyhedron::Polyhedron;
pub use soup::Soup;

use dashu_ratio::RBig;
use geom_engine::prelude::*;

/// The true relation of two shapes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Truth {
    /// Whether they share a point.
    pub meets: bool,
    /// Their distance, if its square fits in an `f64`.
    pub distance: f64,
}

/// The truth about two exact shapes, by brute force over their pieces. Meshes count as surfaces.
///
/// # Panics
/// If a shape is curved or custom.
pub fn truth<T: Real>(a: &impl AsShapeRef<T>, b: &impl AsShapeRef<T>) -> Truth {
    let (ours, theirs) = (Polyhedron::pieces(a.as_shape_ref()), Polyhedron::pieces(b.as_shape_ref()));
    let all = ours.iter().flat_map(|a| theirs.iter().map(move |b| between(a, b)));
    all.fold(Truth { meets: false, distance: f64::INFINITY }, |all, one| Truth {
        meets: all.meets || one.meets,
        distance: all.distance.min(one.distance),
    })
}

/// The truth about two polyhedra.
pub fn between(a: &Polyhedron, b: &Polyhedron) -> Truth {
    let points = a.points.iter().flat_map(|p| b.points.iter().map(move |q| [0, 1, 2].map(|i| &p[i] - &q[i])));
    let rays = a.rays.iter().cloned().chain(b.rays.iter().map(|ray| ray.clone().map(|x| -x)));
    let (square, radius) = (least_squares::squared_distance(points, rays), &a.radius + &b.radius);
    let excess = &square - &radius * &radius;
    let meets = excess <= RBig::ZERO;
    let float = |x: &RBig| x.to_f64().value();
    Truth {
        meets,
        distance: if meets { 0.0 } else { float(&excess) / (float(&square).sqrt() + float(&radius)) },
    }
}
