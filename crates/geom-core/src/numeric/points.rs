//! The one exact test that this crate needs for itself, since the exact arithmetic is in a crate above it.

use super::vector::V;
use num_traits::float::FloatCore;

/// `digits × 2^exponent`.
#[derive(Clone, Copy)]
struct Term {
    exponent: i32,
    digits: i128,
}

fn product(a: f64, b: f64, factor: i128) -> Term {
    let [(a, exponent_a, sign_a), (b, exponent_b, sign_b)] = [a, b].map(FloatCore::integer_decode);
    Term {
        exponent: i32::from(exponent_a) + i32::from(exponent_b),
        digits: i128::from(a) * i128::from(b) * i128::from(sign_a * sign_b) * factor,
    }
}

/// Whether two finite points are at most a finite `distance` apart, exactly.
pub fn are_within(a: &V, b: &V, distance: f64) -> bool {
    let mut terms = [product(distance, distance, 1); 10];
    for axis in 0..3 {
        let (a, b) = (a[axis], b[axis]);
        terms[3 * axis..][..3].copy_from_slice(&[product(a, a, -1), product(a, b, 2), product(b, b, -1)]);
    }
    terms.sort_unstable_by_key(|term| term.exponent);
    // Rounding down to the next term's last digit never changes whether the sum is negative.
    let sum = terms.into_iter().reduce(|sum, next| Term {
        digits: (sum.digits >> (next.exponent - sum.exponent).min(127)) + next.digits,
        ..next
    });
    sum.is_some_and(|sum| sum.digits >= 0)
}
