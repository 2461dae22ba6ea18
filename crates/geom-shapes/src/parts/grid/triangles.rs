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

struct LoneTriangle {
    cell: Cell,
    half: usize,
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

    /// Those of one of them, with no branch on which.
    #[inline(always)]
    fn half(&self, [column, row]: Cell, half: usize) -> [V; 3] {
        let vertex = |[i, j]: Cell| {
            let height = self.heights()[self.vertex_number([column + i, row + j])];
            V::new(self.rulers[0].at(column + i), T::widen(height), self.rulers[1].at(row + j))
        };
        let [a, b, c] = HALVES[half % 2];
        [vertex(a), vertex(b), vertex(c)]
    }

    /// The only triangle that an upright ray can meet, if it is well inside one. Most rays that look for the ground are so.
    #[inline(always)]
    fn lone_triangle_along(&self, ray: &Path) -> Option<LoneTriangle> {
        if (ray.direction.x != 0.0) | (ray.direction.z != 0.0) {
            return None;
        }
        let across = self.rulers[0].well_inside(ray.start.x, ray.half.x, [0, self.last[0]])?;
        let along = self.rulers[1].well_inside(ray.start.z, ray.half.z, [0, self.last[1]])?;
        let beyond_diagonal = across.share + along.share - 1.0;
        let is_clear = beyond_diagonal.abs() > 2.0 * (across.error + along.error);
        is_clear
            .then_some(LoneTriangle { cell: [across.cell, along.cell], half: (beyond_diagonal > 0.0).into() })
    }

    #[inline(always)]
    pub fn corners(&self, triangle: usize) -> [V; 3] {
        self.half(self.cell_of(triangle), triangle)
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
        if let Some(LoneTriangle { cell, half }) = self.lone_triangle_along(ray) {
            if !self.is_hole(cell) {
                visit(2 * self.cell_number(cell) + half, &self.half(cell, half))?;
            }
            return Continue(());
        }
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
    fn members(&self, leaf: CellPair, except: u64) -> impl Iterator<Item = (usize, LeafTriangle)> {
        set_bits(u64::from(leaf.own) & !except)
            .map(move |lane| (lane, self.triangle(leaf.cells[lane / 2 % 2], lane % 2)))
    }

    #[inline(always)]
    fn corners_in(&self, leaf: CellPair, lane: usize) -> [V; 3] {
        self.half(leaf.cells[lane / 2 % 2], lane)
    }
}
