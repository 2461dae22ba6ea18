//! The yes/no test: a filter for the two kinds of core, then certified GJK, then exact arithmetic.

use super::flats;
use super::hull_balls;
use super::placed_pair::Pair;
use crate::exact::convex::ExactPair;
use crate::exact::exact_core::VertexName;
use crate::filter::spans::LineSpan;
use crate::filter::{spans, triangles};
use crate::piece::ConvexPiece;
use crate::placed::PlacedCore;
use crate::placed::PlacedCore::{Box, Hull, Point, Ray, Triangle};
use core::hint::select_unpredictable;
use geom_core::internal::{V, length};
use geom_exact::Verdict;
use geom_gjk::{Gjk, InnerBall, Proximity, Vertex};

/// What placing two boxes adds to the error of a gap, in position errors: one for each centre and each set of axes.
const BOX_PLACEMENT: f64 = 4.0;

/// To search more vertices of a hull would cost more than the steps of the exact test that it saves.
const MOST_SEARCHED: usize = 1024;

/// Whether two pieces meet.
#[inline]
pub fn do_meet([a, b]: [&ConvexPiece; 2]) -> bool {
    hull_balls::estimate(a, b)
        .map_or(Verdict::Unsure, |estimate| estimate.verdict())
        .or_else(|| Pair::new(a, b).intersects())
}

/// Whether two pieces are at most a finite `distance` apart. It is as exact as their verdict.
#[inline]
pub fn are_within([a, b]: [&ConvexPiece; 2], distance: f64) -> bool {
    let [own, rounding, _] = a.radii;
    do_meet([&ConvexPiece { radii: [own, rounding, distance], ..*a }, b])
}

impl Pair<'_> {
    pub fn intersects(&self) -> bool {
        self.decide(&mut None)
    }

    /// Whether floats alone prove that the pieces meet.
    pub fn surely_intersects(&self) -> bool {
        self.verdict_in_floats(&mut None) == Verdict::Overlapping
    }

    /// The verdict. If it took GJK, that is left in `gjk` for a measurement to resume.
    pub(super) fn decide<'s>(&'s self, gjk: &mut Option<Gjk<'s, Self>>) -> bool {
        if self.b.is_flat() {
            return flats::intersects(self);
        }
        if let (Ray(a), Ray(b)) = (&self.a, &self.b) {
            return !lines_are_apart(self, a, b) && self.exact(b.start - a.start).intersects();
        }
        self.verdict_in_floats(gjk).or_else(|| {
            let gjk = gjk.get_or_insert_with(|| self.start_gjk(&self.a_to_b()));
            if !self.is_exact() {
                return self.is_within_tolerance(gjk);
            }
            let has_volume = matches!(self.b, Box(_) | Hull { .. });
            let may_be_deep = has_volume && gjk.upper_bound() <= self.frame.position_error;
            (may_be_deep && gjk.proves_overlap()) || self.exact_after(gjk).intersects()
        })
    }

    /// The exact test, which goes on from where a run in floats ended.
    fn exact_after(&self, gjk: &Gjk<'_, Self>) -> ExactPair<'_> {
        let names = |Vertex { point, on_a }: &Vertex| {
            Some([name_at(&self.a, on_a)?, name_at(&self.b, &(on_a - point))?])
        };
        let simplex = gjk.vertices().iter().map(names).collect::<Option<_>>().unwrap_or_default();
        ExactPair { simplex, ..self.exact(gjk.separation().normal) }
    }

    /// The filter for the two kinds of core, and then GJK.
    #[inline(always)]
    pub(crate) fn verdict_in_floats<'s>(&'s self, gjk: &mut Option<Gjk<'s, Self>>) -> Verdict {
        let filtered = filter(self);
        if filtered != Verdict::Unsure {
            return filtered;
        }
        let center = self.a.middle() - self.b.middle();
        let inner =
            self.a.inradius().zip(self.b.inradius()).map(|(a, b)| InnerBall { center, radius: a + b });
        gjk.insert(self.start_gjk(&-center)).decide(self.radius() + self.touch_tolerance, inner)
    }

    /// The verdict on curved shapes that GJK left open. They are nearly always at the very edge of what counts as
    /// touching, but a run can also stall on shapes that are well apart.
    fn is_within_tolerance(&self, gjk: &mut Gjk<'_, Self>) -> bool {
        let reach = self.radius() + self.touch_tolerance + self.frame.position_error;
        if !(gjk.upper_bound() <= reach + self.touch_tolerance && gjk.is_upper_bound_proven()) {
            gjk.converge(self.tolerance());
        }
        !(gjk.lower_bound() > reach)
    }

    /// Whether a float test that is particular to the two kinds of core settles this pair. Only the test of the
    /// manual's table of pairs asks.
    pub fn is_filtered(&self) -> bool {
        match (&self.a, &self.b) {
            (Ray(a), Ray(b)) => lines_are_apart(self, a, b),
            _ => self.b.is_flat() || filter(self) != Verdict::Unsure,
        }
    }
}

/// The vertex of a core that is nearest to a point, unless that takes long to find.
fn name_at(core: &PlacedCore, point: &V) -> Option<VertexName> {
    let nearest = |vertices: &[V], point: &V| {
        let squares = vertices.iter().map(|vertex| (vertex - point).norm_squared()).enumerate();
        squares.fold((0, f64::INFINITY), |best, next| select_unpredictable(next.1 < best.1, next, best)).0
    };
    let at_point = |point: usize| VertexName { point, corner: V::zeros() };
    let at_corner = |corner: V| VertexName { point: 0, corner };
    match core {
        Point(_) => Some(at_point(0)),
        PlacedCore::Segment(span) => Some(at_point(nearest(&[span.start, span.at(1.0)], point))),
        Triangle(corners) => Some(at_point(nearest(corners, point))),
        Box(cuboid) => Some(at_corner(cuboid.to_local(point).map(|x| 1.0_f64.copysign(x)))),
        Hull { hull, center, axes, stretch } if hull.offsets.len() <= MOST_SEARCHED => Some(at_corner(
            hull.vertices[nearest(&hull.offsets, &(axes.to_local(&(point - center)) / *stretch))],
        )),
        _ => None,
    }
}

#[inline(always)]
fn filter(pair: &Pair) -> Verdict {
    let radius = pair.radius();
    let error = pair.frame.position_error;
    // The triangle filters measure from a corner or a centre, not from the frame's origin.
    let size = 2.0 * pair.frame.size;
    match (&pair.a, pair.a.bounded_span(), &pair.b, pair.b.bounded_span()) {
        (_, Some(a), _, Some(b)) => spans::span_span(&a, &b, radius, error).verdict(),
        (Point(point), _, Triangle([a, b, c]), _) => {
            spans::ball_triangle(&[a - point, b - point, c - point], radius, error)
        }
        (Point(point), _, Box(cuboid), _) => {
            let local = cuboid.to_local(point);
            if (local.abs() - cuboid.half).max() < -error {
                return Verdict::Overlapping;
            }
            let between = spans::excess(&local, &cuboid.half);
            spans::certify(&between, between.dot(&between), radius, error).verdict()
        }
        (_, Some(span), Box(cuboid), _) if radius > 0.0 => {
            let local = LineSpan::segment(cuboid.to_local(&span.start), cuboid.axes.to_local(&span.edge));
            spans::span_box(&local, &cuboid.half, radius, error).verdict()
        }
        (Point(point), _, PlacedCore::Frustum(frustum), _) => {
            let Proximity { distance, normal, .. } = frustum.proximity_from(point);
            let reach = radius + pair.touch_tolerance + error;
            if distance <= reach {
                Verdict::Overlapping
            } else if (frustum.support(&-normal) - point).dot(&normal) > reach {
                Verdict::Apart
            } else {
                Verdict::Unsure
            }
        }
        _ if radius > 0.0 => Verdict::Unsure,
        (Triangle([a, b, c]), _, Triangle([d, e, f]), _) => {
            triangles::triangle_triangle(&[b - a, c - a], &[d - a, e - a, f - a], size, error).verdict()
        }
        (Triangle([a, b, c]), _, Box(cuboid), _) => {
            let local = [cuboid.to_local(a), cuboid.to_local(b), cuboid.to_local(c)];
            triangles::triangle_box(&local, &cuboid.half, size, error).verdict()
        }
        (Box(a), _, Box(b), _) => {
            let boxes = a.paired_with(b);
            geom_sat::verdict(&boxes, boxes.error() + BOX_PLACEMENT * error)
        }
        _ => Verdict::Unsure,
    }
}

/// Whether the whole lines of two rays are too far apart. No other direction can prove a miss, since
/// it would have to be exactly across both.
fn lines_are_apart(pair: &Pair, a: &LineSpan, b: &LineSpan) -> bool {
    let across = a.edge.cross(&b.edge);
    let error = pair.frame.position_error * a.edge.dot(&a.edge);
    (b.start - a.start).dot(&across).abs() > pair.radius() * length(&across) + error
}
