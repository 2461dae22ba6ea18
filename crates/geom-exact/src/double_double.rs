//! Two-term floats with a running error bound, built on the error-free sums and products of Knuth and
//! Dekker. Unlike plain double-double arithmetic, the bound stays zero while nothing is lost, so exact
//! ties are settled here as well as near ones.

use crate::{Number, Ring};
use core::cmp::Ordering;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::two_sum;

/// 2²⁷ + 1, which splits a float's 53 bits into two halves whose products are exact (Veltkamp).
const SPLITTER: f64 = 134_217_729.0;
/// A product's relative error. Three roundings in its tail and the dropped `low × low` come to less than 8u².
const PRODUCT_ERROR: f64 = 4.0 * f64::EPSILON * f64::EPSILON;

/// A true value within `error` of `high + low`. Overflow makes `error` NaN.
#[derive(Debug, Clone, Copy)]
pub struct DoubleDouble {
    high: f64,
    low: f64,
    error: f64,
}

#[inline(always)]
fn halves(x: f64) -> (f64, f64) {
    let spread = x * SPLITTER;
    let high = spread - (spread - x);
    (high, x - high)
}

#[inline(always)]
fn two_product(a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    (product, a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low))
}

impl DoubleDouble {
    #[inline(always)]
    fn is_float(&self) -> bool {
        self.low.abs() + self.error == 0.0
    }
}

impl Ring for DoubleDouble {
    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        let (sum, carry) = two_sum(self.high, other.high);
        let (lows, lost_lows) = two_sum(self.low, other.low);
        let (tail, lost_tail) = two_sum(carry, lows);
        let (high, low) = two_sum(sum, tail);
        Self {
            high,
            low,
            error: (self.error + other.error) + (lost_lows.abs() + lost_tail.abs()) + low * 0.0,
        }
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        let (product, carry) = two_product(self.high, other.high);
        let (left, right) = (self.high * other.low, self.low * other.high);
        let tail = carry + (left + right);
        let high = product + tail;
        let low = tail - (high - product);
        let (size, other_size) = (self.high.abs() + self.error, other.high.abs() + other.error);
        let rounding = product.abs() * PRODUCT_ERROR + UNDERFLOW;
        let is_exact = (self.is_float() & other.is_float() & (product.abs() > UNDERFLOW))
            | (size == 0.0)
            | (other_size == 0.0);
        let inherited = size * other.error + other_size * self.error + low * 0.0;
        Self { high, low, error: inherited + if is_exact { 0.0 } else { rounding } }
    }

    #[inline(always)]
    fn magnitude(&self) -> Self {
        let sign = 1.0_f64.copysign(self.high);
        Self { high: self.high.abs(), low: self.low * sign, error: self.error }
    }
}

impl Number for DoubleDouble {
    const IS_EXACT: bool = false;

    #[inline(always)]
    fn exactly(value: f64) -> Self {
        Self { high: value, low: 0.0, error: 0.0 }
    }

    #[inline(always)]
    fn negated(&self) -> Self {
        Self { high: -self.high, low: -self.low, error: self.error }
    }

    #[inline(always)]
    fn doubled(&self) -> Self {
        let high = self.high * 2.0;
        Self { high, low: self.low * 2.0, error: self.error * 2.0 + high * 0.0 }
    }

    #[inline]
    fn sign(&self) -> Option<Ordering> {
        // The factor covers `low` and the rounding of the bound itself.
        (self.error == 0.0 || self.high.abs() > 2.0 * self.error).then(|| self.guess())
    }

    #[inline]
    fn guess(&self) -> Ordering {
        self.high.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }

    #[inline]
    fn likely(&self) -> Self {
        // An overflow must still show.
        Self { error: self.error * 0.0, ..*self }
    }

    fn greatest(&self, other: &Self) -> Self {
        let difference = self.minus(other);
        let likely = if difference.guess().is_ge() { *self } else { *other };
        if difference.sign().is_some() {
            likely
        } else {
            // An unsure difference is at most twice its bound, and the true one is within a bound of that.
            Self { error: likely.error + 4.0 * difference.error, ..likely }
        }
    }

    fn ratio(&self, divisor: &Self) -> Option<f64> {
        (self.error <= f64::EPSILON * self.high.abs()).then(|| self.fraction(divisor))?
    }

    fn fraction(&self, divisor: &Self) -> Option<f64> {
        let size = divisor.high.abs();
        let is_known =
            divisor.error <= f64::EPSILON * size && self.error <= f64::EPSILON * (size + self.high.abs());
        (is_known && size > 0.0).then(|| self.high / divisor.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dyadic;

    fn polynomial<N: Number>(x: &[f64; 6]) -> N {
        let [a, b, c, d, e, f] = x.map(N::exactly);
        let left = a.times(&b).minus(&c.times(&d));
        left.times(&e.plus(&f)).magnitude().greatest(&a.times(&e)).minus(&left.squared().times(&f))
    }

    #[test]
    fn the_error_bound_holds_at_every_scale() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut exact, mut bounded) = (0, 0);
        for case in 0..40_000 {
            let spread = [1, 30, 300, 1023][case % 4];
            let x = [(); 6].map(|()| {
                let power = f64::from_bits(((1023 + rng.i64(-spread..=spread)) as u64) << 52);
                if case % 5 == 0 { f64::from(rng.i8(-3..=3)) } else { (rng.f64() - 0.5) * power }
            });
            let (found, truth) = (polynomial::<DoubleDouble>(&x), polynomial::<Dyadic>(&x));
            assert!(found.sign().is_none() || found.sign() == truth.sign(), "{x:?}");
            if found.error.is_finite() {
                let miss = truth.minus(&Dyadic::exactly(found.high)).minus(&Dyadic::exactly(found.low));
                let bound = Dyadic::exactly(found.error).times(&Dyadic::exactly(1.001));
                assert!(miss.magnitude().minus(&bound).guess().is_le(), "{x:?}");
                *if found.error == 0.0 { &mut exact } else { &mut bounded } += 1;
            }
        }
        assert!(exact > 5_000 && bounded > 15_000, "{exact} exact, {bounded} bounded");
    }
}
