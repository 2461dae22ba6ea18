//! The moments of the filled cells.

use super::grid::CellGrid;
use super::tree::Cube;
use geom_convex::mass::{Integrals, Moments};
use geom_core::internal::V;
use geom_core::internal::simd::set_bits;
use nalgebra::Matrix3;

impl CellGrid {
    /// In their own frame.
    pub fn moments(&self, scale: f64) -> Moments {
        let Some(root) = self.tree.root() else { return Moments::none(V::zeros()) };
        let [low, high] = self.corners(root.range());
        let origin = low * 0.5 + high * 0.5;
        Moments::of(&self.integrals(root, &origin, scale), origin, scale)
    }

    fn integrals(&self, cube: Cube, origin: &V, scale: f64) -> Integrals {
        let of_box = |corners: [V; 2]| {
            let [low, high] = corners.map(|corner| corner * scale - origin * scale);
            let (center, size) = ((low + high) * 0.5, high - low);
            let second =
                center * center.transpose() + Matrix3::from_diagonal(&(size.component_mul(&size) / 12.0));
            Integrals { measure: 1.0, first: center, second } * size.product()
        };
        if cube.is_full() {
            return of_box(self.corners(cube.range()));
        }
        let mut sum = Integrals::default();
        for bit in set_bits(cube.mask) {
            sum += match cube.child(bit) {
                Some(child) => self.integrals(child, origin, scale),
                None => of_box(self.corners([cube.base_of(bit); 2])),
            };
        }
        sum
    }
}
