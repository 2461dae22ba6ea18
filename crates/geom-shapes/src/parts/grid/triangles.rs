//! The two triangles of each cell.

use super::heights::{Cell, HeightGrid};
use crate::parts::region::Flow;
use crate::parts::triangles::{LeafTriangle, Limit, Triangles};
use core::ops::ControlFlow::Continue;
use geom_bvh::fixed::{Envelope, Order, Path};
use geom_convex::filter::ray_lanes::FourPoints;
use geom_core::internal::V;
use geom_core::internal::simd::{Level, set_bits};
use geom_core::{Bounds, Real};

/// The corners of a cell's two triangles, as steps from its first vertex. They run anticlockwise from above.
const HALVES: [[Cell; 3]; 2] = [[[0, 0], [0, 1], [1, 0]], [[1, 0], [0, 1], [1, 1]]];

/// One cell, or two that may be anywhere.
#[derive(Clone, Copy)]
pub struct CellPair {
    cells: [Cell; 2],
    /// One bit for each triangle that is the pair's own.
    own: u8,
}

/// Hands on cells two at a time.
struct Pairing<F> {
    waiting: Option<Cell>,
    limit: f64,
    visit: F,
}

impl<F: FnMut(CellPair) -> Limit> Pairing<F> {
    #[inline(always)]
    fn push(&mut self, cell: Cell) -> Limit {
        match self.waiting.take() {
            Some(first) => self.limit = (self.visit)(CellPair { cells: [first, cell], own: 0b1111 })?,
            None => self.waiting = Some(cell),
        }
        Continue(self.limit)
    }

    #[inline(always)]
    fn finish(mut self) -> Flow {
        let Some(last) = self.waiting else { return Continue(()) };
        (self.visit)(CellPair { cells: [last; 2], own: 0b11 }).map_continue(drop)
    }
}

impl<T: Real> HeightGrid<T> {
    /// The corners of a cell's two triangles.
    #[inline(always)]
    pub fn halves(&self, cell @ [column, row]: Cell) -> [[V; 3]; 2] {
        let heights = self.heights_of(cell);
        let xs = [self.rulers[0].at(column), self.rulers[0].at(column + 1)];
        let zs = [self.rulers[1].at(row), self.rulers[1].at(row + 1)];
        let vertex =
            |[i, j]: Cell| V::new(xs[i as usize], T::widen(heights[j as usize][i as usize]), zs[j as usize]);
        let half = |[a, b, c]: [Cell; 3]| [vertex(a), vertex(b), vertex(c)];
        [half(HALVES[0]), half(HALVES[1])]
    }

    #[inline(always)]
    pub fn corners(&self, triangle: usize) -> [V; 3] {
        self.halves(self.cell_of(triangle))[triangle % 2]
    }

    /// The first or the second triangle of a cell.
    #[inline(always)]
    pub fn triangle(&self, cell @ [column, row]: Cell, half: usize) -> LeafTriangle {
        let number = |[i, j]: Cell| self.vertex_number([column + i, row + j]) as u32;
        let [a, b, c] = HALVES[half % 2];
        LeafTriangle {
            corners: [number(a), number(b), number(c)],
            index: (2 * self.cell_number(cell) + half) as u32,
        }
    }
}

impl<T: Real> Triangles for HeightGrid<T> {
    type Scalar = T;
    type Leaf<'a> = CellPair;

    #[inline(always)]
    fn level(&self) -> Level {
        self.level
    }

    #[inline(always)]
    fn extent(&self) -> &Bounds<f64> {
        &self.bounds
    }

    fn near<'a>(
        &'a self,
        shape: &Envelope,
        limit: f64,
        _: Order,
        visit: impl FnMut(Self::Leaf<'a>) -> Limit,
    ) -> Flow {
        let mut pairing = Pairing { waiting: None, limit, visit };
        self.cells_near(shape, limit, |cell| pairing.push(cell))?;
        pairing.finish()
    }

    fn along<'a>(&'a self, path: &Path, limit: f64, visit: impl FnMut(Self::Leaf<'a>) -> Limit) -> Flow {
        let mut pairing = Pairing { waiting: None, limit, visit };
        self.cells_along(path, limit, |cell| pairing.push(cell))?;
        pairing.finish()
    }

    /// So few cells are left that sifting them would cost more than it saves.
    #[inline(always)]
    fn crossed(
        &self,
        ray: &Path,
        _: f64,
        mut limit: f64,
        mut visit: impl FnMut(usize, &[V; 3]) -> Limit,
    ) -> Flow {
        self.cells_along(ray, limit, |cell| {
            for (half, corners) in self.halves(cell).iter().enumerate() {
                limit = visit(2 * self.cell_number(cell) + half, corners)?;
            }
            Continue(limit)
        })
    }

    #[inline(always)]
    fn gather(&self, CellPair { cells, .. }: CellPair) -> [FourPoints<T>; 3] {
        let ([a, b], [c, d]) = (self.halves(cells[0]), self.halves(cells[1]));
        let lanes = |corner: usize, axis: usize| {
            let of = |corners: &[V; 3]| T::of(corners[corner][axis]);
            [of(&a), of(&b), of(&c), of(&d)]
        };
        let points = |corner: usize| [lanes(corner, 0), lanes(corner, 1), lanes(corner, 2)];
        [points(0), points(1), points(2)]
    }

    #[inline(always)]
    fn members<'a>(&'a self, leaf: CellPair, except: u64) -> impl Iterator<Item = (usize, LeafTriangle)> {
        set_bits(u64::from(leaf.own) & !except)
            .map(move |lane| (lane, self.triangle(leaf.cells[lane / 2 % 2], lane % 2)))
    }

    #[inline(always)]
    fn corners_in(&self, leaf: CellPair, lane: usize) -> [V; 3] {
        self.halves(leaf.cells[lane / 2 % 2])[lane % 2]
    }
}
