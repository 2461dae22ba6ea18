//! The lines of a lattice, and a path across them.
#![allow(missing_docs, reason = "it is not public API")]

use geom_bvh::fixed::Path;
use geom_core::Real;
use geom_core::internal::{V, clamp, digest, greater, is_moderate, lesser, sum_norm};

/// How far a line can be from a whole number of steps, relative to that number: four times the rounding of `f32`.
const LINE_ERROR: f64 = 2.0 * f32::EPSILON as f64;
/// The relative error of a position on a course: a quotient, a difference, an inverse and two products, with room.
const COURSE_ERROR: f64 = 16.0 * f64::EPSILON;
/// A level course is tilted by this, which spares a special case. In moderate numbers it strays by under 1e-27.
const TILT: f64 = 1e-100;

/// The lines on one axis. Line `i` is at `i` steps, rounded.
#[derive(Clone, Copy, PartialEq)]
pub struct Ruler {
    pub step: f64,
    /// Whether they are rounded to `f32`, and that changes any.
    pub is_rounded_to_single: bool,
}

/// A coordinate as a cell, and a share of the way across it that can be off by `error`.
pub struct InCell {
    pub cell: i32,
    pub share: f64,
    pub error: f64,
}

impl Ruler {
    /// The step is positive, and no line's number is larger than `most`. With `as_single`, an `f64` ruler has the lines
    /// of the `f32` one that it was widened from.
    pub fn new<T: Real>(step: T, most: u32, as_single: bool) -> Self {
        let step = T::widen(step);
        let digits = f64::MANTISSA_DIGITS - (step.to_bits() | 1 << 52).trailing_zeros();
        let is_exact = digits + most.max(1).ilog2() < f32::MANTISSA_DIGITS;
        let is_single = T::IS_SINGLE || (as_single && f64::from(step as f32) == step);
        Self { step, is_rounded_to_single: is_single && !is_exact }
    }

    /// A digest with its lines in it.
    pub fn digest(earlier: u64, ruler: &Self) -> u64 {
        digest(digest(earlier, ruler.step.to_bits()), ruler.is_rounded_to_single.into())
    }

    #[inline(always)]
    pub fn at(self, line: i32) -> f64 {
        let exact = f64::from(line) * self.step;
        if self.is_rounded_to_single { (exact as f32).into() } else { exact }
    }

    /// The first and the last that can reach into an interval, among those from one cell to another. Cell `i` starts at
    /// line `i`. An end that is NaN is no bound.
    #[inline(always)]
    pub fn cells(self, [low, high]: [f64; 2], [first, last]: [i32; 2]) -> Option<[i32; 2]> {
        let error = Self::error([first, last]);
        let span = [low / self.step - error, high / self.step + error];
        cells_in(span.map(|end| end - f64::from(first)), last - first)
            .map(|cells| cells.map(|cell| cell + first))
    }

    /// The cell that a coordinate is in, among the same. One on a line is in the cell that starts there.
    pub fn cell_at(self, x: f64, range: [i32; 2]) -> Option<i32> {
        let [first, last] = self.cells([x, x], range)?;
        (first..=last).find(|&cell| self.at(cell) <= x && x < self.at(cell + 1))
    }

    /// Where a coordinate is, if all within `half` of it is inside one of the same cells.
    #[inline(always)]
    pub fn well_inside(self, x: f64, half: f64, range @ [first, last]: [i32; 2]) -> Option<InCell> {
        let density = 1.0 / self.step;
        let (steps, error) = (x * density - f64::from(first), half * density + 2.0 * Self::error(range));
        let passed = clamp(steps, 0.0, f64::from(last - first)) as i32;
        let share = steps - f64::from(passed);
        ((share > error) & (share < 1.0 - error)).then_some(InCell { cell: first + passed, share, error })
    }

    /// How many steps the sides of some cells can be from whole numbers.
    #[inline(always)]
    pub fn error([first, last]: [i32; 2]) -> f64 {
        LINE_ERROR * f64::from(first.abs().max(last.abs()) + 1)
    }
}

/// The first and the last of the unit cells from 0 to `last` that a span reaches into.
#[inline(always)]
pub fn cells_in([low, high]: [f64; 2], last: i32) -> Option<[i32; 2]> {
    let end = f64::from(last);
    let is_beside = (high < 0.0) | (low > end + 1.0);
    (!is_beside).then(|| [clamp(low, 0.0, end) as i32, greater(lesser(high, end), 0.0) as i32])
}

/// Two times, the earlier first.
pub type Window = [f64; 2];

/// A path in steps, and thick enough to cover every rounding.
#[derive(Clone, Copy)]
pub struct Course {
    pub start: V,
    pub direction: V,
    slowness: V,
    half: V,
}

impl Course {
    /// The sides of cells are off by at most `error` steps, which covers the rounding of their numbers too. `None` if
    /// the numbers are extreme.
    #[inline(always)]
    pub fn new(path: &Path, steps: &V, error: &V) -> Option<Self> {
        let density = steps.map(|step| 1.0 / step);
        let start = path.start.component_mul(&density);
        let direction = path.direction.component_mul(&density);
        let half =
            path.half.component_mul(&density) * (1.0 + COURSE_ERROR) + start.abs() * COURSE_ERROR + error;
        let slowness = direction.map(|speed| 1.0 / (speed + TILT.copysign(speed)));
        let is_ordinary = is_moderate(sum_norm(&direction))
            & is_moderate(sum_norm(&start) + sum_norm(&half))
            & is_moderate(steps.sum() + density.sum());
        is_ordinary.then_some(Self { start, direction, slowness, half })
    }

    /// As much of a window as it spends between two sides. The later time is then the earlier if it spends none.
    #[inline(always)]
    pub fn between(&self, axis: usize, [low, high]: [f64; 2], [entry, exit]: Window) -> Window {
        let first = (low - self.half[axis] - self.start[axis]) * self.slowness[axis];
        let second = (high + self.half[axis] - self.start[axis]) * self.slowness[axis];
        [greater(lesser(first, second), entry), lesser(greater(first, second), exit)]
    }

    /// The same for a box.
    #[inline(always)]
    pub fn within(&self, low: &V, high: &V, window: Window) -> Option<Window> {
        let window = self.between(0, [low.x, high.x], window);
        let window = self.between(1, [low.y, high.y], window);
        let [entry, exit] = self.between(2, [low.z, high.z], window);
        (entry <= exit).then_some([entry, exit])
    }

    /// All that it covers on an axis during a window.
    #[inline(always)]
    pub fn span(&self, axis: usize, [entry, exit]: Window) -> [f64; 2] {
        let (first, second) = (self.direction[axis] * entry, self.direction[axis] * exit);
        [
            self.start[axis] + lesser(first, second) - self.half[axis],
            self.start[axis] + greater(first, second) + self.half[axis],
        ]
    }
}
