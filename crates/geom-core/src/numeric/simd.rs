//! Vectors. Quads are in the instruction set that every machine of the target has, so they need no dispatch.

use crate::Real;
pub use crate::on_wide_lanes;
use crate::real::Sealed;
pub use baseline::token as baseline_token;
pub use fearless_simd::{
    ExtractToken, Level, Select, Simd, SimdBase, SimdFloat, SimdMask, dispatch, f32x8, f64x4, i32x8, mask64x4,
};

#[cfg(all(target_feature = "sse2", target_feature = "fxsr"))]
mod baseline {
    pub type Baseline = fearless_simd::Sse2;

    #[inline(always)]
    pub fn token() -> Baseline {
        const { super::Level::baseline() }.as_sse2().expect("the target has SSE2")
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod baseline {
    pub type Baseline = fearless_simd::Neon;

    #[inline(always)]
    pub fn token() -> Baseline {
        const { super::Level::baseline() }.as_neon().expect("the target has NEON")
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod baseline {
    pub type Baseline = fearless_simd::WasmSimd128;

    #[inline(always)]
    pub fn token() -> Baseline {
        const { super::Level::baseline() }.as_wasm_simd128().expect("the target has SIMD")
    }
}

// fearless_simd has its fallback on exactly these targets.
#[cfg(not(any(
    all(target_feature = "sse2", target_feature = "fxsr"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
mod baseline {
    pub type Baseline = fearless_simd::Fallback;

    #[inline(always)]
    pub fn token() -> Baseline {
        Baseline::new()
    }
}

/// The widest instruction set that this machine is known to have.
#[inline]
pub fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// The instruction set with 256-bit vectors, if `level` has one.
#[inline(always)]
pub fn wide_token(level: Level) -> Option<impl Simd> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_avx2();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    Some(level).and(None::<baseline::Baseline>)
}

/// As `dispatch!`, for code whose vectors have 256 bits. No other instruction set would help it, so it is compiled only
/// twice.
#[doc(hidden)]
#[macro_export]
macro_rules! on_wide_lanes {
    ($level:expr, $simd:pat => $work:expr) => {{
        use $crate::internal::simd::{Simd, baseline_token, wide_token};
        match wide_token($level) {
            Some(token @ $simd) => Simd::vectorize(
                token,
                #[inline(always)]
                || $work,
            ),
            None => {
                let token @ $simd = baseline_token();
                Simd::vectorize(
                    token,
                    #[inline(always)]
                    || $work,
                )
            }
        }
    }};
}

pub type Quad<T> = <T as Sealed>::SimdQuad<baseline::Baseline>;

/// The widest vector of `T` in instruction set `S`.
pub type Native<T, S> = <T as Sealed>::SimdNative<S>;

#[inline(always)]
pub fn quad<T: Real>(values: &[T; 4]) -> Quad<T> {
    Quad::<T>::from_slice(baseline::token(), T::simd_scalars(values))
}

#[inline(always)]
pub fn splat<T: Real>(value: T) -> Quad<T> {
    Quad::<T>::splat(baseline::token(), T::simd_scalars(&[value])[0])
}

#[inline(always)]
pub fn lanes<T: Real>(quad: Quad<T>) -> [T; 4] {
    let values = quad.as_slice();
    [
        T::from_simd_scalar(values[0]),
        T::from_simd_scalar(values[1]),
        T::from_simd_scalar(values[2]),
        T::from_simd_scalar(values[3]),
    ]
}

/// Whether `max` and `min` give their second operand if either is NaN. Other instruction sets differ.
const NAN_GIVES_SECOND: bool = cfg!(all(target_feature = "sse2", target_feature = "fxsr"));

/// The larger value in each lane, and `b`'s if either is NaN, on every target.
#[inline(always)]
pub fn greater_lanes<T: Real>(a: Quad<T>, b: Quad<T>) -> Quad<T> {
    if NAN_GIVES_SECOND { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

/// The smaller value in each lane, and `b`'s if either is NaN, on every target.
#[inline(always)]
pub fn lesser_lanes<T: Real>(a: Quad<T>, b: Quad<T>) -> Quad<T> {
    if NAN_GIVES_SECOND { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
