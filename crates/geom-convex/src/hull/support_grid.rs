//! A cube map from directions to the few vertices that can be farthest along them.
//!
//! A vertex is left out of a cell only if one other vertex beats it, by more than rounding, at all four
//! corners of the cell, and so everywhere in it. Unlike climbing along edges, this cannot stall on a
//! nearly flat face, so the exact stage can rely on it too.

use alloc::{vec, vec::Vec};
use geom_core::internal::{V, clamp, greater, max_norm};

/// Cells overlap by this much, which covers the error of the direction that picks one.
const OVERLAP: f64 = 1e-7;
/// Far more than the rounding of a height, for offsets of size about 1.
const LEAD: f64 = 1e-13;
/// Enough that most cells have no more than the four candidates of one chunk.
const CELLS_PER_VERTEX: usize = 6;
/// Keeps the table of cells under three megabytes.
const MAX_SIDE: usize = 128;

pub(super) struct SupportGrid {
    side: usize,
    cells: Vec<Cell>,
    chunks: Vec<Chunk>,
}

/// Vertex indices, the last of a cell repeated to fill it: a fixed length predicts better.
type Chunk = [u32; 4];

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Most cells have no other, and so cost one read.
    first: Chunk,
    /// The range of the others.
    rest: [u32; 2],
}

/// A square of cells on one face of the cube.
#[derive(Clone, Copy)]
struct Tile {
    face: usize,
    start: [usize; 2],
    side: usize,
}

impl SupportGrid {
    pub fn new(offsets: &[V]) -> Self {
        let side = (CELLS_PER_VERTEX * offsets.len() / 6).isqrt().next_power_of_two().min(MAX_SIDE);
        let mut grid = Self { side, cells: vec![Cell::default(); 6 * side * side], chunks: Vec::new() };
        let all: Vec<u32> = (0..offsets.len() as u32).collect();
        (0..6).for_each(|face| grid.fill(offsets, Tile { face, start: [0, 0], side }, &all));
        grid
    }

    fn fill(&mut self, offsets: &[V], tile: Tile, inherited: &[u32]) {
        let kept = self.survivors(offsets, tile, inherited);
        let [row, column] = tile.start;
        if tile.side > 1 && kept.len() > 4 {
            let side = tile.side / 2;
            for start in
                [[row, column], [row + side, column], [row, column + side], [row + side, column + side]]
            {
                self.fill(offsets, Tile { start, side, ..tile }, &kept);
            }
            return;
        }
        let mut chunks =
            kept.chunks(4).map(|chunk| [0, 1, 2, 3].map(|i: usize| chunk[i.min(chunk.len() - 1)]));
        let (first, start) = (chunks.next().unwrap_or_default(), self.chunks.len() as u32);
        self.chunks.extend(chunks);
        let cell = Cell { first, rest: [start, self.chunks.len() as u32] };
        for row in row..row + tile.side {
            let start = (tile.face * self.side + row) * self.side + column;
            self.cells[start..start + tile.side].fill(cell);
        }
    }

    fn survivors(&self, offsets: &[V], tile: Tile, vertices: &[u32]) -> Vec<u32> {
        let axis = tile.face / 2;
        let corners = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|corner| {
            let mut direction = V::ith(axis, if tile.face.is_multiple_of(2) { 1.0 } else { -1.0 });
            for i in 0..2 {
                let fraction = (tile.start[i] + corner[i] * tile.side) as f64 / self.side as f64;
                direction[(axis + 1 + i) % 3] = 2.0 * fraction - 1.0 + [-OVERLAP, OVERLAP][corner[i]];
            }
            direction
        });
        let heights: Vec<[f64; 4]> = vertices
            .iter()
            .map(|&index| corners.map(|corner| corner.dot(&offsets[index as usize])))
            .collect();
        // The rivals are the winners at each corner and in the middle.
        let score = |heights: &[f64; 4], place: usize| {
            heights.get(place).copied().unwrap_or_else(|| heights.iter().sum())
        };
        let rivals = [0, 1, 2, 3, 4]
            .map(|place| heights.iter().max_by(|a, b| score(a, place).total_cmp(&score(b, place))));
        let is_beaten =
            |own: &[f64; 4]| rivals.iter().flatten().any(|rival| (0..4).all(|i| rival[i] > own[i] + LEAD));
        vertices.iter().zip(&heights).filter(|(_, own)| !is_beaten(own)).map(|(&index, _)| index).collect()
    }

    /// Four candidates, and then any others.
    #[inline(always)]
    pub fn candidates(&self, direction: &V) -> (&Chunk, &[u32]) {
        let [x, y, z]: [f64; 3] = (*direction).into();
        let second = usize::from(y.abs() > x.abs());
        let axis = core::hint::select_unpredictable(z.abs() > greater(x.abs(), y.abs()), 2, second);
        let cycle = [x, y, z, x, y];
        let half = 0.5 * self.side as f64;
        let scale = half / max_norm(direction);
        let cell = |i: usize| clamp(cycle[axis + i] * scale + half, 0.0, 2.0 * half - 0.5) as i32 as usize;
        let face = 2 * axis + usize::from(cycle[axis] < 0.0);
        let Cell { first, rest: [start, end] } =
            &self.cells[(face * self.side + cell(1)) * self.side + cell(2)];
        (first, self.chunks[*start as usize..*end as usize].as_flattened())
    }
}

#[cfg(test)]
mod tests {
    use super::SupportGrid;
    use alloc::vec::Vec;
    use geom_core::internal::V;

    #[test]
    fn a_large_hull_is_not_scanned_and_its_support_is_never_missed() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut direction = move || V::from_fn(|_, _| rng.f64() - 0.5).normalize();
        let offsets: Vec<V> = (0..5_000).map(|_| direction()).collect();
        let grid = SupportGrid::new(&offsets);
        for along in (0..500).map(|_| direction()).chain([V::x(), V::new(-1.0, 1.0, 1.0)]) {
            let best =
                (0..offsets.len()).max_by(|&a, &b| offsets[a].dot(&along).total_cmp(&offsets[b].dot(&along)));
            let (first, rest) = grid.candidates(&along);
            let listed = [first, rest].concat();
            assert!(listed.len() <= 24 && listed.contains(&(best.unwrap() as u32)), "{listed:?}");
        }
    }
}
