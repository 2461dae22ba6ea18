//! One core of a pair, and its motion in the pair's frame.

use super::motion::{Spin, SteadyMotion};
use super::swing::Swing;
use crate::placed::{PairFrame, PlacedCore};
use geom_core::internal::{V, lesser};

pub(super) struct MovingCore<'a> {
    /// At the start, and relative to the centre.
    pub core: PlacedCore<'a>,
    pub motion: SteadyMotion,
    pub swing: Swing,
}

/// How far a core reaches along a direction, and how fast that grows while the same point leads.
pub(super) struct Height {
    pub value: f64,
    pub rate: f64,
}

impl<'a> MovingCore<'a> {
    pub fn new(core: &PlacedCore<'a>, motion: &SteadyMotion, frame: &PairFrame) -> Self {
        // The centre of a motion with no turn can be anywhere, and would only cost digits.
        let center = if motion.spin.rate == 0.0 {
            core.middle()
        } else {
            frame.between(&frame.origin, &motion.center)
        };
        let core = core.translated(&-center);
        let motion = SteadyMotion { center, velocity: motion.velocity * frame.scale, spin: motion.spin };
        Self { swing: Swing::new(&core, &motion.spin.axis), core, motion }
    }

    #[inline(always)]
    pub fn center_at(&self, time: f64) -> V {
        self.motion.center + self.motion.velocity * time
    }

    pub fn at(&self, time: f64) -> PlacedCore<'a> {
        let spin = &self.motion.spin;
        let turned =
            if spin.rate * time == 0.0 { self.core } else { self.core.turned(&spin.at(time).axes()) };
        turned.translated(&self.center_at(time))
    }

    /// From the centre, along a unit `direction` that turns at `drift`.
    #[inline(always)]
    pub fn height(&self, time: f64, direction: &V, drift: &V) -> Height {
        let turn = self.motion.spin.at(time);
        let offset = turn.apply(&self.core.support(&turn.undo(direction)));
        let rate = (drift - self.motion.spin.vector()).cross(direction).dot(&offset);
        Height { value: direction.dot(&offset), rate }
    }

    /// At least the second derivative of each point's height, for `span` from when the direction is `normal`.
    pub fn bend(&self, normal: &V, drift: &Spin, span: f64) -> f64 {
        let (own, theirs) = (self.motion.spin, drift.vector());
        let swerve = theirs.cross(normal).norm();
        let sine = lesser(own.axis.cross(normal).norm() + swerve * span, 1.0);
        let in_world = swerve * (drift.rate * self.swing.reach + 2.0 * own.rate * self.swing.arm())
            + own.rate * own.rate * self.swing.arm_along(sine);
        let relative = (theirs - own.vector()).norm_squared() + theirs.cross(&own.vector()).norm();
        lesser(in_world, relative * self.swing.reach)
    }
}
