#![allow(missing_docs, reason = "it is not public API")]

use crate::parts::lattice::Ruler;
use alloc::{vec, vec::Vec};
use geom_core::internal::simd::{Level, best_level};
use geom_core::internal::{V, digest, greater, lesser};
use geom_core::{Bounds, Real};

/// A block has 2 to this power of those in the tier below on each side.
pub(super) const TIER_SHIFT: u32 = 2;

/// A column and a row. A cell has the numbers of its first vertex.
pub type Cell = [i32; 2];

#[derive(Clone)]
pub struct HeightGrid<T: Real> {
    /// The last column and the last row of cells.
    pub last: Cell,
    pub rulers: [Ruler; 2],
    heights: Vec<T>,
    /// One bit for each cell, or none while no cell is a hole.
    holes: Vec<u64>,
    hole_count: usize,
    /// Tier 0 is the cells themselves, and is not here. The last has one block.
    tiers: Vec<Tier<T>>,
    /// Empty if all cells are holes.
    pub bounds: Bounds<f64>,
    /// A sum over the vertices and the holes, so that an edit can mend it.
    pub digest: u64,
    pub(super) level: Level,
}

#[derive(Clone)]
struct Tier<T> {
    columns: usize,
    /// The lowest and the highest vertex of each block. They are the wrong way round if it is all holes.
    ranges: Vec<[T; 2]>,
}

impl<T: Real> HeightGrid<T> {
    /// There are at least two whole rows of two heights, all finite, and fewer than 2²⁹.
    pub fn new(columns: usize, heights: Vec<T>, rulers: [Ruler; 2]) -> Self {
        let last = [columns as i32 - 2, (heights.len() / columns) as i32 - 2];
        let layout = rulers.iter().fold(columns as u64, Ruler::digest);
        let digest = heights
            .iter()
            .enumerate()
            .fold(layout, |sum, (index, height)| sum.wrapping_add(term(index, *height)));
        let mut grid = Self {
            last,
            rulers,
            heights,
            holes: Vec::new(),
            hole_count: 0,
            tiers: Vec::new(),
            bounds: Bounds::empty(),
            digest,
            level: best_level(),
        };
        while grid.tiers.last().is_none_or(|tier| tier.ranges.len() > 1) {
            let tier = grid.top() + 1;
            let [columns, rows] = grid.last_in(tier).map(|last| last + 1);
            let blocks = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
            let mut ranges = Vec::with_capacity((columns * rows) as usize);
            ranges.extend(blocks.map(|block| grid.measured(tier, block)));
            grid.tiers.push(Tier { columns: columns as usize, ranges });
        }
        grid.bounds = grid.measured_bounds();
        grid
    }

    /// The number of vertices in a row.
    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.last[0] as usize + 2
    }

    pub fn heights(&self) -> &[T] {
        &self.heights
    }

    #[inline(always)]
    pub fn vertex_number(&self, [column, row]: Cell) -> usize {
        row as usize * self.columns() + column as usize
    }

    /// Its triangles have twice this number, and one more.
    #[inline(always)]
    pub fn cell_number(&self, [column, row]: Cell) -> usize {
        row as usize * (self.columns() - 1) + column as usize
    }

    #[inline(always)]
    pub fn cell_of(&self, triangle: usize) -> Cell {
        let (number, columns) = (triangle as u32 / 2, self.columns() as u32 - 1);
        [(number % columns) as i32, (number / columns) as i32]
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        cells_between([0, 0], self.last)
    }

    /// Those of a cell's vertices, by row and then by column.
    #[inline(always)]
    pub fn heights_of(&self, cell: Cell) -> [[T; 2]; 2] {
        let both = &self.heights[self.vertex_number(cell)..][..self.columns() + 2];
        [[both[0], both[1]], [both[self.columns()], both[self.columns() + 1]]]
    }

    pub fn has_holes(&self) -> bool {
        self.hole_count > 0
    }

    #[inline(always)]
    pub fn is_hole(&self, cell: Cell) -> bool {
        let number = self.cell_number(cell);
        self.holes.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub fn set_height(&mut self, vertex @ [column, row]: Cell, height: T) {
        let number = self.vertex_number(vertex);
        let old = core::mem::replace(&mut self.heights[number], height);
        self.digest = self.digest.wrapping_sub(term(number, old)).wrapping_add(term(number, height));
        self.mend([(column - 1).max(0), (row - 1).max(0)], [column.min(self.last[0]), row.min(self.last[1])]);
    }

    pub fn set_hole(&mut self, cell: Cell, is_hole: bool) {
        if self.is_hole(cell) == is_hole {
            return;
        }
        if self.holes.is_empty() {
            self.holes = vec![0; self.cell_number(self.last) / 64 + 1];
        }
        let number = self.cell_number(cell);
        self.holes[number / 64] ^= 1 << (number % 64);
        let own = term(number, T::INFINITY);
        if is_hole {
            self.hole_count += 1;
            self.digest = self.digest.wrapping_add(own);
        } else {
            self.hole_count -= 1;
            self.digest = self.digest.wrapping_sub(own);
        }
        self.mend(cell, cell);
    }

    /// Measures the blocks over some cells again.
    fn mend(&mut self, first: Cell, last: Cell) {
        for tier in 1..=self.top() {
            let [first, last] = [first, last].map(|cell| cell.map(|i| i >> (TIER_SHIFT * tier)));
            for block @ [column, row] in cells_between(first, last) {
                let range = self.measured(tier, block);
                let Tier { columns, ranges } = &mut self.tiers[tier as usize - 1];
                ranges[row as usize * *columns + column as usize] = range;
            }
        }
        self.bounds = self.measured_bounds();
    }

    /// The tier that has one block.
    #[inline(always)]
    pub(super) fn top(&self) -> u32 {
        self.tiers.len() as u32
    }

    #[inline(always)]
    pub(super) fn last_in(&self, tier: u32) -> Cell {
        self.last.map(|last| last >> (TIER_SHIFT * tier))
    }

    /// The lowest and the highest vertex of a block, or of a cell in tier 0.
    #[inline(always)]
    pub(super) fn range(&self, tier: u32, block @ [column, row]: Cell) -> [T; 2] {
        if let Some(below) = tier.checked_sub(1) {
            let Tier { columns, ranges } = &self.tiers[below as usize];
            return ranges[row as usize * columns + column as usize];
        }
        if self.is_hole(block) {
            return [T::INFINITY, -T::INFINITY];
        }
        let [[a, b], [c, d]] = self.heights_of(block);
        [lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d))]
    }

    /// The first and the last of those in the tier below that a block holds.
    #[inline(always)]
    pub(super) fn children(&self, tier: u32, block: Cell) -> [Cell; 2] {
        let last = self.last_in(tier - 1);
        [
            block.map(|i| i << TIER_SHIFT),
            [0, 1].map(|axis| (((block[axis] + 1) << TIER_SHIFT) - 1).min(last[axis])),
        ]
    }

    fn measured(&self, tier: u32, block: Cell) -> [T; 2] {
        let [first, last] = self.children(tier, block);
        let ranges = cells_between(first, last).map(|child| self.range(tier - 1, child));
        ranges.fold([T::INFINITY, -T::INFINITY], |[low, high], own| {
            [lesser(own[0], low), greater(own[1], high)]
        })
    }

    fn measured_bounds(&self) -> Bounds<f64> {
        let [low, high] = self.corners_around([0, 0], self.last, self.range(self.top(), [0, 0]));
        Bounds::new(low.into(), high.into())
    }

    /// Those of the box over some cells, between two heights.
    #[inline(always)]
    pub(super) fn corners_around(&self, first: Cell, last: Cell, [low, high]: [T; 2]) -> [V; 2] {
        let [across, along] = self.rulers;
        [
            V::new(across.at(first[0]), T::widen(low), along.at(first[1])),
            V::new(across.at(last[0] + 1), T::widen(high), along.at(last[1] + 1)),
        ]
    }

    /// The first and the last cell that can be over or under a region.
    #[inline(always)]
    pub fn cells_under(&self, low: &V, high: &V) -> Option<[Cell; 2]> {
        let columns = self.rulers[0].cells([low.x, high.x], [0, self.last[0]])?;
        let rows = self.rulers[1].cells([low.z, high.z], [0, self.last[1]])?;
        Some([[columns[0], rows[0]], [columns[1], rows[1]]])
    }

    /// Among some cells, at least one of each connected stretch that is wholly among them.
    pub fn seeds(&self, [first, last]: [Cell; 2]) -> impl Iterator<Item = Cell> {
        let is_open = |cell: Cell| cell[0] < 0 || cell[1] < 0 || self.is_hole(cell);
        let starts = move |&[column, row]: &Cell| {
            !self.is_hole([column, row]) && is_open([column - 1, row]) && is_open([column, row - 1])
        };
        cells_between(first, if self.has_holes() { last } else { first }).filter(starts)
    }
}

/// Row by row, both ends included.
#[inline(always)]
pub(super) fn cells_between(first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
    (first[1]..last[1] + 1).flat_map(move |row| (first[0]..last[0] + 1).map(move |column| [column, row]))
}

/// What a vertex adds to the digest. A hole counts as an infinite one.
fn term<T: Real>(number: usize, height: T) -> u64 {
    digest(digest(0, number as u64), T::widen(height).to_bits())
}
