//! Two motions, and the tolerances that a turning sweep along them has.

use crate::parts::View;
use geom_convex::turning::{Leaving, Spin, SteadyMotion, TurningSweep};
use geom_convex::{ConvexPiece, Pose, placed};
use geom_core::Real;
use geom_core::internal::tolerance::SLIDING;
use geom_core::internal::{V, greater, length, lesser, max_norm};

/// A sweep may end this far short, relative to the smaller shape's size. That is up to three times its length, and the
/// manual promises a millionth of its radius.
pub const TOUCH: f64 = 1e-7;

/// A short motion is judged as if it went on for at least this many times as far as rounding can.
const PROLONGED: f64 = 64.0;

/// How two shapes move. The first is bounded.
pub struct Movers<'a> {
    /// What the first starts under. A sweep that ignores leaving has none.
    pub pose: Option<&'a Pose>,
    pub motions: [SteadyMotion; 2],
}

impl Movers<'_> {
    /// The first shape goes in a straight line, and the second stands still.
    pub fn straight(displacement: V) -> Self {
        let motion = |velocity| SteadyMotion { center: V::zeros(), velocity, spin: Spin::new(&V::zeros()) };
        Self { pose: None, motions: [displacement, V::zeros()].map(motion) }
    }

    /// `None` if a shape is empty.
    pub fn sweep<T: Real>(&self, views: &[View<T>; 2], margin: f64) -> Option<TurningSweep> {
        let size = |piece: &ConvexPiece| if piece.core.is_bounded() { piece.size() } else { f64::INFINITY };
        let sizes = [views[0].with_envelope(size)?, views[1].with_envelope(size)?];
        let ground = usize::from(sizes[0] <= sizes[1]);
        let mut size = sizes[1 - ground];
        if size == 0.0 {
            // A point is as large as its circle, unless the other shape is smaller.
            let SteadyMotion { center, spin, .. } = self.motions[1 - ground];
            let point =
                self.placed(1 - ground, views[1 - ground].with_envelope(|piece| piece.core.anchor())?);
            size = lesser(length(&spin.axis.cross(&(point - center))), sizes[ground]);
        }
        let touch = TOUCH * lesser(size, f64::MAX);
        Some(TurningSweep { motions: self.motions, margin, touch, ground, leaving: None })
    }

    fn placed(&self, place: usize, point: V) -> V {
        self.pose.filter(|_| place == 0).map_or(point, |pose| pose.to_world(&point))
    }

    /// What shapes that start beyond the margin may do, given how the user's rounding makes them dip as they slide.
    pub fn leaving<T: Real>(
        &self,
        views: &[View<T>; 2],
        sweep: &TurningSweep,
        nearest: f64,
    ) -> Option<Leaving> {
        let bounds = views[1 - sweep.ground].with_envelope(placed::bounds)?;
        let middle = bounds.min.coords * 0.5 + bounds.max.coords * 0.5;
        let size = (bounds.max - bounds.min).max();
        // Two rounded turns drift apart. One alone keeps to its circle, however often it goes round.
        let both_turn = self.motions.iter().all(|motion| motion.spin.rate > 0.0);
        let way = |motion: &SteadyMotion| {
            let angle = if both_turn { motion.spin.rate } else { lesser(motion.spin.rate, 2.0) };
            max_norm(&motion.velocity) + angle * (max_norm(&(middle - motion.center)) + size)
        };
        let way = way(&self.motions[0]) + way(&self.motions[1]);
        let slope = SLIDING * T::widen(T::EPSILON);
        let rounding = slope * (max_norm(&middle) + size + way);
        let distance = lesser(sweep.margin, nearest);
        Some(Leaving { distance, rounding, slope, way, size: greater(size, PROLONGED * rounding) })
    }
}
