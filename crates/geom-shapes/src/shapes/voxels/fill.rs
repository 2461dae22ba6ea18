//! The cells that a solid mesh reaches into.

use super::grid::CellGrid;
use super::mask::{PlaceRange, SHIFT, between};
use super::tree::Brick;
use crate::parts::{View, intersects};
use core::array::from_fn;
use geom_convex::{ConvexPiece, Core};
use geom_core::Real;
use geom_core::internal::{V, lesser};

/// A solid must reach this many ε into a cell, relative to its coordinates. One that ends on a line of the lattice then
/// does not fill the cells beyond.
const SKIN: f64 = 4.0;
/// Nor is the skin more than this share of the cell.
const THICKEST_SKIN: f64 = 0.25;

/// A mesh at the identity pose, as a solid and as a surface.
pub struct Mould<'a, T: Real> {
    pub solid: View<'a, T>,
    pub surface: View<'a, T>,
}

impl CellGrid {
    /// Halves a box of cells until the surface does not pass through it.
    pub fn fill_from<T: Real>(&mut self, mould: &Mould<T>, range @ [first, last]: PlaceRange) {
        let [low, high] = self.corners(range);
        let skin = low
            .abs()
            .sup(&high.abs())
            .zip_map(&self.rulers.map(|ruler| ruler.step).into(), |far, step: f64| {
                lesser(SKIN * T::widen(T::EPSILON) * far, THICKEST_SKIN * step)
            });
        let meets = |view: View<T>, core: Core| intersects([view, View::Convex(ConvexPiece::new(core))]);
        // A larger box has a thicker skin, which must not hide what its cells would see.
        let inset = if first == last { skin } else { V::zeros() };
        if !meets(mould.surface, Core::Aabb { min: low + inset, max: high - inset }) {
            if meets(mould.solid, Core::Point(low * 0.5 + high * 0.5)) {
                self.fill(range);
            }
        } else if first == last {
            self.fill(range);
        } else {
            let longest = (0..3).max_by_key(|&axis| last[axis] - first[axis]).unwrap_or(0);
            let (mut middle, mut next) = (last, first);
            middle[longest] = first[longest].midpoint(last[longest]);
            next[longest] = middle[longest] + 1;
            self.fill_from(mould, [first, middle]);
            self.fill_from(mould, [next, last]);
        }
    }

    fn fill(&mut self, [first, last]: PlaceRange) {
        let bases = |axis: usize| (first[axis] >> SHIFT..=last[axis] >> SHIFT).map(|brick| brick << SHIFT);
        for base in bases(2).flat_map(|z| bases(1).flat_map(move |y| bases(0).map(move |x| [x, y, z]))) {
            let [from, to] =
                [first, last].map(|end| from_fn::<_, 3, _>(|axis| end[axis] as i32 - base[axis] as i32));
            let mask = (0..3).fold(u64::MAX, |mask, axis| mask & between(axis, from[axis], to[axis]));
            self.tree.insert(Brick { base, mask });
        }
    }
}
