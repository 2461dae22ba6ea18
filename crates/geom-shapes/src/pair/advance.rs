//! Conservative advancement: move until the plane that separates the shapes is reached, and repeat.
//!
//! The gap is convex in time, so this is Newton's method from below. It never passes the first contact,
//! ends exactly on polytopes, and converges quadratically on curved shapes unless it only grazes them.

use super::{Form, Pair};
use crate::base::*;
use geom_gjk::Gap;

/// A graze halves its remaining time with each step.
const MAX_STEPS: usize = 128;

/// Where an advance ended.
pub(super) struct Stop {
    pub time: f64,
    /// The gap at that time, between the pair's own `a` and `b`.
    pub gap: Gap,
    /// False if the shapes will never be nearer than this before the limit.
    pub is_contact: bool,
}

impl Pair<'_> {
    /// Moves the pair's own `a` at `velocity` until it is within `margin` of `b`.
    pub(super) fn advance(&mut self, velocity: &V, limit: f64, margin: f64) -> Stop {
        let (start, speed) = (self.a, sum_norm(velocity));
        let mut stop = Stop { time: 0.0, gap: self.grown(self.core_gap(false, &mut None)), is_contact: true };
        for _ in 0..MAX_STEPS {
            let (remaining, approach) = (stop.gap.width - margin, stop.gap.normal.dot(velocity));
            let tolerance = 2.0 * self.tolerance() + tolerance::CONVERGED * f64::EPSILON * speed * stop.time;
            if remaining <= tolerance {
                break;
            }
            let time = lesser(stop.time + remaining / approach, limit);
            if !(approach > 0.0
                && remaining - approach * (limit - stop.time) <= tolerance
                && time * speed < 1e100)
            {
                stop.is_contact = false;
                break;
            }
            (self.a, self.has_moved) = (start.translated(&(velocity * time)), true);
            let mut gap = self.grown(self.closed_form().unwrap_or_else(|| self.iterated_gap(&mut None)));
            // Cores that touch have no one normal. That of the plane just reached is the one that was hit.
            if gap.width + self.radius() <= tolerance
                && !(self.is_curved() && self.is_smooth_hit(&gap, &stop.gap))
            {
                gap.normal = stop.gap.normal;
            }
            // Rounding can carry a graze just past the edge that it touched.
            if gap.normal.dot(velocity) < 0.0 && gap.width - margin <= self.space.slack {
                (gap.normal, gap.width) = (stop.gap.normal, margin);
            }
            (stop.time, stop.gap) = (time, gap);
        }
        stop
    }

    /// Whether a closed form gave `gap`'s normal, and it continues the previous one.
    fn is_smooth_hit(&self, gap: &Gap, previous: &Gap) -> bool {
        matches!((&self.a, &self.b), (Form::Point(_), Form::Cylinder(_) | Form::Cone(_)))
            && gap.normal.dot(&previous.normal) > 0.999
    }
}
