//! Distance, penetration and witnesses. The cores are measured and the radii added afterwards.

use super::placed_pair::Pair;
use super::{axes, closed_forms, cylinders, flats};
use crate::piece::ConvexPiece;
use crate::placed::PlacedCore;
use crate::tolerance::{CURVED_DEPTH, ROUGH_DEPTH};
use geom_core::internal::tolerance::LEAST_MISS;
use geom_core::internal::{V, at_most_zero, clamp, greater, lesser};
use geom_gjk::{Gjk, Proximity};

/// A measured distance is this many errors of a position, or tolerances of a curved shape, from the truth at most.
pub(crate) const DOUBT: f64 = 4.0;
/// The relative change of a distance as it is rounded to either precision, with room to spare.
pub(crate) const MARGIN_ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// How to look for the proximity of two cores.
#[derive(Clone, Copy)]
struct Search {
    /// Once the cores are proven to be farther apart than this, only that must show in the result.
    reach: f64,
    need: Need,
    /// A direction from `a` to `b`.
    guess: Option<V>,
}

impl Search {
    const ALL: Self = Self { reach: f64::INFINITY, need: Need::Depth, guess: None };
}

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
    /// The depth of curved shapes only as a patch around it needs it.
    RoughDepth,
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

/// A unit vector from the first piece to the second, along which they are farther apart than was asked for.
pub struct Parting(pub V);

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
            true => Ok(self.resume(true, &mut gjk)),
            false => {
                let search = Search { reach: self.reach(request.within), ..Search::ALL };
                let cores = self.of_cylinders().unwrap_or_else(|| self.between_cores_by(search, &mut gjk));
                if cores.distance > search.reach {
                    Err(NoProximity::Beyond)
                } else {
                    Ok(self.judged(cores, false))
                }
            }
        }
    }

    /// The signed proximity in the world by floats alone, with no verdict, unless the pieces are certainly farther
    /// apart than `within`. It is for a pair that [is plain](Self::is_plain). `guess` is a direction to start from.
    #[inline]
    pub fn measure(&self, within: f64, need: Need, guess: Option<&V>) -> Result<Proximity, Parting> {
        let search =
            Search { reach: self.reach(within), need, guess: guess.map(|guess| guess * self.sign()) };
        let parting = |normal: V| Err(Parting(normal * self.sign()));
        let cores = match closed_forms::between_cores(self) {
            Some(found) => found,
            None => match axes::against_box(self) {
                Some(widest) if widest.gap > search.reach => return parting(widest.normal),
                Some(widest) if widest.gap <= 0.0 || widest.on_a.is_some() => widest.proximity(self),
                Some(widest) => self.by_iteration(Search { guess: Some(widest.normal), ..search }, &mut None),
                None => self.by_iteration(search, &mut None),
            },
        };
        if cores.distance <= search.reach {
            Ok(self.to_world(&self.grown(cores)))
        } else {
            parting(cores.normal)
        }
    }

    /// The proximity of a ball and a box or a cylinder, if a formula gives it and its sign is not in doubt. It is in line,
    /// so that where the kinds are known little but the formula is left.
    #[inline(always)]
    pub fn of_ball(ball: &ConvexPiece, other: &ConvexPiece) -> Option<Proximity> {
        let pair = Pair::with_room(ball, other, 0.0);
        let found = pair.grown(match (&pair.a, &pair.b) {
            (PlacedCore::Point(center), PlacedCore::Box(cuboid)) => cuboid.proximity_from(center),
            (PlacedCore::Point(center), PlacedCore::Frustum(frustum)) => {
                frustum.proximity_from_afar(center)?
            }
            _ => return None,
        });
        (pair.frame.scale == 1.0 && found.distance.abs() > pair.doubt()).then(|| pair.to_world(&found))
    }

    /// Whether the pair is of an ordinary size, and its first piece is bounded.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.is_ordinary() && !self.a.is_flat()
    }

    /// A distance in the world that is farther than this from zero has the sign of the verdict.
    #[inline(always)]
    pub fn doubt(&self) -> f64 {
        let of_curves = if self.is_exact() { 0.0 } else { self.touch_tolerance + self.depth_tolerance() };
        let local = DOUBT * (self.frame.position_error + of_curves);
        if self.frame.scale == 1.0 { local } else { local / self.frame.scale }
    }

    /// Whether pieces whose distance was measured are within `margin`, as every other query has it. `None` if it is
    /// too near to that, or to zero, to tell.
    #[inline]
    pub fn is_clearly_within(&self, distance: f64, margin: f64) -> Option<bool> {
        let doubt = self.doubt();
        if distance > margin * (1.0 + MARGIN_ROUNDING) + doubt {
            return Some(false);
        }
        (distance < margin * (1.0 - MARGIN_ROUNDING) - doubt && distance.abs() > doubt).then_some(true)
    }

    /// A distance of the cores beyond which the pieces are certainly not `within` reach.
    #[inline(always)]
    fn reach(&self, within: f64) -> f64 {
        if self.frame.scale == 1.0 {
            within * (1.0 + MARGIN_ROUNDING) + self.radius() + self.doubt()
        } else {
            f64::INFINITY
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
        self.judged(self.between_cores(meets && self.radius() == 0.0, gjk), meets)
    }

    /// The proximity of the pieces in the world, from that of their cores, made to agree with the verdict.
    fn judged(&self, cores: Proximity, meets: bool) -> Proximity {
        let mut found = self.to_world(&self.grown(cores));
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
        if are_known_to_meet
            && let Some(found) = closed_forms::between_cores(self).or_else(|| axes::penetration(self))
        {
            return found;
        }
        self.between_cores_by(Search::ALL, gjk)
    }

    /// The same for cores that were last apart along about this direction.
    pub(crate) fn between_cores_from(&self, guess: Option<V>) -> Proximity {
        self.between_cores_by(Search { guess, ..Search::ALL }, &mut None)
    }

    #[inline]
    fn between_cores_by<'s>(&'s self, mut search: Search, gjk: &mut Option<Gjk<'s, Self>>) -> Proximity {
        if let Some(found) = closed_forms::between_cores(self) {
            return found;
        }
        // The widest axis of boxes that are apart is their distance, if its witnesses are on both.
        if let Some(widest) = axes::of_boxes(self) {
            if widest.on_a.is_some() {
                return widest.proximity(self);
            }
            search.guess = Some(widest.normal);
        }
        self.by_iteration(search, gjk)
    }

    /// For pieces that are known to be apart.
    #[inline]
    fn of_cylinders(&self) -> Option<Proximity> {
        let (PlacedCore::Frustum(a), PlacedCore::Frustum(b)) = (&self.a, &self.b) else { return None };
        cylinders::apart(a, b, self.tolerance())
    }

    /// By GJK, and for cores that meet by the separating axes or by EPA.
    fn by_iteration<'s>(&'s self, search: Search, gjk: &mut Option<Gjk<'s, Self>>) -> Proximity {
        let gjk = gjk.get_or_insert_with(|| self.start_gjk(&search.guess.unwrap_or_else(|| self.a_to_b())));
        gjk.converge_within(self.tolerance(), search.reach);
        if gjk.upper_bound() > self.tolerance() {
            return gjk.separation();
        }
        let tolerance = self.tolerance() + self.depth_tolerance();
        axes::penetration(self).unwrap_or_else(|| {
            match self.curved_reaches().into_iter().flatten().reduce(lesser) {
                Some(reach) if search.need == Need::RoughDepth => gjk.rough_penetration(
                    tolerance,
                    tolerance + ROUGH_DEPTH * lesser(reach, self.smaller_size()),
                ),
                Some(_) | None => gjk.penetration(tolerance),
            }
        })
    }

    /// The proximity of cores that have no closed form. If they touch, its witnesses are a common point.
    pub(crate) fn nearest_points(&self) -> Proximity {
        let widest = axes::of_boxes(self);
        match widest {
            Some(widest) if widest.on_a.is_some() => widest.proximity(self),
            Some(_) | None => self
                .start_gjk(&widest.map_or_else(|| self.a_to_b(), |widest| widest.normal))
                .nearest_points(self.tolerance()),
        }
    }

    #[inline(always)]
    fn depth_tolerance(&self) -> f64 {
        let [first, second] = self.curved_reaches();
        CURVED_DEPTH * (first.unwrap_or(0.0) + second.unwrap_or(0.0))
    }
}

/// A measured distance, made finite and of the sign that the verdict demands.
#[inline(always)]
pub fn agreeing(distance: f64, meets: bool) -> f64 {
    if meets { at_most_zero(greater(distance, -f64::MAX)) } else { clamp(distance, LEAST_MISS, f64::MAX) }
}
