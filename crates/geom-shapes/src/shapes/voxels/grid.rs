//! The filled cells, and where they are in their own frame.

use super::mask::{Place, PlaceRange};
use super::tree::PlaceTree;
use crate::parts::Ruler;
use core::array::from_fn;
use geom_convex::{ConvexPiece, Core};
use geom_core::Bounds;
use geom_core::internal::V;
use geom_core::internal::simd::Level;

/// The first and the last number of a cell. Three of them fit in a key.
pub const CELLS: [i32; 2] = [-(1 << 20), (1 << 20) - 1];
/// The place of cell 0. It is a third of the way along every node, so that a shape around it needs no large one.
pub const ORIGIN: i32 = 0x55_5554;
/// How many bits of each number go to the low half of a key, which is then unique among cells up to 1,024 apart.
const LOW_BITS: [u32; 3] = [11, 10, 11];
const KEY_BITS: u32 = 21;

#[derive(Clone)]
pub struct CellGrid {
    pub tree: PlaceTree,
    pub rulers: [Ruler; 3],
    pub level: Level,
}

/// The cell is in range.
#[inline(always)]
pub fn place_of(cell: [i32; 3]) -> Place {
    cell.map(|number| (number + ORIGIN) as u32)
}

#[inline(always)]
pub fn cell_at(place: Place) -> [i32; 3] {
    place.map(|position| position as i32 - ORIGIN)
}

#[inline(always)]
pub fn key_of(place: Place) -> u64 {
    let (mut low, mut high) = (0, 0);
    for (number, bits) in cell_at(place).into_iter().zip(LOW_BITS) {
        let unsigned = (number - CELLS[0]) as u64;
        low = low << bits | unsigned & ((1 << bits) - 1);
        high = high << (KEY_BITS - bits) | unsigned >> bits;
    }
    high << 32 | low
}

#[inline(always)]
pub fn cell_with(key: u64) -> [i32; 3] {
    let (mut low, mut high) = (key as u32, (key >> 32) as u32);
    let mut cell = [0; 3];
    for axis in [2, 1, 0] {
        let bits = LOW_BITS[axis];
        cell[axis] =
            (low & ((1 << bits) - 1) | (high & ((1 << (KEY_BITS - bits)) - 1)) << bits) as i32 + CELLS[0];
        (low, high) = (low >> bits, high >> (KEY_BITS - bits));
    }
    cell
}

impl CellGrid {
    /// Those of the box that some cells fill.
    #[inline(always)]
    pub fn corners(&self, [first, last]: PlaceRange) -> [V; 2] {
        let (first, last) = (cell_at(first), cell_at(last));
        let [x, y, z] = self.rulers;
        [
            V::new(x.at(first[0]), y.at(first[1]), z.at(first[2])),
            V::new(x.at(last[0] + 1), y.at(last[1] + 1), z.at(last[2] + 1)),
        ]
    }

    #[inline]
    pub fn bounds_of(&self, range: PlaceRange) -> Bounds<f64> {
        let [low, high] = self.corners(range);
        Bounds::new(low.into(), high.into())
    }

    #[inline]
    pub fn bounds(&self) -> Bounds<f64> {
        self.tree.root().map_or(Bounds::empty(), |root| self.bounds_of(root.range()))
    }

    #[inline(always)]
    pub fn piece(&self, place: Place) -> ConvexPiece<'static> {
        let [min, max] = self.corners([place; 2]);
        ConvexPiece::new(Core::Aabb { min, max })
    }

    /// At least the places that reach into a region, among those in a box.
    #[inline(always)]
    pub fn places_in(&self, region: &Bounds<f64>, [first, last]: PlaceRange) -> Option<PlaceRange> {
        let (first, last) = (cell_at(first), cell_at(last));
        let on = |axis: usize| {
            self.rulers[axis].cells([region.min[axis], region.max[axis]], [first[axis], last[axis]])
        };
        let cells = [on(0)?, on(1)?, on(2)?];
        Some([0, 1].map(|end| place_of(from_fn(|axis| cells[axis][end]))))
    }
}
