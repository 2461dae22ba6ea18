//! The straight sweep of one convex piece against another.

use crate::advance::{ARRIVED, Stop, advance};
use crate::manifold::rounds_within;
use crate::pair::{Pair, Request, axes};
use crate::piece::ConvexPiece;
use crate::placed::PlacedCore;
use crate::tolerance::TOUCH_PADDING;
use geom_core::internal::tolerance::SLIDING;
use geom_core::internal::{V, greater, is_finite, lesser, sum_norm, unit, widen};
use geom_core::{Real, SweepOptions};
use geom_gjk::{Cast, Difference, Gjk, Outcome, Proximity, Vertex};
use nalgebra::Vector3;

/// A graze may dip this many of the pair's tolerances: two for the advance, and two for measuring the dip.
const GRAZE_TOLERANCES: f64 = 4.0;

/// A sweep may end this far from a curved shape, in ε of the user's precision × the shape's reach. In `f32` that is
/// under half of the promised 1e-6 of the pair's size.
const CURVED_SWEEP: f64 = 1.0;

/// The motion and the options of a sweep.
pub struct LinearSweep {
    pub displacement: V,
    pub margin: f64,
    pub ignores_leaving: bool,
    /// That of the user's precision.
    pub(crate) epsilon: f64,
    /// [`rounds_within`] in that precision.
    rounds_within: fn(f64, f64) -> bool,
}

/// When a sweep ends, and how the shapes then lie, with the second where it stands.
#[derive(Clone, Copy)]
pub struct FirstContact {
    pub time: f64,
    pub proximity: Proximity,
}

impl LinearSweep {
    /// `None` if the displacement is not finite.
    pub fn new<T: Real>(displacement: &Vector3<T>, options: SweepOptions<T>) -> Option<Self> {
        is_finite(displacement).then(|| Self {
            displacement: widen(displacement),
            margin: greater(T::widen(options.margin), 0.0),
            ignores_leaving: options.ignore_leaving,
            epsilon: T::widen(T::EPSILON),
            rounds_within: |distance, margin| rounds_within(distance, T::of(margin)),
        })
    }

    /// Whether shapes that start at this signed distance are in contact at once, as `contact` has it.
    pub fn starts_within(&self, distance: f64) -> bool {
        (self.rounds_within)(distance, self.margin)
    }

    /// Whether a contact with this normal is to be ignored.
    pub fn leaves(&self, normal: &V) -> bool {
        self.ignores_leaving
            && unit(&self.displacement).is_none_or(|heading| heading.dot(normal) <= SLIDING * self.epsilon)
    }

    /// The first time up to `limit` that `a` is within the margin of `b`. The `verdict` is that at the start, and
    /// is asked for only if the pieces may start in contact.
    pub fn first_contact(
        &self,
        a: &ConvexPiece,
        b: &ConvexPiece,
        verdict: &dyn Fn() -> Option<bool>,
        limit: f64,
    ) -> Option<FirstContact> {
        let room = sum_norm(&self.displacement) + if self.margin.is_finite() { self.margin } else { 0.0 };
        let mut pair = Pair::with_room(a, b, room);
        let scale = pair.frame.scale;
        let velocity = self.displacement * (pair.sign() * scale);
        let margin = self.margin * scale;

        let Stop { time, mut proximity, is_contact } = match self.cast(&pair, &velocity, limit) {
            Outcome::Miss => return None,
            Outcome::Hit { time, proximity, normal } => {
                Stop { time, proximity: Proximity { normal, ..pair.grown(proximity) }, is_contact: true }
            }
            Outcome::Unsure => {
                // The start is judged in the pair's usual frame, so that it agrees with `contact`.
                if let Ok(proximity) =
                    Pair::new(a, b).proximity(Request::depth(self.margin).knowing(verdict()))
                    && self.starts_within(proximity.distance)
                {
                    let is_ignored = self.leaves(&proximity.normal)
                        || self.only_grazes(a, &pair, &velocity, proximity.distance * scale);
                    return (!is_ignored).then_some(FirstContact { time: 0.0, proximity });
                }
                let unmoved = pair.a;
                let stop = advance(&mut pair, &velocity, limit, margin);
                pair.a = unmoved;
                stop
            }
        };
        let is_parting = time == 0.0 && proximity.normal.dot(&velocity) <= 0.0;
        if !is_contact
            || is_parting
            || self.leaves(&(proximity.normal * pair.sign()))
            || self.only_grazes(a, &pair, &velocity, margin)
        {
            return None;
        }
        // If the pair moved the user's `b` backwards, everything is carried forwards again.
        let shift = if pair.is_swapped { velocity * -time } else { V::zeros() };
        proximity.on_a += shift;
        proximity.on_b += shift;
        Some(FirstContact {
            time,
            proximity: Proximity { distance: self.margin, ..pair.to_world(&proximity) },
        })
    }

    /// The sweep of bounded pieces that start clear of each other, by their separating axes, a portal or one run of GJK.
    #[inline]
    fn cast(&self, pair: &Pair, velocity: &V, limit: f64) -> Outcome {
        // A ball meets a frustum's closed form in fewer steps, and with a better normal.
        let has_closed_form = matches!((&pair.a, &pair.b), (PlacedCore::Point(_), PlacedCore::Frustum(_)));
        if has_closed_form || !pair.pieces.iter().all(|piece| piece.core.is_bounded()) {
            return Outcome::Unsure;
        }
        let margin = self.margin * pair.frame.scale;
        // Telling a slide from a hit takes the digits that this would give up.
        let coarseness = if self.ignores_leaving { 0.0 } else { CURVED_SWEEP * self.epsilon };
        let tolerance = greater(
            ARRIVED * pair.tolerance(),
            coarseness * pair.curved_reaches().into_iter().flatten().fold(0.0, greater),
        );
        let slack = pair.frame.position_error;
        let clearance =
            tolerance + 2.0 * slack + TOUCH_PADDING * pair.touch_tolerance + self.epsilon * margin;
        let cast =
            Cast { velocity: *velocity, limit, radius: pair.radius() + margin, clearance, tolerance, slack };
        let quick = match (&pair.a, &pair.b) {
            _ if cast.radius != 0.0 => Outcome::Unsure,
            (PlacedCore::Box(a), PlacedCore::Box(b)) => axes::cast_boxes(a, b, &cast),
            // A shape that slides is in the plane of the portal, where that finds nothing.
            _ if self.ignores_leaving => Outcome::Unsure,
            _ => cast.through_portal(pair, &pair.a_to_b()),
        };
        if let Outcome::Unsure = quick { cast.run(pair, &pair.a_to_b()) } else { quick }
    }

    /// Whether a touch is to be ignored because `moving` never gets nearer than `allowed`, in the pair's frame.
    #[inline]
    fn only_grazes(&self, moving: &ConvexPiece, pair: &Pair, velocity: &V, allowed: f64) -> bool {
        if !self.ignores_leaving || pair.b.is_flat() {
            return false;
        }
        // A shape with no thickness passes through an edge with no depth, which must not count as sliding.
        let scale = pair.frame.scale;
        if moving.core.dimension() < 3 && pair.radius() + self.margin * scale == 0.0 {
            return false;
        }
        let rounding = SLIDING * self.epsilon * lesser(moving.magnitude() * scale, f64::MAX);
        let least = allowed - (GRAZE_TOLERANCES * pair.tolerance() + rounding);
        // Any step that is short enough dips by no more than rounding, and many of them would go through a wall.
        let size = pair.frame.size;
        let goes_on_grazing =
            |heading: V| least_distance(pair, &(heading * size)) >= least - SLIDING * self.epsilon * size;
        least_distance(pair, velocity) >= least && unit(velocity).is_none_or(goes_on_grazing)
    }
}

/// The contact of two pieces along an imposed unit normal: the last point at which they touch as `b` moves away
/// along it. `None` if they never do.
pub fn last_contact(a: &ConvexPiece, b: &ConvexPiece, normal: &V) -> Option<Proximity> {
    let usual = Pair::new(a, b);
    let clear = 2.0 * greater(-usual.gap_along(normal), 0.0) + 2.0 * usual.noise();
    if !(clear.is_finite() && usual.is_ordinary()) {
        return None;
    }
    let mut pair = Pair::with_room(a, b, clear);
    let velocity = normal * (clear * pair.sign() * pair.frame.scale);
    pair.a = pair.a.translated(&-velocity);
    pair.has_moved = true;
    let Stop { time, proximity, is_contact } = advance(&mut pair, &velocity, 1.0, 0.0);
    let on_a = proximity.on_b + velocity * (1.0 - time);
    let distance = (time - 1.0) * clear * pair.frame.scale;
    let along = Proximity { distance, normal: normal * pair.sign(), on_a, on_b: proximity.on_b };
    (is_contact && proximity.distance <= pair.noise() * pair.frame.scale).then(|| pair.to_world(&along))
}

/// The signed distance between `b` and all that `a` passes through: no greater than at any moment.
fn least_distance(pair: &Pair, velocity: &V) -> f64 {
    let swept = |direction: &V| {
        let vertex = pair.support(direction);
        if direction.dot(velocity) > 0.0 {
            Vertex { point: vertex.point + velocity, ..vertex }
        } else {
            vertex
        }
    };
    let mut gjk = Gjk::new(&swept, &pair.a_to_b(), pair.frame.position_error);
    gjk.converge(pair.tolerance());
    let are_apart = gjk.lower_bound() > pair.tolerance();
    let between_cores =
        if are_apart { gjk.lower_bound() } else { gjk.penetration(pair.tolerance()).distance };
    between_cores - pair.radius()
}
