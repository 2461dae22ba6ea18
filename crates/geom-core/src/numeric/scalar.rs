use crate::Real;
use nalgebra::ComplexField;

/// The larger value, in one instruction. `b` if either is NaN.
#[inline(always)]
pub fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The smaller value, in one instruction. `b` if either is NaN.
#[inline(always)]
pub fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// `x` limited to `low..=high`. NaN becomes `low`, which is how 0 / 0 is absorbed.
#[inline(always)]
pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    lesser(greater(x, low), high)
}

/// `x` if it is negative, and otherwise +0. For a result, use this and not `lesser(x, 0.0)` or a `clamp` up to zero:
/// on aarch64, LLVM 22 compiles those to `fminnm`, which keeps -0.
#[inline(always)]
pub fn at_most_zero(x: f64) -> f64 {
    // The sum is never -0.
    lesser(x + 0.0, 0.0)
}

/// The square root, with or without `std`.
#[inline(always)]
pub fn sqrt(x: f64) -> f64 {
    ComplexField::sqrt(x)
}

/// The cube root, in the same bits on every platform.
#[inline]
pub fn cbrt(x: f64) -> f64 {
    libm::cbrt(x)
}

/// The least whole number that is not below `x`, for an `x` that fits. It needs no call, as `ceil` does on x86-64.
#[inline(always)]
pub fn ceiling(x: f64) -> i64 {
    let truncated = x as i64;
    truncated + i64::from((truncated as f64) < x)
}

/// The sine and cosine. The platform's own differ in the last bit from one to another.
#[inline]
pub fn sin_cos(angle: f64) -> (f64, f64) {
    libm::sincos(angle)
}

/// The angle of the point `(x, y)`, in the same bits on every platform.
#[inline]
pub fn atan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x)
}

/// `value` rounded to `T`, stopping at the largest finite float.
#[inline(always)]
pub fn saturate<T: Real>(value: f64) -> T {
    lesser(T::LARGEST_FINITE, greater(-T::LARGEST_FINITE, T::of(value)))
}

/// The distance of a miss: finite, and at least the smallest positive float.
#[inline]
pub fn positive<T: Real>(value: f64) -> T {
    greater(saturate(value), T::SMALLEST_NORMAL * T::EPSILON)
}

/// The rounded sum and what the rounding lost (Knuth). The loss is NaN on overflow.
#[inline(always)]
pub fn two_sum<T: Real>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// `a + b` rounded up.
#[inline]
pub fn sum_up<T: Real>(a: T, b: T) -> T {
    let (sum, lost) = two_sum(a, b);
    // Just over half an ulp, so adding it rounds to a float above, without a branch.
    let step = sum.abs() * (T::EPSILON * (T::of(0.5) + T::EPSILON)) + T::SMALLEST_NORMAL * T::EPSILON;
    if lost > T::zero() { sum + step } else { sum }
}

/// `a + b` rounded down.
#[inline]
pub fn sum_down<T: Real>(a: T, b: T) -> T {
    T::zero() - sum_up(-a, -b)
}

/// `next_up`, for values whose sign a branch would guess wrong.
#[inline(always)]
pub fn float_above<T: Real>(value: T) -> T {
    T::float_above(value)
}

/// The least `T` that is not below `value`.
#[inline]
pub fn round_up<T: Real>(value: f64) -> T {
    let nearest = T::of(value);
    core::hint::select_unpredictable(T::widen(nearest) < value, T::float_above(nearest), nearest)
}

/// The greatest `T` that is not above `value`.
#[inline]
pub fn round_down<T: Real>(value: f64) -> T {
    -round_up::<T>(-value)
}

/// A power of two that brings `magnitude` close to 1. It and its inverse are normal floats.
#[inline]
pub fn normalizer(magnitude: f64) -> f64 {
    let exponent = ((magnitude.to_bits() >> 52) & 0x7ff).clamp(2, 2044);
    f64::from_bits((2046 - exponent) << 52)
}

/// Whether products of eight numbers of this size stay far from overflow and underflow.
#[inline(always)]
pub fn is_moderate(magnitude: f64) -> bool {
    // The eighth powers of these are 1e∓192, which leaves room for factors of ε and for sums.
    const SMALLEST: f64 = 1e-24;
    const LARGEST: f64 = 1e24;
    (magnitude > SMALLEST) & (magnitude < LARGEST)
}

#[cfg(test)]
mod tests {
    use super::float_above;

    #[test]
    fn the_float_above_is_the_next_up() {
        for size in
            [0.0, 5e-324, 1e-45, f64::MIN_POSITIVE, 1.0, 0.1, f32::MAX.into(), f64::MAX, f64::INFINITY]
        {
            for value in [size, -size] {
                assert_eq!(float_above(value).to_bits(), value.next_up().to_bits());
                assert_eq!(float_above(value as f32).to_bits(), (value as f32).next_up().to_bits());
            }
        }
        assert!(float_above(f32::NAN).is_nan());
    }
}
