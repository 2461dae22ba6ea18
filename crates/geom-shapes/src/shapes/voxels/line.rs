//! The cells along a path that stays in one line of them, as most rays that look for the ground do. It takes no floats
//! to find those.

use super::grid::{CellGrid, ORIGIN, place_of};
use super::mask::{Place, PlaceRange};
use super::tree::Cube;
use crate::parts::{Flow, Ruler};
use core::ops::ControlFlow::{self, Break, Continue};
use geom_bvh::fixed::Path;
use geom_core::internal::is_moderate;

/// The places of a line, from where a path starts.
pub struct Line {
    range: PlaceRange,
    axis: usize,
    ruler: Ruler,
    /// The path's leading side, and its speed along the axis.
    front: f64,
    speed: f64,
}

/// How far a distance along a line can be from the truth, relative to its terms.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

impl CellGrid {
    /// `None` unless the path is along an axis, and well inside a line of the cells from `first` to `last`.
    #[inline(always)]
    pub fn line_along(&self, path: &Path, [first, last]: [[i32; 3]; 2]) -> Option<Line> {
        let axis = match [0, 1, 2].map(|axis| path.direction[axis] == 0.0) {
            [false, true, true] => 0,
            [true, false, true] => 1,
            [true, true, false] => 2,
            _ => return None,
        };
        let (start, half, speed) = (path.start[axis], path.half[axis], path.direction[axis]);
        let (mut low, mut high) = (first, last);
        for other in [(axis + 1) % 3, (axis + 2) % 3] {
            let range = [first[other], last[other]];
            low[other] = self.rulers[other].well_inside(path.start[other], path.half[other], range)?.cell;
            high[other] = low[other];
        }
        let ahead =
            if speed > 0.0 { [start - half, f64::INFINITY] } else { [f64::NEG_INFINITY, start + half] };
        let ruler = self.rulers[axis];
        [low[axis], high[axis]] = ruler.cells(ahead, [first[axis], last[axis]])?;
        let front = start + (half + ROUNDING * start.abs()).copysign(speed);
        let is_ordinary = is_moderate(speed.abs()) & is_moderate(ruler.step + front.abs());
        is_ordinary.then(|| Line { range: [place_of(low), place_of(high)], axis, ruler, front, speed })
    }
}

impl Line {
    /// Visits at least the filled places that the path meets up to a limit, nearer ones first.
    #[inline(always)]
    pub fn walk(
        &self,
        root: Cube,
        mut limit: f64,
        mut visit: impl FnMut(Place) -> ControlFlow<(), f64>,
    ) -> Flow {
        let mut flow = Continue(());
        let _ = self.through(root, &mut |place| {
            if self.is_beyond(place, limit) {
                return Break(());
            }
            flow = visit(place).map_continue(|lower| limit = lower);
            flow
        });
        flow
    }

    #[inline(always)]
    fn is_beyond(&self, place: Place, limit: f64) -> bool {
        let near_side = self.ruler.at(place[self.axis] as i32 - ORIGIN + i32::from(self.speed < 0.0));
        (near_side - self.front) / self.speed * (1.0 - ROUNDING) > limit
    }

    fn through(&self, cube: Cube, visit: &mut impl FnMut(Place) -> Flow) -> Flow {
        let mut mask = cube.mask & cube.slots_in(&self.range);
        while mask != 0 {
            let bit = if self.speed > 0.0 { mask.trailing_zeros() } else { mask.ilog2() } as usize;
            mask ^= 1 << bit;
            match cube.child(bit) {
                Some(child) => self.through(child, visit)?,
                None => visit(cube.base_of(bit))?,
            }
        }
        Continue(())
    }
}
