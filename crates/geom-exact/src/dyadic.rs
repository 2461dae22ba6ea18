use crate::{Number, Ring};
use core::cmp::Ordering;
use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, UnsignedAbs};

/// A big integer times a power of two: closed under the ring operations, so never unsure.
#[derive(Debug, Clone)]
pub struct Dyadic {
    mantissa: IBig,
    exponent: isize,
}

impl Dyadic {
    /// The leading bits as a float, and the power of two that goes with them.
    fn leading(&self) -> (f64, isize) {
        let dropped = (&self.mantissa).unsigned_abs().bit_len().saturating_sub(64);
        ((&self.mantissa >> dropped).to_f64().value(), self.exponent + dropped as isize)
    }
}

impl Ring for Dyadic {
    fn plus(&self, other: &Self) -> Self {
        let (fine, coarse) = if self.exponent <= other.exponent { (self, other) } else { (other, self) };
        if fine.mantissa.is_zero() {
            return coarse.clone();
        }
        let aligned = &coarse.mantissa << coarse.exponent.abs_diff(fine.exponent);
        Self { mantissa: aligned + &fine.mantissa, exponent: fine.exponent }
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    fn times(&self, other: &Self) -> Self {
        Self { mantissa: &self.mantissa * &other.mantissa, exponent: self.exponent + other.exponent }
    }

    fn magnitude(&self) -> Self {
        Self { mantissa: (&self.mantissa).abs(), exponent: self.exponent }
    }
}

impl Number for Dyadic {
    const IS_EXACT: bool = true;

    fn exactly(value: f64) -> Self {
        let bits = value.to_bits();
        let biased = ((bits >> 52) & 0x7ff) as isize;
        let digits = (bits & ((1 << 52) - 1)) | (u64::from(biased != 0) << 52);
        if digits == 0 {
            return Self { mantissa: IBig::ZERO, exponent: 0 };
        }
        let zeros = digits.trailing_zeros();
        let odd = (digits >> zeros) as i64;
        Self {
            mantissa: IBig::from(if value < 0.0 { -odd } else { odd }),
            exponent: biased.max(1) - 1075 + zeros as isize,
        }
    }

    fn negated(&self) -> Self {
        Self { mantissa: -&self.mantissa, exponent: self.exponent }
    }

    fn sign(&self) -> Option<Ordering> {
        Some(self.guess())
    }

    fn likely(&self) -> Self {
        self.clone()
    }

    fn guess(&self) -> Ordering {
        self.mantissa.cmp(&IBig::ZERO)
    }

    fn greatest(&self, other: &Self) -> Self {
        if self.minus(other).guess().is_ge() { self.clone() } else { other.clone() }
    }

    fn ratio(&self, divisor: &Self) -> Option<f64> {
        let ((top, top_exponent), (bottom, bottom_exponent)) = (self.leading(), divisor.leading());
        // Past this the ratio is zero or infinite anyway. No single float holds the power, but two do.
        const FARTHEST: isize = 1500;
        let exponent = (top_exponent - bottom_exponent).clamp(-FARTHEST, FARTHEST);
        let power = |exponent: isize| f64::from_bits(((1023 + exponent) as u64) << 52);
        Some(top / bottom * power(exponent / 2) * power(exponent - exponent / 2))
    }

    fn fraction(&self, divisor: &Self) -> Option<f64> {
        self.ratio(divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_survive_the_round_trip() {
        for value in [0.0, 1.0, -0.1, 5e-324, -f64::MIN_POSITIVE, f64::MAX, 3e-310] {
            assert_eq!(Dyadic::exactly(value).ratio(&Dyadic::exactly(1.0)), Some(value));
        }
    }

    #[test]
    fn the_smallest_float_is_not_lost_beside_the_largest() {
        let (huge, tiny) = (Dyadic::exactly(f64::MAX), Dyadic::exactly(5e-324));
        let left = huge.plus(&tiny).times(&huge.minus(&tiny)).minus(&huge.squared());
        assert_eq!(left.ratio(&tiny.squared()), Some(-1.0));
    }
}
