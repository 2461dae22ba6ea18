//! Distance, penetration and witnesses. The cores are measured and the radii added afterwards.

use super::placed_pair::Pair;
use super::{axes, closed_forms, flats};
use crate::placed::PlacedCore;
use crate::tolerance::CURVED_DEPTH;
use geom_core::internal::tolerance::LEAST_MISS;
use geom_core::internal::{V, clamp, greater, lesser};
use geom_gjk::{Gjk, Proximity};

/// What a caller wants of a measurement, and what it knows already.
#[derive(Clone, Copy)]
pub struct Request {
    /// Whether the shapes intersect, if that is known.
    pub verdict: Option<bool>,
    /// Shapes that are farther apart than this are of no interest. They may still be measured.
    pub within: f64,
    pub need: Need,
}

/// Whether shapes that meet are measured too.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Distance,
    Depth,
}

impl Request {
    /// The distance of shapes that are apart, however far.
    #[inline(always)]
    pub fn distance() -> Self {
        Self { verdict: None, within: f64::INFINITY, need: Need::Distance }
    }

    /// The depth of shapes that meet, or the distance of those `within` reach.
    #[inline(always)]
    pub fn depth(within: f64) -> Self {
        Self { verdict: None, within, need: Need::Depth }
    }

    #[inline(always)]
    #[must_use]
    pub fn knowing(self, verdict: Option<bool>) -> Self {
        Self { verdict, ..self }
    }
}

/// Why a [`Request`] gave no proximity.
pub enum NoProximity {
    /// The shapes meet, and the depth was not asked for.
    Meeting,
    /// They are farther apart than was asked for, or one is empty.
    Beyond,
}

/// How a pair is measured. Only the test of the manual's table of pairs asks.
pub enum Method {
    ClosedForm,
    /// GJK for the distance, and the separating-axis solver for the depth.
    SeparatingAxes,
    /// GJK for the distance, and EPA for the depth.
    Iteration,
}

impl Pair<'_> {
    /// The proximity in the world, in the order of the arguments. Its distance is positive exactly when the
    /// pieces are apart.
    #[inline(always)]
    pub fn proximity(&self, request: Request) -> Result<Proximity, NoProximity> {
        let mut gjk = None;
        let meets = request.verdict.unwrap_or_else(|| self.decide(&mut gjk));
        match meets {
            true if request.need == Need::Distance => Err(NoProximity::Meeting),
            false if !(request.within > 0.0) => Err(NoProximity::Beyond),
            _ => Ok(self.resume(meets, &mut gjk)),
        }
    }

    /// The same, measured afresh for pieces whose verdict is known.
    pub fn proximity_given(&self, meets: bool) -> Proximity {
        self.resume(meets, &mut None)
    }

    pub fn method(&self) -> Method {
        if closed_forms::between_cores(self).is_some() {
            Method::ClosedForm
        } else if axes::penetration(self).is_some() {
            Method::SeparatingAxes
        } else {
            Method::Iteration
        }
    }

    fn resume<'s>(&'s self, meets: bool, gjk: &mut Option<Gjk<'s, Self>>) -> Proximity {
        let cores_meet = meets && self.radius() == 0.0;
        let mut found = self.to_world(&self.grown(self.between_cores(cores_meet, gjk)));
        let is_inseparable = found.distance == f64::NEG_INFINITY
            && flats::proximity(self).is_some_and(|cores| cores.distance.is_infinite());
        if is_inseparable {
            found.on_a = self.common_point();
            found.on_b = found.on_a;
        } else {
            found.distance = agreeing(found.distance, meets);
        }
        found
    }

    /// A world point in both of two pieces that meet.
    pub fn common_point(&self) -> V {
        let is_point = matches!(self.a, PlacedCore::Point(_));
        let has_no_depth = self.b.is_flat() || self.b.span().is_some();
        let cores = match closed_forms::between_cores(self) {
            Some(cores) if cores.distance > 0.0 || has_no_depth => cores,
            _ if is_point && self.radius() == 0.0 => return self.frame.point_to_world(&self.a.middle()),
            Some(cores) if is_point => Proximity { distance: 0.0, ..cores },
            _ => self.start_gjk(&self.a_to_b()).nearest_points(self.tolerance()),
        };
        if cores.distance <= 0.0
            && let Some(point) = flats::common_point(self)
        {
            return point;
        }
        // Midway through the stretch between the cores that is within both radii.
        let along =
            0.5 * (greater(cores.distance - self.radii[1], 0.0) + lesser(cores.distance, self.radii[0]));
        self.frame.point_to_world(&(cores.on_a + cores.normal * along))
    }

    /// The signed proximity of the cores. `are_known_to_meet` only saves time.
    pub(crate) fn between_cores<'s>(
        &'s self,
        are_known_to_meet: bool,
        gjk: &mut Option<Gjk<'s, Self>>,
    ) -> Proximity {
        if let Some(found) = closed_forms::between_cores(self) {
            return found;
        }
        if are_known_to_meet && let Some(found) = axes::penetration(self) {
            return found;
        }
        let apart = self.iterate(gjk);
        let Some(gjk) = gjk.as_ref().filter(|_| apart.distance <= self.tolerance()) else { return apart };
        if !are_known_to_meet && let Some(found) = axes::penetration(self) {
            return found;
        }
        gjk.penetration(self.tolerance() + self.depth_tolerance())
    }

    /// The proximity of cores that have no closed form. If it took GJK, and the cores are within the tolerance,
    /// only the distance means anything.
    pub(crate) fn iterate<'s>(&'s self, gjk: &mut Option<Gjk<'s, Self>>) -> Proximity {
        let mut a_to_b = self.a_to_b();
        // The widest axis of boxes that are apart is their distance, if its witnesses are on both.
        if let (PlacedCore::Box(a), PlacedCore::Box(b)) = (&self.a, &self.b)
            && let Some(widest) = axes::widest_axis(a, b, self.tolerance())
        {
            if let Some(found) = widest.proximity(a, b, self.tolerance()) {
                return found;
            }
            a_to_b = widest.normal;
        }
        let gjk = gjk.get_or_insert_with(|| self.start_gjk(&a_to_b));
        gjk.converge(self.tolerance());
        gjk.separation()
    }

    fn depth_tolerance(&self) -> f64 {
        CURVED_DEPTH * self.curved_reaches().sum::<f64>()
    }
}

/// A measured distance, made finite and of the sign that the verdict demands.
#[inline(always)]
pub fn agreeing(distance: f64, meets: bool) -> f64 {
    if meets { clamp(distance, -f64::MAX, 0.0) } else { clamp(distance, LEAST_MISS, f64::MAX) }
}
