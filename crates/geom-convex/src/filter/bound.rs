use crate::tolerance::PLACEMENT;
use geom_core::Real;

/// The error of a position that went through an `f32` box's cached axes, in that precision's ε: each entry
/// is within u of the truth.
const CACHED_AXES: f64 = 2.0;

/// The error of positions that are accurate in precision `P`, in a pair of this `size`.
#[inline(always)]
pub fn position_error<P: Real>(size: f64) -> f64 {
    let epsilons = if P::IS_SINGLE { CACHED_AXES } else { PLACEMENT };
    epsilons * P::widen(P::EPSILON) * size
}
