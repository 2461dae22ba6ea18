//! The cells along a ray, or in the way of a moving box.
//!
//! It marches strip by strip along the axis on which it is faster. A strip of blocks that it stays above or below is
//! skipped whole, as in Tevs, Ihrke and Seidel's maximum mipmaps. All the cells that it may touch are visited, and none is
//! chosen by a rounded comparison, so nothing slips between two.

use super::heights::{Cell, HeightGrid, TIER_SHIFT};
use crate::parts::lattice::{Course, Ruler, cells_in};
use crate::parts::region::Flow;
use crate::parts::triangles::Limit;
use core::ops::ControlFlow::Continue;
use geom_bvh::fixed::Path;
use geom_core::Real;
use geom_core::internal::{V, greater, lesser};

/// The rounding of a height on a course, relative to the largest.
const HEIGHT_ERROR: f64 = 16.0 * f64::EPSILON;

impl<T: Real> HeightGrid<T> {
    /// Visits at least the cells that a path meets up to a limit, nearer ones first.
    #[inline(always)]
    pub(super) fn cells_along(&self, path: &Path, limit: f64, mut visit: impl FnMut(Cell) -> Limit) -> Flow {
        let heights = [self.bounds.min.y, self.bounds.max.y];
        let steps = V::new(self.rulers[0].step, 1.0, self.rulers[1].step);
        let error = V::new(
            Ruler::error([0, self.last[0]]),
            HEIGHT_ERROR * greater(-heights[0], heights[1]),
            Ruler::error([0, self.last[1]]),
        );
        let Some(course) = Course::new(path, &steps, &error) else { return self.every_cell(&mut visit) };
        let far_corner = V::new(f64::from(self.last[0] + 1), heights[1], f64::from(self.last[1] + 1));
        let Some(mut window) = course.within(&V::new(0.0, heights[0], 0.0), &far_corner, [0.0, limit]) else {
            return Continue(());
        };

        // Of a cell's two numbers, the one that changes faster.
        let major = usize::from(course.direction.z.abs() > course.direction.x.abs());
        let (forward, sideways) = (2 * major, 2 - 2 * major);
        let is_rising = course.direction[forward] >= 0.0;
        let block = |strip: i32, across: i32| if major == 0 { [strip, across] } else { [across, strip] };
        let Some([first, last]) = cells_in(course.span(forward, window), self.last[major]) else {
            return Continue(());
        };
        let mut next = if is_rising { first } else { last };
        let mut tier = (((last - first) as u32 | 1).ilog2() / TIER_SHIFT).min(self.top());

        while (first..=last).contains(&next) {
            let shift = TIER_SHIFT * tier;
            let strip = next >> shift;
            let sides = [strip << shift, (strip + 1) << shift];
            let during = course.between(forward, sides.map(f64::from), window);
            if during[0] > window[1] {
                break;
            }
            let [bottom, top] = course.span(1, during);
            let beside = cells_in(course.span(sideways, during), self.last[1 - major])
                .filter(|_| during[0] <= during[1]);
            let [left, right] = beside.map_or([0, 0], |[left, right]| [left >> shift, (right >> shift) + 1]);

            let mut met = [f64::INFINITY, f64::NEG_INFINITY];
            for across in left..right {
                let [low, high] = self.range(tier, block(strip, across)).map(T::widen);
                if (low <= top) & (high >= bottom) {
                    if tier == 0 {
                        window[1] = lesser(visit(block(strip, across))?, window[1]);
                    }
                    met = [lesser(low, met[0]), greater(high, met[1])];
                }
            }

            if tier > 0 && met[0] <= met[1] {
                // Nothing in this strip is met before the path comes between those heights.
                let entry = lesser(course.between(1, met, during)[0], during[1]);
                let [behind, ahead] = course.span(forward, [entry; 2]);
                next = if is_rising {
                    next.max(behind as i32).min(sides[1] - 1).min(last)
                } else {
                    next.min(ahead as i32).max(sides[0]).max(first)
                };
                tier -= 1;
            } else {
                let side = sides[usize::from(is_rising)];
                next = side - i32::from(!is_rising);
                tier += u32::from((side.trailing_zeros() >= shift + TIER_SHIFT) & (tier < self.top()));
            }
        }
        Continue(())
    }

    #[cold]
    fn every_cell(&self, visit: &mut dyn FnMut(Cell) -> Limit) -> Flow {
        self.cells().filter(|&cell| !self.is_hole(cell)).try_for_each(|cell| visit(cell).map_continue(drop))
    }
}
