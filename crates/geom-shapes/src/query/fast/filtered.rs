use geom_convex::tolerance::PLACEMENT;
use geom_core::Real;
use geom_core::internal::is_moderate;
use geom_exact::Estimate;

/// The error of a position that went through an `f32` box's cached axes, in that precision's ε: each entry
/// is within u of the truth.
const CACHED_AXES: f64 = 2.0;

/// Runs an `f64` filter with the error of positions that are accurate in precision `P`, in a pair of this `size`.
#[inline(always)]
pub fn filtered<P: Real>(
    size: f64,
    filter: impl FnOnce(f64) -> Estimate<f64>,
    otherwise: impl FnOnce() -> bool,
) -> bool {
    let epsilons = if P::IS_SINGLE { CACHED_AXES } else { PLACEMENT };
    if is_moderate(size) {
        filter(epsilons * P::widen(P::EPSILON) * size).or_else(otherwise)
    } else {
        otherwise()
    }
}
