//! What the engine's own crates share. Not part of the public API.

pub use crate::approximate::Closeness;
pub use crate::bounds::round_outward;
pub use crate::cache::memory_of;
pub use crate::check;
pub use crate::footing::{Footing, PlaneSource, StartPlane};
pub use crate::memory::{
    Crossings, DepthProof, Kept, KeptPatch, KeptPatches, LastAxis, PairMemory, PairStance, Terms, Track,
};
pub use crate::numeric::digest::{digest, digest_vector};
pub use crate::numeric::polygon::{area_vector, clip_polygon, crossing_point};
pub use crate::numeric::rotation::{Axes, Motion, composed, widen_rotation};
pub use crate::numeric::scalar::{
    at_most_zero, atan2, cbrt, ceiling, clamp, float_above, greater, is_moderate, lesser, normalizer,
    positive, round_down, round_up, saturate, sin_cos, sqrt, sum_down, sum_up, two_sum,
};
pub use crate::numeric::vector::{
    V, face_normal, is_finite, length, max_norm, moderated, nan_point, narrow, perpendicular, reject,
    saturate_point, stable_cross, sum_norm, unit, unit_from, widen,
};
pub use crate::numeric::{simd, tolerance};
#[cfg(feature = "serde")]
pub use crate::serialization::form;
pub use crate::stance::ShapeStance;
pub use approx;
