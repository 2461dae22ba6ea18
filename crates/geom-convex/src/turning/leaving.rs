//! What a turning sweep that ignores leaving knows of how the whole shapes start.

use super::motion::SteadyMotion;
use geom_core::internal::{V, greater};
use geom_gjk::Proximity;

/// Two normals whose cosine is below this are on opposite sides of something thin.
pub(super) const OPPOSITE: f64 = -0.5;

/// What such a sweep lets pass.
#[derive(Clone, Copy)]
pub struct Leaving {
    /// The signed distance of the whole shapes at the start, or the margin if that is less.
    pub distance: f64,
    /// How much nearer the user's rounding can take them.
    pub rounding: f64,
    /// And how much nearer for each length that they go.
    pub slope: f64,
    /// That of their contact, if they start within about the margin.
    pub floor: Option<Floor>,
}

/// A plane on the larger shape, which goes where that does.
#[derive(Clone, Copy)]
pub struct Floor {
    /// From the first shape to the second.
    pub normal: V,
    pub point: V,
}

impl Leaving {
    /// How far whole shapes may dip whose distance has some `error`. It is more than two pieces may.
    pub fn dip(&self, error: f64) -> f64 {
        self.rounding + 3.0 * error
    }

    /// Whether two pieces are on the wrong sides of the floor at some time, by no more than the shapes are sunk. They have to
    /// pass through each other for the shapes to part.
    pub(super) fn are_crossed(
        &self,
        pieces: &Proximity,
        ground: &SteadyMotion,
        time: f64,
        error: f64,
    ) -> bool {
        self.floor.is_some_and(|Floor { normal, point }| {
            let (normal, point) =
                (ground.spin.at(time).apply(&normal), point + ground.shift_of(&point, time));
            let depth = greater(-self.distance, 0.0) + self.rounding + error;
            pieces.normal.dot(&normal) < OPPOSITE
                && [pieces.on_a, pieces.on_b].iter().all(|on| (on - point).dot(&normal).abs() <= depth)
        })
    }
}
