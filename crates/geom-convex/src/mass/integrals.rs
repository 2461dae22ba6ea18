//! The integrals of 1, `x` and `x xᵀ` over a set.

use core::ops::{AddAssign, Mul};
use geom_core::internal::V;
use nalgebra::Matrix3;

#[derive(Clone, Copy, Default)]
pub struct Integrals {
    /// The set's volume, area or length.
    pub measure: f64,
    pub first: V,
    pub second: Matrix3<f64>,
}

impl Integrals {
    /// Over a point, segment, triangle or tetrahedron that has this measure.
    #[inline]
    pub fn of_simplex<const N: usize>(corners: &[V; N], measure: f64) -> Self {
        let sum: V = corners.iter().sum();
        let squares: Matrix3<f64> =
            corners.iter().chain([&sum]).map(|corner| corner * corner.transpose()).sum();
        Self {
            measure,
            first: sum * (measure / N as f64),
            second: squares * (measure / (N * (N + 1)) as f64),
        }
    }

    /// Over the tetrahedron between the origin and a triangle. They are negative if that faces the origin.
    #[inline]
    pub fn under([a, b, c]: [V; 3]) -> Self {
        Self::of_simplex(&[V::zeros(), a, b, c], a.dot(&b.cross(&c)) / 6.0)
    }

    /// Over the sums of a point of each of two sets, which lie in spaces at right angles.
    pub(super) fn swept_by(&self, other: &Self) -> Self {
        let mixed = self.first * other.first.transpose();
        Self {
            measure: self.measure * other.measure,
            first: self.first * other.measure + other.first * self.measure,
            second: self.second * other.measure + other.second * self.measure + mixed + mixed.transpose(),
        }
    }

    /// Over the image of a solid under a linear map.
    #[must_use]
    pub fn mapped(&self, map: &Matrix3<f64>) -> Self {
        let image = Self { first: map * self.first, second: map * self.second * map.transpose(), ..*self };
        image * map.determinant().abs()
    }
}

impl AddAssign for Integrals {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.measure += other.measure;
        self.first += other.first;
        self.second += other.second;
    }
}

impl Mul<f64> for Integrals {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { measure: self.measure * factor, first: self.first * factor, second: self.second * factor }
    }
}
