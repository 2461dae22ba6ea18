//! The predicates that more than one crate needs.

use crate::{Computation, Number, Vec3, evaluate};
use core::cmp::Ordering;
use geom_core::Real;
use geom_core::internal::{V, is_moderate, sum_norm, two_sum};

/// Filter bound for a 3 × 3 determinant of rounded differences, in ε × the product of the rows'
/// 1-norms: three subtractions, two products and three sums make 8u.
const DETERMINANT_FILTER: f64 = 8.0;

/// How `|a - b|` compares with `first + second`, exactly. `None` on overflow.
///
/// Rounding is monotonic, so the rounded values decide unless they are equal, and then what they lost does.
#[inline(always)]
pub fn compare_gap<T: Real>(a: T, b: T, first: T, second: T) -> Option<Ordering> {
    let (gap, gap_lost) = two_sum(a, -b);
    let (reach, reach_lost) = two_sum(first, second);
    let gap_lost = if gap < T::zero() { -gap_lost } else { gap_lost };
    Some(gap.abs().partial_cmp(&reach)?.then(gap_lost.partial_cmp(&reach_lost)?))
}

/// The side of the plane through `a`, `b` and `c` that `point` is on: `Greater` where the three run
/// anticlockwise.
#[inline]
pub fn orientation(a: &V, b: &V, c: &V, point: &V) -> Ordering {
    let (first, second, third) = (b - a, c - a, point - a);
    let volume = first.cross(&second).dot(&third);
    let area_scale = sum_norm(&first) * sum_norm(&second);
    let height_scale = sum_norm(&third);
    let error = DETERMINANT_FILTER * f64::EPSILON * area_scale * height_scale;
    if volume.abs() > error && is_moderate(area_scale) && is_moderate(height_scale) {
        return if volume > 0.0 { Ordering::Greater } else { Ordering::Less };
    }
    // The commonest tie, and one that `DoubleDouble` cannot see.
    if [a, b, c].contains(&point) {
        Ordering::Equal
    } else {
        evaluate(&Orientation([a, b, c], point)).cmp(&0)
    }
}

/// A vector of size about 1 along `(b - a) × (c - a)`, accurate however thin the triangle is. Zero
/// exactly when the points are collinear.
pub fn triangle_normal(a: &V, b: &V, c: &V) -> V {
    evaluate(&Normal([a, b, c]))
}

fn normal<N: Number>([a, b, c]: [&V; 3]) -> Vec3<N> {
    Vec3::between(a, b).cross(&Vec3::between(a, c))
}

struct Orientation<'a>([&'a V; 3], &'a V);

impl Computation for Orientation<'_> {
    type Output = i8;

    fn run<N: Number>(&self) -> Option<i8> {
        normal::<N>(self.0).dot(&Vec3::between(self.0[0], self.1)).sign().map(|sign| sign as i8)
    }
}

struct Normal<'a>([&'a V; 3]);

impl Computation for Normal<'_> {
    type Output = V;

    fn run<N: Number>(&self) -> Option<V> {
        normal::<N>(self.0).direction()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orientation_sees_the_last_bit_at_every_scale() {
        for scale in [1.0, 2.0_f64.powi(-1000), 2.0_f64.powi(1000)] {
            // The plane x = y, with points whose differences round.
            let [a, b, c] = [(0.1, 0.0), (12.3, 0.7), (0.3, 24.9)].map(|(x, z)| V::new(x, x, z) * scale);
            let x = 0.7 * scale;
            let sides =
                [x.next_down(), x, x.next_up()].map(|y| orientation(&a, &b, &c, &V::new(x, y, scale)));
            assert_eq!(sides, [Ordering::Greater, Ordering::Equal, Ordering::Less]);
        }
    }

    #[test]
    fn a_gap_is_compared_beyond_its_rounding() {
        assert_eq!(compare_gap(1.0, -1e-30, 0.5, 0.5), Some(Ordering::Greater));
        assert_eq!(compare_gap(-1e-30, 1.0, 1.0, 1e-30), Some(Ordering::Equal));
        assert_eq!(compare_gap(1e-30, 1.0, 0.5, 0.5), Some(Ordering::Less));
        assert_eq!(compare_gap(f64::MAX, -f64::MAX, 1.0, 1.0), None);
    }
}
