//! Every error bound and tolerance of the engine. `u` is ε / 2, the relative error of one rounding.
//!
//! The filter bounds decide only *who* answers, never what the answer is.

use crate::Real;

/// Filter bound for box pairs, in ε × S, where S = |centre offset|₁ + the sum of all half extents.
///
/// An entry of a cached rotation is within 8u, so a column is within 14u, an entry of the relative
/// rotation within 2·14u + 3u = 31u, and a coordinate of the offset within 12u·S. The worst gap, on an
/// edge axis, has two such products (24u + 31√2u + 2u) and five more roundings: 75u = 38ε.
pub const BOX_FILTER: f64 = 48.0;

/// Filter bound for gaps of degree one, in ε × S: a point or ball against a box, or anything against a
/// flat. The worst is a box against a flat: 14u for an axis, 4u for the unit normal, 8u of sums.
pub const LINEAR_FILTER: f64 = 16.0;

/// Filter bound for two balls, in ε × (d² + r²): d² takes five roundings and r² three.
pub const BALL_FILTER: f64 = 4.0;

/// The error of a position in a ray's closed forms, in ε × the pair's size. A turned box is the worst case,
/// with 12u for the origin, as much for the direction, and 4u for a slab's parameter.
pub const RAY_FILTER: f64 = 32.0;

/// How far a shape placed in a pair's frame, or a gap measured there, can be from the truth, in
/// ε × the pair's size, for each rotation applied. Placing costs 20u a rotation, a ray cut to a segment
/// triples the size, and the longest certificate takes 20u: 120u = 60ε.
pub const PLACEMENT: f64 = 128.0;

/// Filter bound for a 3 × 3 determinant of rounded differences, in ε × the product of the rows'
/// 1-norms: three subtractions, two products and three sums make 8u.
pub const DETERMINANT_FILTER: f64 = 8.0;

/// An iteration on polytopes stops when its bounds agree to this many ε × the pair's size.
pub const CONVERGED: f64 = 4.0;

/// A curved or custom shape this close to another, relative to its own size, touches it.
pub const CURVED_TOUCH: f64 = 2e-11;

/// The same for a custom shape in `f32`, whose support points are rounded: in ε × its size.
pub const CUSTOM_TOUCH: f64 = 0.5;

/// The penetration search on curved shapes stops at this accuracy, relative to the smaller shape.
pub const CURVED_DEPTH: f64 = 2e-8;

/// The largest cosine between two axes that count as orthogonal, in ε.
pub const ORTHOGONAL: f64 = 256.0;

/// A limit for culling, with room for a measurement that is just over it and rounds down to it.
#[inline]
pub fn loosened<T: Real>(limit: T) -> T {
    limit * (T::one() + T::of(256.0) * T::EPSILON)
}

/// What `contains_point_approx` allows for numbers as large as `scale`.
pub fn rounding<T: Real>(scale: f64) -> T {
    // Below the normal range, the spacing of floats stops shrinking.
    T::of(256.0 * T::widen(T::EPSILON) * scale.max(T::widen(T::SMALLEST_NORMAL)))
}
