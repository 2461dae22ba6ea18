//! The cells along a ray, or in the way of a moving box.
//!
//! In each cube it goes slab by slab along the axis on which it is fastest, and takes all the children that it may touch
//! there. None is chosen by a rounded comparison, so nothing slips between two.

use super::grid::{CellGrid, ORIGIN, cell_at};
use super::mask::{Place, PlaceRange, between};
use super::tree::Cube;
use crate::parts::{Course, Flow, Ruler, Window};
use core::ops::ControlFlow::{self, Continue};
use geom_bvh::fixed::Path;
use geom_core::Bounds;
use geom_core::internal::{V, clamp, lesser};

struct March<F> {
    /// In places.
    course: Course,
    /// The fastest axis, and then the others.
    axes: [usize; 3],
    limit: f64,
    visit: F,
}

impl CellGrid {
    /// Visits at least the cells that a path meets up to a limit, nearer ones first.
    #[inline(always)]
    pub fn along(
        &self,
        path: &Path,
        limit: f64,
        mut visit: impl FnMut(Place) -> ControlFlow<(), f64>,
    ) -> Flow {
        let Some(root) = self.tree.root() else { return Continue(()) };
        let [first, last] = root.range().map(cell_at);
        if let Some(line) = self.line_along(path, [first, last]) {
            return line.walk(root, limit, visit);
        }
        let steps = V::from_fn(|axis, _| self.rulers[axis].step);
        let error = V::from_fn(|axis, _| Ruler::error([first[axis], last[axis]]));
        let Some(mut course) = Course::new(path, &steps, &error) else {
            return self
                .near(&Bounds::everything().into(), 0.0, &mut |place| visit(place).map_continue(|_| 0.0));
        };
        course.start.add_scalar_mut(ORIGIN.into());
        let axes = [[0, 1, 2], [1, 0, 2], [2, 0, 1]][course.direction.iamax()];
        let mut march = March { course, axes, limit, visit };
        match march.window_in(root.range(), [0.0, limit]) {
            Some(window) => march.through(root, window),
            None => Continue(()),
        }
    }
}

impl<F: FnMut(Place) -> ControlFlow<(), f64>> March<F> {
    #[inline(always)]
    fn window_in(&self, [first, last]: PlaceRange, [entry, exit]: Window) -> Option<Window> {
        let (low, high) = (first.map(f64::from), last.map(|position| f64::from(position + 1)));
        self.course.within(&low.into(), &high.into(), [entry, lesser(exit, self.limit)])
    }

    fn through(&mut self, cube: Cube, window: Window) -> Flow {
        let [forward, across, up] = self.axes;
        let side = f64::from(1_u32 << cube.shift);
        let density = f64::from_bits(1.0_f64.to_bits() - (u64::from(cube.shift) << 52));
        // One more is added, so that truncating rounds down.
        let slots = |course: &Course, axis: usize, during: Window| {
            let base = f64::from(cube.base[axis]);
            course.span(axis, during).map(|end| clamp((end - base) * density + 1.0, 0.0, 5.0) as i32 - 1)
        };
        let [first, last] = slots(&self.course, forward, window);
        let (first, last) = (first.max(0), last.min(3));
        let is_rising = self.course.direction[forward] >= 0.0;
        let goes_up = self.course.direction[up] >= 0.0;

        for step in 0..last - first + 1 {
            let slab = if is_rising { first + step } else { last - step };
            let mut mask = cube.mask & between(forward, slab, slab);
            if mask == 0 {
                continue;
            }
            let low = f64::from(cube.base[forward]) + f64::from(slab) * side;
            let during = self.course.between(forward, [low, low + side], window);
            if during[0] > self.limit {
                break;
            }
            for axis in [across, up] {
                let [first, last] = slots(&self.course, axis, during);
                mask &= between(axis, first, last);
            }
            while mask != 0 {
                let bit = if goes_up { mask.trailing_zeros() } else { mask.ilog2() } as usize;
                mask ^= 1 << bit;
                let child = cube.child(bit);
                let range = child.map_or([cube.base_of(bit); 2], |child| child.range());
                match (self.window_in(range, during), child) {
                    (Some(window), Some(child)) => self.through(child, window)?,
                    (Some(_), None) => self.limit = (self.visit)(range[0])?,
                    (None, _) => {}
                }
            }
        }
        Continue(())
    }
}
