//! Merging the cells of a region into a few boxes.

use super::grid::{CellGrid, key_of};
use super::mask::{Place, PlaceRange};
use super::tree::{Brick, Cube};
use crate::parts::{Block, Blocks};
use core::array::from_fn;
use geom_core::Bounds;
use smallvec::SmallVec;

/// Each question about a neighbour reads the whole list, so more are left to the tree.
const MOST_BLOCKS: usize = 256;
/// As many as a cube of 256 cells has.
const MOST_ROWS: u64 = 1 << 18;
const ROW_LENGTH: u32 = u64::BITS;

/// The cells of a box that is one word long, as a word for each row along x.
struct Rows<'a> {
    first: Place,
    /// The number of rows along z, which lie side by side.
    depth: usize,
    words: &'a mut [u64],
}

impl CellGrid {
    /// Adds them to `blocks`. `None` if the region is too large, or its cells are too scattered.
    pub fn blocks(&self, region: &Bounds<f64>, blocks: &mut Blocks) -> Option<()> {
        let root = self.tree.root()?;
        let [first, last] = self.places_in(region, root.range())?;
        let sides: [u32; 3] = from_fn(|axis| last[axis] - first[axis] + 1);
        if u64::from(sides[0].div_ceil(ROW_LENGTH)) * u64::from(sides[1]) * u64::from(sides[2]) > MOST_ROWS {
            return None;
        }
        let center = region.min.lerp(&region.max, 0.5);
        let middle =
            self.places_in(&Bounds::new(center, center), [first, last]).map_or(first, |places| places[0]);
        // Merging leaves every word zero again.
        let mut words = SmallVec::<[u64; 144]>::new();
        words.resize((sides[1] * sides[2]) as usize, 0);
        for start in (first[0]..=last[0]).step_by(ROW_LENGTH as usize) {
            let end = last[0].min(start + ROW_LENGTH - 1);
            let rows = Rows::new(root, [[start, first[1], first[2]], [end, last[1], last[2]]], &mut words);
            rows.merge(|range @ [low, high]| {
                let key = key_of(from_fn(|axis| middle[axis].clamp(low[axis], high[axis])));
                blocks.push(Block { bounds: self.bounds_of(range), key });
                (blocks.len() <= MOST_BLOCKS).then_some(())
            })?;
        }
        Some(())
    }
}

impl<'a> Rows<'a> {
    /// `words` has a zero for each row.
    fn new(root: Cube, range @ [first, last]: PlaceRange, words: &'a mut [u64]) -> Self {
        let depth = (last[2] - first[2] + 1) as usize;
        root.bricks_in(&range, &mut |Brick { base, mut mask }| {
            // A brick can start before the box, but has no places there.
            let [x, y, z] = from_fn(|axis| base[axis].wrapping_sub(first[axis]));
            while mask != 0 {
                let row = mask.trailing_zeros() / 4;
                let index = y.wrapping_add(row % 4) as usize * depth + z.wrapping_add(row / 4) as usize;
                words[index] |= (mask >> (4 * row) & 0xf).rotate_left(x);
                mask &= !(0xf << (4 * row));
            }
        });
        Self { first, depth, words }
    }

    /// Takes each run of cells in turn, with as many like it as follow along z, and then along y.
    fn merge(self, mut visit: impl FnMut(PlaceRange) -> Option<()>) -> Option<()> {
        let Self { first, depth, words } = self;
        let mut index = 0;
        while let Some(empty) = words[index..].iter().position(|&word| word != 0) {
            index += empty;
            let (y, z) = (index / depth, index % depth);
            let lowest = words[index] & words[index].wrapping_neg();
            let run = words[index] & !words[index].wrapping_add(lowest);
            let has_run = |word: &u64| word & run == run;
            let rows = words[index..(y + 1) * depth].iter().take_while(|word| has_run(word)).count();
            let mut layers = 0;
            for layer in words[y * depth..].chunks_exact_mut(depth).map(|layer| &mut layer[z..z + rows]) {
                if !layer.iter().all(has_run) {
                    break;
                }
                layer.iter_mut().for_each(|word| *word ^= run);
                layers += 1;
            }
            let low = [run.trailing_zeros(), y as u32, z as u32];
            let high = [run.ilog2(), (y + layers - 1) as u32, (z + rows - 1) as u32];
            visit([low, high].map(|end| from_fn(|axis| first[axis] + end[axis])))?;
        }
        Some(())
    }
}
