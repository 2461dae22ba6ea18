//! The error bounds and tolerances that several modules of this crate share. One that a single file uses is
//! at the top of that file. `u` is ε / 2, the relative error of one rounding.
//!
//! The filter bounds decide only *who* answers, never what the answer is.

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

/// How far a hull's plane can be from its face, in units of the hull's `stretch`: 64ε on each axis of the
/// normal, across a hull 4 wide.
pub const PLANE_ERROR: f64 = 1024.0 * f64::EPSILON;

/// Two edges whose squared sine is below this are parallel. It is far under ε², so no true angle is lost, and
/// keeps a division by it finite.
pub const PARALLEL: f64 = 1e-40;

/// An iteration on polytopes stops when its bounds agree to this many ε × the pair's size. That is the
/// rounding of one support point and one dot product, below which a step shows no progress.
pub const CONVERGED: f64 = 4.0;

/// A curved or custom shape this close to another, relative to its own extent, touches it. The manual
/// promises 1e-9 of the pair's size. This leaves a factor of 50 for two shapes, for an extent that is a sum
/// over three axes, and for an iteration that stops a few tolerances short.
pub const CURVED_TOUCH: f64 = 2e-11;

/// What a custom shape adds to that, in ε × its size: its support points are rounded once, to its precision.
pub const CUSTOM_TOUCH: f64 = 0.5;

/// The penetration search on curved shapes stops at this accuracy, relative to the shape's extent. It is
/// the promised 1e-6 over the same factor of 50.
pub const CURVED_DEPTH: f64 = 2e-8;

/// The same for the contact that a manifold is clipped around. It is a small part of [`FACE_BIAS`].
pub const ROUGH_DEPTH: f64 = 2e-5;

/// Whatever is culled or bounded keeps this many touch tolerances away from a curved shape. A pair touches
/// within the sum of two, and its iteration can stop as much again too soon.
pub const TOUCH_PADDING: f64 = 4.0;

/// Depth that a manifold may give up to stay the same from step to step, relative to its size: a face's
/// normal or a point that is nearly as deep as the best is kept. Otherwise resting shapes would flicker.
pub const FACE_BIAS: f64 = 2e-4;

/// All the depth that a manifold may give up, relative to the smaller shape's diagonal. The manual promises it.
pub const MANIFOLD_SLACK: f64 = 1e-3;

/// A triangle whose squared sine is below this is a sliver. Any other gets its normal from a plain cross product, to 64ε.
pub const SLIVER: f64 = 1.0 / 1024.0;
