//! How long a plane stays between two moving cores.
//!
//! The gap along its normal is the least of many smooth functions, one for each pair of points. If none has a second
//! derivative above `bend`, then between any two times the gap is above its chord, less a parabola of that bend. So two
//! samples prove a whole step, whichever points lead in between.

use super::body::MovingCore;
use super::motion::Spin;
use geom_core::internal::{V, clamp, greater, lesser, sqrt};

/// After this many steps, a new plane is likely to serve better.
const MOST_STEPS: usize = 8;

/// Three gaps between the cores, the least first.
#[derive(Clone, Copy)]
pub(super) struct Gaps {
    /// No step may go below this.
    pub least: f64,
    /// Each step aims at this,
    pub aim: f64,
    /// and none is taken from this or less.
    pub reached: f64,
}

/// A plane whose normal, from the first core to the second, turns by `drift` from a `start` on.
pub(super) struct Plane<'c, 'a> {
    pub cores: &'c [MovingCore<'a>; 2],
    pub normal: V,
    pub drift: Spin,
    pub start: f64,
}

/// Up to when a plane is proven to part the cores.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    /// All the way to the limit.
    Clear,
    Reached(f64),
    /// It might do so for longer.
    Paused(f64),
}

#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    gap: f64,
    slope: f64,
}

impl Progress {
    pub fn time(self) -> f64 {
        match self {
            Self::Clear => f64::INFINITY,
            Self::Reached(time) | Self::Paused(time) => time,
        }
    }
}

impl Plane<'_, '_> {
    fn sample(&self, time: f64) -> Sample {
        let [a, b] = self.cores;
        let normal = self.drift.at(time - self.start).apply(&self.normal);
        let drift = self.drift.vector();
        let between = b.center_at(time) - a.center_at(time);
        let parting =
            (b.motion.velocity - a.motion.velocity).dot(&normal) + drift.cross(&normal).dot(&between);
        let (first, second) = (a.height(time, &normal, &drift), b.height(time, &-normal, &drift));
        Sample {
            time,
            gap: between.dot(&normal) - first.value - second.value,
            slope: parting - first.rate - second.rate,
        }
    }

    pub fn gap_at(&self, time: f64) -> f64 {
        self.sample(time).gap
    }

    /// About the last time before the start, back to the `earliest`, at which a gap that is closing was within a band.
    pub fn last_crossing(&self, [low, high]: [f64; 2], earliest: f64) -> Option<f64> {
        let mut here = self.sample(self.start);
        for _ in 0..MOST_STEPS {
            if !(here.slope < 0.0) {
                return None;
            }
            let time = here.time + (0.5 * (low + high) - here.gap) / here.slope;
            here = self.sample(clamp(time, earliest, self.start));
            if here.gap <= high && (here.gap >= low || here.time == earliest) {
                return Some(here.time);
            }
        }
        None
    }

    fn bend(&self, limit: f64) -> f64 {
        let [a, b] = self.cores;
        let span = limit - self.start;
        let of_cores = a.bend(&self.normal, &self.drift, span) + b.bend(&self.normal, &self.drift, span);
        if self.drift.rate == 0.0 {
            return of_cores;
        }
        let across = |vector: V| self.drift.axis.cross(&vector).norm();
        let speed = across(b.motion.velocity - a.motion.velocity);
        let farthest = across(b.center_at(self.start) - a.center_at(self.start)) + speed * span;
        of_cores + self.drift.rate * across(self.normal) * (self.drift.rate * farthest + 2.0 * speed)
    }

    pub fn follow(&self, gaps: Gaps, limit: f64) -> Progress {
        let bend = self.bend(limit);
        let mut here = self.sample(self.start);
        let mut latest = limit;
        for _ in 0..MOST_STEPS {
            if !(here.gap > gaps.reached) {
                return Progress::Reached(here.time);
            }
            // This step is safe if the same points go on leading.
            let time = lesser(here.time + first_root(here.gap - gaps.aim, here.slope, -bend), latest);
            let span = time - here.time;
            if !(span > 0.0) {
                return if here.time >= limit { Progress::Clear } else { Progress::Reached(here.time) };
            }
            let there = self.sample(time);
            let slope = (there.gap - here.gap) / span - 0.5 * bend * span;
            latest = limit;
            if there.gap >= gaps.least && first_root(here.gap - gaps.least, slope, bend) >= span {
                if time == limit {
                    return Progress::Clear;
                }
                here = there;
                continue;
            }
            let safe = first_root(here.gap - gaps.aim, slope, bend);
            if !(safe < span) {
                return Progress::Reached(here.time);
            }
            // Other points lead there, and their slope says better when they arrive.
            let arrival = time - (there.gap - gaps.aim) / there.slope;
            here = self.sample(here.time + safe);
            if here.time < arrival && arrival < time {
                latest = arrival;
            }
        }
        Progress::Paused(here.time)
    }
}

/// The first `s` at which `height + slope s + bend s² / 2` is zero, from a positive height. Infinite if there is none.
#[inline(always)]
pub(super) fn first_root(height: f64, slope: f64, bend: f64) -> f64 {
    let discriminant = slope * slope - 2.0 * bend * height;
    if discriminant < 0.0 || (slope >= 0.0 && bend >= 0.0) {
        return f64::INFINITY;
    }
    let root = if slope < 0.0 {
        2.0 * height / (sqrt(discriminant) - slope)
    } else {
        (slope + sqrt(discriminant)) / -bend
    };
    // Overflow must not pass for a long step.
    greater(root, 0.0)
}
