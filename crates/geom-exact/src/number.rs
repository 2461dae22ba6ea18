use core::cmp::Ordering;
use geom_core::Real;
use geom_core::internal::{greater, lesser};

/// The operations that a predicate's polynomial may use.
#[allow(missing_docs, reason = "plain arithmetic")]
pub trait Ring: Clone {
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn magnitude(&self) -> Self;
}

/// One float, or a SIMD vector of them: what a filter runs on.
pub trait Lane: Ring + Copy {
    /// The float in each lane.
    type Scalar: Real;

    /// `value` in every lane. `self` only lends its instruction set.
    fn splat(&self, value: Self::Scalar) -> Self;
    /// The larger value; either if one is NaN.
    fn larger(&self, other: &Self) -> Self;
    /// The smaller value; either if one is NaN.
    fn smaller(&self, other: &Self) -> Self;

    /// One over the value.
    fn reciprocal(&self) -> Self;
    /// The value's magnitude with the sign of `other`.
    fn with_sign_of(&self, other: &Self) -> Self;

    /// Whether every lane is less than that of `other`.
    fn is_all_below(&self, other: &Self) -> bool;

    /// A literal in every lane.
    #[inline(always)]
    fn constant(&self, value: f64) -> Self {
        self.splat(Self::Scalar::of(value))
    }

    /// `epsilons` × ε × `self`, plus enough to cover underflow.
    #[inline(always)]
    fn tight_error_bound(&self, epsilons: f64) -> Self {
        self.times(&self.splat(Self::Scalar::of(epsilons) * Self::Scalar::EPSILON))
            .plus(&self.splat(smallest_normal()))
    }

    /// The same, but infinite if a few times `self` is, so that a filter whose terms could overflow is unsure.
    #[inline(always)]
    fn error_bound(&self, epsilons: f64) -> Self {
        // A power of two, so it changes nothing unless the product overflows.
        const HEADROOM: f64 = 8.0;
        self.times(&self.constant(HEADROOM)).tight_error_bound(epsilons / HEADROOM)
    }
}

#[inline(always)]
fn smallest_normal<T: Real>() -> T {
    T::SMALLEST_NORMAL
}

impl<T: Real> Ring for T {
    #[inline(always)]
    fn plus(&self, other: &T) -> T {
        *self + *other
    }
    #[inline(always)]
    fn minus(&self, other: &T) -> T {
        *self - *other
    }
    #[inline(always)]
    fn times(&self, other: &T) -> T {
        *self * *other
    }
    #[inline(always)]
    fn magnitude(&self) -> T {
        (*self).abs()
    }
}

impl<T: Real> Lane for T {
    type Scalar = T;

    #[inline(always)]
    fn splat(&self, value: T) -> T {
        value
    }
    #[inline(always)]
    fn reciprocal(&self) -> T {
        T::one() / *self
    }
    #[inline(always)]
    fn with_sign_of(&self, other: &T) -> T {
        self.copysign(*other)
    }
    #[inline(always)]
    fn is_all_below(&self, other: &T) -> bool {
        self < other
    }
    #[inline(always)]
    fn larger(&self, other: &T) -> T {
        greater(*self, *other)
    }
    #[inline(always)]
    fn smaller(&self, other: &T) -> T {
        lesser(*self, *other)
    }
}

/// A number that never reports a wrong sign.
pub trait Number: Ring {
    /// Whether [`sign`](Self::sign) always answers.
    const IS_EXACT: bool;

    /// A finite float, exactly.
    fn exactly(value: f64) -> Self;
    /// The negation.
    fn negated(&self) -> Self;
    /// The sign of the true value, if it is certain.
    fn sign(&self) -> Option<Ordering>;
    /// The likely sign, for choices that affect only progress.
    fn guess(&self) -> Ordering;
    /// The likely value, taken as exact, for the same kind of choice.
    fn likely(&self) -> Self;
    /// A number that stands for the greater of the two true values.
    fn greatest(&self, other: &Self) -> Self;
    /// `self / divisor` to a few ulps, if both are known that well. Infinite on overflow.
    fn ratio(&self, divisor: &Self) -> Option<f64>;
    /// `self / divisor` to a few ulps of 1, for a ratio that is at most 1.
    fn fraction(&self, divisor: &Self) -> Option<f64>;

    /// Twice the value.
    fn doubled(&self) -> Self {
        self.plus(self)
    }

    /// The square.
    fn squared(&self) -> Self {
        self.times(self)
    }

    /// How the true values compare, if that is certain.
    fn compare(&self, other: &Self) -> Option<Ordering> {
        self.minus(other).sign()
    }
}
