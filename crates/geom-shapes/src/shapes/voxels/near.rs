//! The cells near a convex shape.

use super::grid::CellGrid;
use super::mask::{Place, PlaceRange};
use super::tree::Cube;
use crate::parts::Flow;
use core::ops::ControlFlow::{self, Continue};
use geom_bvh::fixed::{Envelope, Ranking};
use geom_core::internal::simd::set_bits;

struct Search<'a> {
    grid: &'a CellGrid,
    shape: &'a Envelope<'a>,
    ranking: Ranking<'a>,
    limit: f64,
    /// Holds all that are within the limit.
    range: PlaceRange,
    visit: &'a mut dyn FnMut(Place) -> ControlFlow<(), f64>,
}

impl CellGrid {
    /// Visits at least the cells within a limit of a shape, nearer ones first.
    pub fn near(
        &self,
        shape: &Envelope,
        limit: f64,
        visit: &mut dyn FnMut(Place) -> ControlFlow<(), f64>,
    ) -> Flow {
        let Some(root) = self.tree.root() else { return Continue(()) };
        let Some(range) = self.places_in(&shape.bounds.expanded(limit + shape.radius), root.range()) else {
            return Continue(());
        };
        let ranking = Ranking::new(shape, &self.bounds_of(root.range()), self.level);
        Search { grid: self, shape, ranking, limit, range, visit }.descend(root)
    }
}

impl Search<'_> {
    fn descend(&mut self, cube: Cube) -> Flow {
        let mask = cube.mask & cube.slots_in(&self.range);
        if mask.is_power_of_two()
            && let Some(only) = cube.child(mask.trailing_zeros() as usize)
        {
            return self.descend(only);
        }
        let boxes = set_bits(mask).filter_map(|bit| {
            let range = match cube.child(bit) {
                Some(child) => (child.mask & child.slots_in(&self.range) != 0).then(|| child.range())?,
                None => [cube.base_of(bit); 2],
            };
            Some((bit, self.grid.corners(range)))
        });
        for rank in self.ranking.rank::<64>(boxes, self.limit) {
            if !self.ranking.admits(rank, self.limit) {
                break;
            }
            match cube.child(rank.label()) {
                Some(child) => self.descend(child)?,
                None => self.take(cube.base_of(rank.label()))?,
            }
        }
        Continue(())
    }

    fn take(&mut self, place: Place) -> Flow {
        let limit = (self.visit)(place)?;
        if limit < self.limit {
            let region = self.shape.bounds.expanded(limit + self.shape.radius);
            self.range = self.grid.places_in(&region, self.range).unwrap_or(self.range);
            self.limit = limit;
        }
        Continue(())
    }
}
