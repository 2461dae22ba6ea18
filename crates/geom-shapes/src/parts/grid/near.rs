//! The cells near a convex shape.

use super::heights::{Cell, HeightGrid, TIER_SHIFT, cells_between};
use crate::parts::region::Flow;
use crate::parts::triangles::Limit;
use core::ops::ControlFlow::Continue;
use geom_bvh::fixed::{Envelope, Ranking};
use geom_core::Real;
use geom_core::internal::V;

/// Up to this many cells are read one by one, in less time than the blocks over them take.
const FEW_CELLS: i32 = 100;
const SIDE: usize = 1 << TIER_SHIFT;

/// The corners of the bounds of all that is within a limit of a shape.
#[inline(always)]
fn corners_within(shape: &Envelope, limit: f64) -> [V; 2] {
    let bounds = shape.bounds.expanded(limit + shape.radius);
    [bounds.min.coords, bounds.max.coords]
}

impl<T: Real> HeightGrid<T> {
    /// Visits at least the cells within a limit of a shape. If they are many, nearer ones come first.
    #[inline(always)]
    pub(super) fn cells_near(
        &self,
        shape: &Envelope,
        mut limit: f64,
        mut visit: impl FnMut(Cell) -> Limit,
    ) -> Flow {
        let [low, high] = corners_within(shape, limit);
        let Some([first, last]) = self.cells_under(&low, &high) else { return Continue(()) };
        if (last[0] - first[0] + 1) * (last[1] - first[1] + 1) > FEW_CELLS {
            let ranking = Ranking::new(shape, &self.bounds, self.level);
            return self.descend(shape, &ranking, self.top(), [0, 0], &mut limit, &mut visit);
        }
        for row in first[1]..last[1] + 1 {
            for column in first[0]..last[0] + 1 {
                let [bottom, top] = self.range(0, [column, row]).map(T::widen);
                if (bottom <= high.y) & (top >= low.y) & (bottom <= top) {
                    visit([column, row])?;
                }
            }
        }
        Continue(())
    }

    fn descend(
        &self,
        shape: &Envelope,
        ranking: &Ranking,
        tier: u32,
        block: Cell,
        limit: &mut f64,
        visit: &mut dyn FnMut(Cell) -> Limit,
    ) -> Flow {
        let [low, high] = corners_within(shape, *limit);
        let Some(near) = self.cells_under(&low, &high) else { return Continue(()) };
        let shift = TIER_SHIFT * (tier - 1);
        let [base, end] = self.children(tier, block);
        let first = [0, 1].map(|axis| base[axis].max(near[0][axis] >> shift));
        let last = [0, 1].map(|axis| end[axis].min(near[1][axis] >> shift));

        let boxes = cells_between(first, last).filter_map(|child| {
            let range = self.range(tier - 1, child);
            let last_cell = [0, 1].map(|axis| (((child[axis] + 1) << shift) - 1).min(self.last[axis]));
            let label = (child[1] - base[1]) as usize * SIDE + (child[0] - base[0]) as usize;
            (range[0] <= range[1])
                .then(|| (label, self.corners_around(child.map(|i| i << shift), last_cell, range)))
        });
        for rank in ranking.rank::<{ SIDE * SIDE }>(boxes, *limit) {
            if !ranking.admits(rank, *limit) {
                break;
            }
            let child = [base[0] + (rank.label() % SIDE) as i32, base[1] + (rank.label() / SIDE) as i32];
            if tier == 1 {
                *limit = visit(child)?;
            } else {
                self.descend(shape, ranking, tier - 1, child, limit, visit)?;
            }
        }
        Continue(())
    }
}
