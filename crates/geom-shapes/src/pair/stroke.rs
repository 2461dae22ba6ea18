//! The straight sweep of one convex piece against another.

use super::{Form, Pair};
use crate::base::*;
use crate::piece::Piece;
use geom_gjk::{Descent, Difference, Gap, Vertex};

/// A motion is along a surface if it dips in by no more than this many ε of the user's precision. A motion
/// that was projected onto a reported normal, and rounded, stays well within it.
const SLIDING: f64 = 8.0;

/// The motion and the options of a sweep.
pub(crate) struct Stroke {
    pub displacement: V,
    pub margin: f64,
    pub ignores_leaving: bool,
    epsilon: f64,
}

impl Stroke {
    pub fn new<T: Real>(displacement: &Vector3<T>, options: SweepOptions<T>) -> Option<Self> {
        let (margin, epsilon) = (greater(T::widen(options.margin), 0.0), T::widen(T::EPSILON));
        is_finite(displacement).then(|| Self {
            displacement: widen(displacement),
            margin,
            ignores_leaving: options.ignore_leaving,
            epsilon,
        })
    }

    /// Whether a contact with this normal is to be ignored.
    pub fn leaves(&self, normal: &V) -> bool {
        self.ignores_leaving
            && unit(&self.displacement).is_none_or(|heading| heading.dot(normal) <= SLIDING * self.epsilon)
    }

    /// The first time up to `limit` that `a` is within the margin of `b`, and the gap in the world then.
    pub fn first_contact(&self, a: &Piece, b: &Piece, limit: f64) -> Option<(f64, Gap)> {
        let room = sum_norm(&self.displacement) + if self.margin.is_finite() { self.margin } else { 0.0 };
        let mut pair = Pair::with_room(a, b, room);
        let (scale, sign) = (pair.space.scale, if pair.is_swapped { -1.0 } else { 1.0 });
        let (velocity, margin) = (self.displacement * (sign * scale), self.margin * scale);
        // A shape with no thickness passes through an edge with no depth, which must not count as sliding.
        let can_graze = self.ignores_leaving
            && !(a.core.is_thin() && pair.radius() + margin == 0.0)
            && !matches!(pair.b, Form::Flat { .. });
        let noise = 4.0 * pair.tolerance() + SLIDING * self.epsilon * lesser(a.scale() * scale, f64::MAX);
        let only_grazes =
            |pair: &Pair, allowed: f64| can_graze && pair.least_width(&velocity) >= allowed - noise;

        // The start is judged in the pair's usual frame, so that it agrees with `contact`.
        let start = Pair::new(a, b).gap_if(None, |meets| meets || self.margin > 0.0);
        if let Some(gap) = start.filter(|gap| gap.width <= self.margin) {
            return (!self.leaves(&gap.normal) && !only_grazes(&pair, gap.width * scale))
                .then_some((0.0, gap));
        }
        let unmoved = pair.a;
        let stop = pair.advance(&velocity, limit, margin);
        pair.a = unmoved;
        let is_parting = stop.time == 0.0 && stop.gap.normal.dot(&velocity) <= 0.0;
        if !stop.is_contact
            || is_parting
            || self.leaves(&(stop.gap.normal * sign))
            || only_grazes(&pair, margin)
        {
            return None;
        }
        // If the pair moved the user's `b` backwards, everything is carried forwards again.
        let shift = if pair.is_swapped { velocity * -stop.time } else { V::zeros() };
        let gap = Gap { on_a: stop.gap.on_a + shift, on_b: stop.gap.on_b + shift, ..stop.gap };
        Some((stop.time, Gap { width: self.margin, ..pair.gap_to_world(&gap) }))
    }
}

impl Pair<'_> {
    /// The gap between `b` and all that `a` passes through: no wider than at any moment.
    fn least_width(&self, velocity: &V) -> f64 {
        let swept = |direction: &V| {
            let vertex = self.support(direction);
            if direction.dot(velocity) > 0.0 {
                Vertex { point: vertex.point + velocity, ..vertex }
            } else {
                vertex
            }
        };
        let mut descent = Descent::new(&swept, &(self.b.middle() - self.a.middle()), self.space.slack);
        descent.converge(self.tolerance());
        let width = if descent.lower_bound() > self.tolerance() {
            descent.lower_bound()
        } else {
            descent.penetration(self.tolerance()).width
        };
        width - self.radius()
    }
}
