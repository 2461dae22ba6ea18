use core::marker::PhantomData;
use geom_core::Real;
use geom_core::internal::simd::{ExtractToken, Native, Simd, SimdBase, SimdFloat, SimdMask};
use geom_exact::{Estimate, Lane, Ring};

/// The widest vector of `T` in instruction set `S`, as a number that the scalar filters can run on.
pub struct Lanes<T: Real, S: Simd>(pub Native<T, S>, PhantomData<T>);

impl<T: Real, S: Simd> Clone for Lanes<T, S> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Real, S: Simd> Copy for Lanes<T, S> {}

/// One bit for each lane.
#[derive(Clone, Copy)]
pub struct Answers {
    pub hits: u64,
    pub unsure: u64,
}

impl<T: Real, S: Simd> Lanes<T, S> {
    pub const LEN: usize = Native::<T, S>::LEN;
    const ALL: u64 = (1 << Self::LEN) - 1;

    #[inline(always)]
    pub fn new(vector: Native<T, S>) -> Self {
        Self(vector, PhantomData)
    }

    #[inline(always)]
    pub fn load(simd: S, values: &[T]) -> Self {
        Self::new(Native::<T, S>::from_slice(simd, T::simd_scalars(&values[..Self::LEN])))
    }

    #[inline(always)]
    pub fn filled(simd: S, value: T) -> Self {
        Self::new(Native::<T, S>::splat(simd, T::simd_scalars(&[value])[0]))
    }

    /// What a filter proves in each lane.
    #[inline(always)]
    pub fn proven(estimate: Estimate<Self>) -> Answers {
        let hits = estimate.ceiling.0.simd_lt(-estimate.error.0);
        Answers {
            hits: hits.to_bitmask(),
            unsure: (hits | estimate.floor.0.simd_gt(estimate.error.0)).to_bitmask() ^ Self::ALL,
        }
    }

    /// The answers from a gap whose sign is exact.
    #[inline(always)]
    pub fn exact(gap: Self) -> Answers {
        Answers { hits: gap.0.simd_le(gap.constant(0.0).0).to_bitmask(), unsure: 0 }
    }
}

impl<T: Real, S: Simd> Ring for Lanes<T, S> {
    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self::new(self.0 + other.0)
    }
    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        Self::new(self.0 - other.0)
    }
    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        Self::new(self.0 * other.0)
    }
    #[inline(always)]
    fn magnitude(&self) -> Self {
        Self::new(self.0.abs())
    }
}

impl<T: Real, S: Simd> Lane for Lanes<T, S> {
    type Scalar = T;

    #[inline(always)]
    fn splat(&self, value: T) -> Self {
        Self::filled(self.0.token(), value)
    }
    #[inline(always)]
    fn larger(&self, other: &Self) -> Self {
        Self::new(self.0.max(other.0))
    }
    #[inline(always)]
    fn smaller(&self, other: &Self) -> Self {
        Self::new(self.0.min(other.0))
    }
    #[inline(always)]
    fn reciprocal(&self) -> Self {
        Self::new(self.constant(1.0).0 / self.0)
    }
    #[inline(always)]
    fn with_sign_of(&self, other: &Self) -> Self {
        Self::new(self.0.copysign(other.0))
    }
    #[inline(always)]
    fn is_all_below(&self, other: &Self) -> bool {
        self.0.simd_lt(other.0).to_bitmask() == Self::ALL
    }
}
