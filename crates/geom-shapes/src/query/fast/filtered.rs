use geom_convex::filter::position_error;
use geom_core::Real;
use geom_core::internal::is_moderate;
use geom_exact::Estimate;

/// Runs an `f64` filter with the error of positions that are accurate in precision `P`, in a pair of this `size`.
#[inline(always)]
pub fn filtered<P: Real>(
    size: f64,
    filter: impl FnOnce(f64) -> Estimate<f64>,
    otherwise: impl FnOnce() -> bool,
) -> bool {
    if is_moderate(size) { filter(position_error::<P>(size)).or_else(otherwise) } else { otherwise() }
}
