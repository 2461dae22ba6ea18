//! A sweep that slides on from the contacts that it starts in.
//!
//! A piece taken alone has sides, which a shape that is sunk or within the margin would run into. But if it lies
//! behind the plane of a floor that the shape starts on, the shape never gets nearer to it than to that floor.

use crate::pair::{Pair, Request};
use crate::piece::ConvexPiece;
use crate::placed::{Anchor, support_point};
use crate::sweep::{FirstContact, LinearSweep};
use geom_core::internal::tolerance::SLIDING;
use geom_core::internal::{
    Footing, PlaneSource, StartPlane, V, greater, length, lesser, max_norm, reject, unit,
};
use geom_gjk::Proximity;

/// A plane within this sine of the motion may be meant to be along it, so it is tried that way too. Rounded
/// corners tilt a small facet by far less.
const NEARLY_ALONG: f64 = 0.01;
/// A normal that is farther than this from a plane's is not that normal but for rounding.
const LEANING: f64 = 1e-3;
/// The error of a normal that was measured across a gap of a millionth of the shapes' size, and is no face's.
const NORMAL_ERROR: f64 = 1e-9;

impl LinearSweep {
    /// [`first_contact`](Self::first_contact) for a piece that starts on `footing`.
    pub fn first_contact_from(
        &self,
        footing: &Footing,
        [a, b]: [&ConvexPiece; 2],
        verdict: &dyn Fn() -> Option<bool>,
        limit: f64,
    ) -> Option<FirstContact> {
        if footing.planes.is_empty() {
            return self.first_contact(a, b, verdict, limit);
        }
        let start = Start::new(self, a, b);
        let pressing = |source: PlaneSource| {
            let mut planes = footing.planes.iter().filter(|plane| plane.source == source);
            planes.find_map(|plane| start.pressing(plane, limit))
        };
        // Each facet of a body in a slot may pass over one of the sides, though the body presses on the floor.
        let pressed = pressing(PlaneSource::Bed);
        let passes_over =
            |plane: &StartPlane| start.passes_over(&plane.normal, plane.gap) && !start.is_ahead(plane);
        if pressed.is_none() && footing.planes.iter().any(passes_over) {
            return None;
        }
        let mut found = pressed
            .or_else(|| pressing(PlaneSource::Joint))
            .or_else(|| self.first_contact(a, b, verdict, limit))?;
        let is_at_once =
            |plane: &StartPlane| found.time * self.displacement.dot(&plane.normal) <= start.rounding;
        let floor = footing.planes.iter().find(|plane| is_at_once(plane) && start.is_under_pressed(plane));
        if let Some(floor) = floor.filter(|floor| (floor.normal - found.proximity.normal).norm() > LEANING) {
            found.proximity.normal = floor.normal;
        }
        Some(found)
    }

    /// Whether the first piece starts at least `gap` from the second along a normal, and never gets nearer along it.
    pub fn passes_over(&self, [a, b]: [&ConvexPiece; 2], normal: &V, gap: f64) -> bool {
        Start::new(self, a, b).passes_over(normal, gap)
    }

    /// How far apart two positions can be that are meant to be level, for pieces that are stored in this precision.
    pub fn rounding(&self, piece: &ConvexPiece) -> f64 {
        let anchor = Anchor::of(piece);
        SLIDING * self.epsilon * greater(piece.magnitude(), max_norm(&anchor.point) + anchor.reach)
    }
}

/// Two pieces where a sweep starts.
struct Start<'a> {
    sweep: &'a LinearSweep,
    pair: Pair<'a>,
    obstacle: &'a ConvexPiece<'a>,
    rounding: f64,
}

impl<'a> Start<'a> {
    fn new(sweep: &'a LinearSweep, a: &'a ConvexPiece<'a>, b: &'a ConvexPiece<'a>) -> Self {
        let pair = Pair::new(a, b);
        let rounding = greater(sweep.rounding(a), sweep.rounding(b))
            + pair.noise()
            + NORMAL_ERROR * (a.size() + b.size());
        Self { sweep, pair, obstacle: b, rounding }
    }

    /// Whether the second piece is behind a plane that the motion leaves or slides along.
    fn passes_over(&self, normal: &V, gap: f64) -> bool {
        let displacement = &self.sweep.displacement;
        let is_behind =
            |normal: &V| self.pair.gap_along(normal) >= lesser(gap, self.sweep.margin) - self.rounding;
        let is_nearly_along =
            unit(displacement).is_some_and(|heading| heading.dot(normal).abs() < NEARLY_ALONG);
        (self.sweep.leaves(normal) && is_behind(normal))
            || (is_nearly_along && is_behind(&reject(normal, displacement).normalize()))
    }

    /// Whether the second piece is behind a plane that the motion presses on.
    fn is_under_pressed(&self, plane: &StartPlane) -> bool {
        !self.sweep.leaves(&plane.normal) && self.pair.gap_along(&plane.normal) >= plane.gap - self.rounding
    }

    /// Whether the pieces are far from a plane, and the motion brings them together across it. A facet that is sunk in one side
    /// of a slot is as near to the other side as that, but from the front.
    fn is_ahead(&self, plane: &StartPlane) -> bool {
        let is_far = || {
            let offset = support_point(self.obstacle, &-plane.normal) - plane.point;
            -offset.dot(&plane.normal) > NEARLY_ALONG * length(&offset) - plane.gap + self.rounding
        };
        plane.gap < -self.rounding
            && self.obstacle.core.is_bounded()
            && is_far()
            && self.pair.gap_along(&-plane.normal) >= -self.rounding
    }

    /// The contact, if the motion presses on a plane that is this pair's, though its own normal says otherwise.
    fn pressing(&self, plane: &StartPlane, limit: f64) -> Option<FirstContact> {
        let applies = !self.sweep.leaves(&plane.normal)
            && (self.pair.gap_along(&plane.normal) - plane.gap).abs() <= self.rounding
            && !self.passes_over(&plane.normal, plane.gap);
        if !applies {
            return None;
        }
        let LinearSweep { margin, displacement, .. } = *self.sweep;
        let within = margin + self.rounding;
        let own = self.pair.proximity(Request::depth(within)).ok().filter(|own| own.distance <= within)?;
        let time = greater(plane.gap - margin, 0.0) / displacement.dot(&plane.normal);
        let on_a = own.on_a + displacement * time;
        let proximity = Proximity { normal: plane.normal, distance: lesser(plane.gap, margin), on_a, ..own };
        (time <= limit).then_some(FirstContact { time, proximity })
    }
}
