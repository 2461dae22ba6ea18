//! A hash of numbers that is the same on every platform.

use super::vector::V;

/// The golden ratio's fraction of 2⁶⁴, which spreads neighbouring numbers over all bits.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A digest with one more number in it. Folding the whole product lets each bit of the number reach all others.
#[inline(always)]
pub fn digest(earlier: u64, number: u64) -> u64 {
    let product = u128::from(earlier.wrapping_add(SCATTER) ^ number) * u128::from(SCATTER);
    product as u64 ^ (product >> 64) as u64
}

/// The same for a vector.
#[inline(always)]
pub fn digest_vector(earlier: u64, vector: &V) -> u64 {
    digest(earlier, vector.iter().fold(0, |own, x| digest(own, x.to_bits())))
}
