//! The earliest impact among the pairs of pieces.

use super::answer::PartImpact;
use super::contacts::{Ruling, is_on_outer_face, ruling};
use super::node::{Leaves, Node};
use super::view::View;
use super::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::placed::extent_along;
use geom_convex::sweep::{FirstContact, LinearSweep};
use geom_core::Real;
use geom_core::internal::{Footing, StartPlane, lesser};

/// A body may be this many times as far behind the face that it meets as it is sunk at the start,
const BEHIND: f64 = 2.0;
/// and this share of its size, for the error of a curved normal.
const LEANING: f64 = 1e-6;
/// A normal whose cosine with a floor's is below minus this may be that of the floor's back.
const OPPOSED: f64 = 0.5;

/// The earliest impact of each kind.
#[derive(Default)]
pub struct Impacts {
    pub sure: Option<PartImpact>,
    /// One that is earlier, but may be only with the side or the back of a piece of what the first shape starts on.
    pub doubted: Option<PartImpact>,
}

impl Impacts {
    pub fn first(self) -> Option<PartImpact> {
        self.doubted.or(self.sure)
    }
}

/// For shapes that do not start in contact, or a sweep that ignores leaving and starts on `footing`.
#[inline(never)]
pub fn sweep<T: Real>(views: [View<T>; 2], sweep: &LinearSweep, footing: &Footing) -> Impacts {
    let Some(nodes) = Node::roots(views) else { return Impacts::default() };
    let nodes = nodes.each_ref();
    let limit = SearchLimit::along(sweep);
    let (mut sure, mut doubted) = (None, None);
    let _ = limit.pieces(nodes, &mut |leaves| {
        let mut found = sweep.first_contact_from(footing, leaves.pieces(), &|| None, limit.get());
        let mut is_doubted = false;
        if let Some(own) = found.filter(|_| sweep.ignores_leaving) {
            (found, is_doubted) = match judge(own, leaves, nodes, sweep, footing) {
                Verdict::Passed => (None, false),
                Verdict::Met(met) => (Some(met), is_from_behind(views, &met, sweep, footing)),
                // Shapes that start apart have no piece inside the other.
                Verdict::Unexplained => (found, !footing.planes.is_empty()),
            };
        }
        if let Some(FirstContact { time, proximity }) = found {
            let impact = PartImpact { time, contact: leaves.named(proximity) };
            if is_doubted {
                impact.keep_in(&mut doubted);
            } else {
                impact.keep_in(&mut sure);
                limit.lower_to(time);
            }
        }
        Continue(())
    });
    Impacts { sure, doubted: doubted.filter(|doubted| sure.is_none_or(|sure| doubted.time < sure.time)) }
}

/// What the impact of two pieces is to their whole shapes.
enum Verdict {
    /// It has a normal that both have.
    Met(FirstContact),
    /// It is with an edge inside one, and the motion leaves the face there.
    Passed,
    /// It is with such an edge, but no face there accounts for it.
    Unexplained,
}

fn judge<T: Real>(
    impact: FirstContact,
    leaves: Leaves,
    nodes: [&Node<T>; 2],
    sweep: &LinearSweep,
    footing: &Footing,
) -> Verdict {
    if footing.planes.iter().any(|plane| plane.normal == impact.proximity.normal) {
        return Verdict::Met(impact);
    }
    let on_a = impact.proximity.on_a - sweep.displacement * impact.time;
    // A body that starts within the margin can come that near to a wall inside a solid, just as a sunk one can touch it.
    let starts_near =
        footing.planes.iter().any(|plane| plane.gap < sweep.margin - sweep.rounding(leaves.pieces()[0]));
    let distance =
        if starts_near { lesser(impact.proximity.distance, 0.0) } else { impact.proximity.distance };
    let unmoved = Proximity { on_a, distance, ..impact.proximity };
    let (normal, place) = match ruling(nodes, leaves, &unmoved) {
        Ruling::Stands => return Verdict::Met(impact),
        Ruling::Refused => return Verdict::Unexplained,
        Ruling::Replaced { normal, place } => (normal, place),
    };
    let gap = footing.planes.iter().map(|plane| plane.gap).fold(sweep.margin, lesser);
    if sweep.passes_over(leaves.pieces(), &normal, gap) {
        return Verdict::Passed;
    }
    // A neighbour that only overhangs the pieces, as a lintel does a post, offers a face that the body is far behind.
    let [own, _] = leaves.pieces();
    let sunk = -BEHIND * lesser(gap, 0.0) + sweep.rounding(own) + LEANING * own.size();
    let behind = sweep.displacement.dot(&normal) * impact.time - leaves.pair().gap_along(&normal);
    let is_of_face = || {
        let (point, outward) = if place == 0 { (on_a, normal) } else { (unmoved.on_b, -normal) };
        is_on_outer_face(nodes[place], leaves.0[place], &point, &outward, leaves.pair().noise())
    };
    if behind <= sunk && !sweep.leaves(&normal) && (footing.planes.is_empty() || is_of_face()) {
        Verdict::Met(FirstContact { proximity: Proximity { normal, ..impact.proximity }, ..impact })
    } else {
        Verdict::Unexplained
    }
}

/// Whether an impact may be that of a sunk facet with the back of the ground. A ceiling is met by the body's other side.
fn is_from_behind<T: Real>(
    views: [View<T>; 2],
    impact: &FirstContact,
    sweep: &LinearSweep,
    footing: &Footing,
) -> bool {
    let Proximity { normal, on_a, .. } = impact.proximity;
    let is_near = |plane: &StartPlane| {
        let thickness =
            |view: View<T>| view.with_envelope(|own| extent_along(own, &plane.normal)).unwrap_or(0.0);
        let height = (plane.point - (on_a - sweep.displacement * impact.time)).dot(&plane.normal);
        height.abs() < 0.5 * lesser(thickness(views[0]), thickness(views[1]))
    };
    footing
        .planes
        .iter()
        .any(|plane| plane.gap < 0.0 && plane.normal.dot(&normal) < -OPPOSED && is_near(plane))
}
