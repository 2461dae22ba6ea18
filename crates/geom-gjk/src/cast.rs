//! A sweep as one run of GJK that keeps its simplex (van den Bergen's ray cast).
//!
//! Whenever a support plane shows a gap, `A` moves up to it. So the time is never late, and a miss has its plane.

use crate::simplex::Simplex;
use crate::{Difference, Proximity, Vertex};
use geom_core::internal::{V, greater, lesser, sqrt};

/// Polytopes take about ten steps and curved shapes twenty. A graze, which takes more, is left to the caller.
const MAX_STEPS: usize = 64;

/// A motion of `A`, and how near it is to get.
pub struct Cast {
    /// How far `A` goes in a unit of time.
    pub velocity: V,
    /// The latest time of interest.
    pub limit: f64,
    /// The distance at which the sets are in contact.
    pub radius: f64,
    /// How much farther apart they must start to be clear of each other.
    pub clearance: f64,
    /// How much farther apart they may end.
    pub tolerance: f64,
    /// How far a support point can be from the truth.
    pub slack: f64,
}

/// What a cast proves.
pub enum Outcome {
    /// The sets start clear, and stay apart up to the limit.
    Miss,
    /// They start clear, and are in contact at this time. The proximity's normal joins its witnesses, and the other is
    /// the one that was hit.
    #[allow(missing_docs, reason = "the variant's own comment names the fields")]
    Hit { time: f64, proximity: Proximity, normal: V },
    /// They may start in contact, or floats could not tell.
    Unsure,
}

impl Cast {
    /// `a_to_b` is a guess, which may be zero.
    #[inline]
    pub fn run<D: Difference + ?Sized>(&self, difference: &D, a_to_b: &V) -> Outcome {
        let Self { velocity, limit, radius, tolerance, slack, .. } = *self;
        let mut axis = if a_to_b.dot(a_to_b) > slack * slack { *a_to_b } else { V::x() };
        let mut length = sqrt(axis.dot(&axis));
        let mut vertex = difference.support(&axis);
        let mut simplex = Simplex::new(vertex);
        let mut time = 0.0;
        // That of the last plane that was reached.
        let mut normal = None;
        for step in 0..MAX_STEPS {
            let ahead = axis * (1.0 / length);
            let apart = -vertex.point.dot(&ahead);
            let is_new = step > 0 && length - apart > 0.5 * tolerance;
            let gap = apart - radius;
            if gap > if normal.is_some() { 0.0 } else { self.clearance } {
                let approach = ahead.dot(&velocity);
                if gap - greater(approach, 0.0) * (limit - time) > tolerance {
                    return Outcome::Miss;
                }
                if approach > 0.0 {
                    let wait = lesser(gap / approach, limit - time);
                    time += wait;
                    normal = Some(ahead);
                    vertex.point += velocity * wait;
                    simplex.shift(&(velocity * wait), is_new);
                }
            } else if step > 0 && !is_new {
                return Outcome::Unsure;
            }
            if is_new {
                simplex.add(vertex, slack);
            }

            axis = -simplex.nearest;
            length = sqrt(axis.dot(&axis));
            if length - radius <= tolerance {
                return normal.map_or(Outcome::Unsure, |normal| self.arrival(&simplex, time, normal));
            }
            let unmoved = difference.support(&axis);
            vertex = Vertex { point: unmoved.point + velocity * time, ..unmoved };
        }
        Outcome::Unsure
    }

    /// The hit, if the simplex proves it. `reached` is the normal of the last plane.
    #[inline]
    pub(crate) fn arrival(&self, simplex: &Simplex, time: f64, reached: V) -> Outcome {
        if simplex.encloses_origin() || !simplex.is_combination(self.tolerance) {
            return Outcome::Unsure;
        }
        let distance = simplex.nearest.norm();
        // Sets that touch have no one normal.
        let joining =
            if self.radius > self.slack + self.tolerance { simplex.nearest / -distance } else { reached };
        // Rounding can carry a graze just past the edge that it touched.
        let normal = if joining.dot(&self.velocity) > 0.0 { joining } else { reached };
        let on_a = simplex.witness() + self.velocity * time;
        let proximity = Proximity { distance, normal: joining, on_a, on_b: on_a - simplex.nearest };
        Outcome::Hit { time, proximity, normal }
    }
}
