//! A sweep that slides on from the contacts that it starts in.
//!
//! A piece taken alone has sides, which a shape that is sunk or within the margin would run into. But if it lies
//! behind the plane of a floor that the shape starts on, the shape never gets nearer to it than to that floor.

use crate::pair::{Pair, Request};
use crate::piece::ConvexPiece;
use crate::placed::Anchor;
use crate::sweep::{FirstContact, LinearSweep};
use geom_core::internal::tolerance::SLIDING;
use geom_core::internal::{Footing, StartPlane, V, greater, lesser, max_norm, reject, unit};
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
        if footing.planes.iter().any(|plane| start.passes_over(&plane.normal, plane.gap)) {
            return None;
        }
        let pressed = footing.planes.iter().find_map(|plane| start.pressing(plane));
        let at_once = pressed.map(|proximity| FirstContact { time: 0.0, proximity });
        let mut found = at_once.or_else(|| self.first_contact(a, b, verdict, limit))?;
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
    rounding: f64,
}

impl<'a> Start<'a> {
    fn new(sweep: &'a LinearSweep, a: &'a ConvexPiece<'a>, b: &'a ConvexPiece<'a>) -> Self {
        let pair = Pair::new(a, b);
        let rounding = greater(sweep.rounding(a), sweep.rounding(b))
            + pair.noise()
            + NORMAL_ERROR * (a.size() + b.size());
        Self { sweep, pair, rounding }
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

    /// The contact, if the motion presses on a plane that is this pair's, though its own normal says otherwise.
    fn pressing(&self, plane: &StartPlane) -> Option<Proximity> {
        let applies = plane.is_joint
            && !self.sweep.leaves(&plane.normal)
            && (self.pair.gap_along(&plane.normal) - plane.gap).abs() <= self.rounding;
        if !applies {
            return None;
        }
        let own = self.pair.proximity(Request::depth(self.sweep.margin)).ok()?;
        let joint = Proximity { normal: plane.normal, distance: plane.gap, ..own };
        self.sweep.starts_within(own.distance).then_some(joint)
    }
}
