use core::{fmt::LowerExp, iter::Sum};
use fearless_simd::{Simd, SimdFloat, SimdFloatElement};
use nalgebra::RealField;
use num_traits::AsPrimitive;

/// The scalar of every shape: `f32` or `f64`. It is the only bound that generic code needs.
///
/// ```
/// use geom_engine::Real;
///
/// fn diagonal<T: Real>(side: T) -> T {
///     side * T::of(3.0).sqrt()
/// }
/// assert!((f64::from(diagonal(1.0_f32)) - diagonal(1.0_f64)).abs() < 1e-6);
/// ```
pub trait Real: RealField + Copy + Default + Sum + LowerExp + Sealed {
    /// Positive infinity.
    const INFINITY: Self;
    /// The gap between 1 and the next larger value.
    const EPSILON: Self;

    /// The value nearest to `value`.
    fn of(value: f64) -> Self;

    /// `value` as an `f64`, exactly: the inverse of [`of`](Self::of).
    fn widen(value: Self) -> f64;
}

/// Seals [`Real`] and holds the engine's hooks. None takes `self`, which would shadow users' methods.
pub trait Sealed: Sized {
    #[doc(hidden)]
    const LARGEST_FINITE: Self;
    #[doc(hidden)]
    const SMALLEST_NORMAL: Self;
    #[doc(hidden)]
    const IS_SINGLE: bool;
    #[doc(hidden)]
    type SimdQuad<S: Simd>: SimdFloat<S, Element = Self::SimdScalar>;
    #[doc(hidden)]
    type SimdNative<S: Simd>: SimdFloat<S, Element = Self::SimdScalar>;
    /// `Self` under another name, so that its SIMD bounds stay out of users' generic code.
    #[doc(hidden)]
    type SimdScalar: SimdFloatElement;

    #[doc(hidden)]
    fn simd_scalars(values: &[Self]) -> &[Self::SimdScalar];
    #[doc(hidden)]
    fn from_simd_scalar(value: Self::SimdScalar) -> Self;

    #[doc(hidden)]
    fn float_above(value: Self) -> Self;
}

macro_rules! impl_real {
    ($($float:ty: $quad:ident, $native:ident);*) => {$(
        impl Real for $float {
            const INFINITY: Self = <$float>::INFINITY;
            const EPSILON: Self = <$float>::EPSILON;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value.as_()
            }

            #[inline(always)]
            fn widen(value: Self) -> f64 {
                value.as_()
            }
        }

        impl Sealed for $float {
            const LARGEST_FINITE: Self = <$float>::MAX;
            const SMALLEST_NORMAL: Self = <$float>::MIN_POSITIVE;
            const IS_SINGLE: bool = size_of::<Self>() == 4;
            type SimdQuad<S: Simd> = fearless_simd::$quad<S>;
            type SimdNative<S: Simd> = S::$native;
            type SimdScalar = Self;

            #[inline(always)]
            fn simd_scalars(values: &[Self]) -> &[Self] {
                values
            }

            #[inline(always)]
            fn from_simd_scalar(value: Self) -> Self {
                value
            }

            #[inline]
            fn float_above(value: Self) -> Self {
                // `next_up`, without its branch on the sign. Adding zero turns −0 into 0.
                let bits = (value + 0.0).to_bits().cast_signed();
                let above = bits.wrapping_add(core::hint::select_unpredictable(bits < 0, -1, 1));
                if value < Self::INFINITY { Self::from_bits(above.cast_unsigned()) } else { value }
            }
        }
    )*};
}

impl_real!(f32: f32x4, f32s; f64: f64x4, f64s);
