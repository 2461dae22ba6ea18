//! The tolerances and numeric guards that several crates share. Those of convex pairs are in `geom-convex`,
//! and one that a single file uses is at the top of that file.

use crate::Real;
use core::ops::Range;

/// How far a measurement of exact shapes may be from the truth, in ε × the pair's size. The manual promises it.
pub const MEASUREMENT: f64 = 256.0;

/// A motion is along a surface if it dips in by no more than this many ε of the user's precision. A motion
/// that was projected onto a reported normal, and rounded, stays well within it.
pub const SLIDING: f64 = 8.0;

/// A product below this may have lost bits to underflow, though less than this much. It is far enough above
/// the smallest normal float, 2e-308, that its inverse times a moderate number is still finite.
pub const UNDERFLOW: f64 = 1e-280;

/// Squared lengths that lost nothing to underflow or overflow, with room for two more moderate factors.
pub const SAFE_SQUARES: Range<f64> = 1e-200..1e200;

/// The smallest positive `f64`: the least that a miss is away, since zero means a hit.
pub const LEAST_MISS: f64 = 5e-324;

/// [`MEASUREMENT`] as a fraction, in precision `T`.
#[inline(always)]
pub fn relative_error<T: Real>() -> f64 {
    MEASUREMENT * T::widen(T::EPSILON)
}

/// The factor on a limit for culling that leaves room for a measurement in `T` which is just over the limit
/// and rounds down to it.
#[inline(always)]
pub fn loosening<T: Real>() -> f64 {
    1.0 + relative_error::<T>()
}

/// `limit` times [`loosening`].
#[inline]
pub fn loosened<T: Real>(limit: T) -> T {
    limit * T::of(loosening::<T>())
}

/// What `contains_point_approx` allows for numbers as large as `magnitude`.
pub fn rounding<T: Real>(magnitude: f64) -> T {
    // Below the normal range, the spacing of floats stops shrinking.
    T::of(relative_error::<T>() * magnitude.max(T::widen(T::SMALLEST_NORMAL)))
}
