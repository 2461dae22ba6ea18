//! What a straight sweep that ignores leaving starts in, if either shape is made of parts.

use super::movers::Movers;
use crate::parts::{self, Bed, PartProximity, StartContacts, View};
use geom_convex::placed::{diagonal, extent_along, inradius};
use geom_convex::sweep::LinearSweep;
use geom_core::Real;
use geom_core::internal::{Footing, PlaneSource, StartPlane, V, greater, lesser, round_up};

/// A convex body may slip into a seam if a ball inside it is under this share of its diagonal,
const THIN: f64 = 0.01;
/// or under this many times its depth.
const DEPTHS: f64 = 2.0;
/// Two planes whose cosine is below minus this are the sides of a slot.
const OPPOSITE: f64 = 0.999;
/// A body rests on nothing if it is deeper than this share of its diagonal, which is a quarter of the side of a cube.
const SHALLOW: f64 = 0.15;
/// The way out of a corner may be this many times the depth in any one side.
const CORNER: f64 = 2.0;

/// `known` is what the first shape starts on in a scene that the second is part of. That is surer than the second alone.
pub fn start_contacts<T: Real>(
    views: [View<T>; 2],
    sweep: &LinearSweep,
    known: &Footing,
) -> Option<StartContacts> {
    let rounding = views[0].with_envelope(|envelope| sweep.rounding(envelope))?;
    let mut start = StartContacts::new(views, round_up(sweep.margin + rounding))?;
    let planes = &mut start.footing.planes;
    let body = usize::from(size(views[1]) < size(views[0]));
    let needs_bed = known.planes.is_empty()
        && least_gap(planes) <= rounding
        && matches!(views[1 - body], View::Parts(_))
        && may_miss_a_face(views[body], planes);
    let bed = start
        .deepest
        .filter(|_| needs_bed)
        .and_then(|deepest| bed(views, sweep.margin, deepest))
        .filter(|bed| is_shallow(views, lesser(bed.gap, least_gap(&bed.faces))));
    let (surer, gap) = bed.as_ref().map_or((&known.planes, f64::INFINITY), |bed| (&bed.faces, bed.gap));
    // Pieces in a seam or a wedge may also have offered a way out through the ground, or through the body.
    planes.retain(|plane| bed.is_none() || plane.gap >= CORNER * lesser(gap, 0.0) - rounding);
    if surer.iter().any(|plane| plane.source == PlaneSource::Bed) {
        let deepest = lesser(gap, least_gap(surer)) - rounding;
        let thickness =
            |normal: &V| views[body].with_envelope(|own| extent_along(own, normal)).unwrap_or(0.0);
        planes.retain(|plane| plane.gap >= greater(deepest, -0.5 * thickness(&plane.normal)));
        planes.iter_mut().for_each(|plane| plane.source = PlaneSource::Pair);
        start.is_inside = false;
    }
    planes.splice(..0, surer.iter().copied());
    Some(start)
}

/// Whether the smaller shape is no more than a little sunk, at this signed distance.
pub fn is_shallow<T: Real>(views: [View<T>; 2], gap: f64) -> bool {
    -gap <= SHALLOW * lesser(size(views[0]), size(views[1]))
}

fn size<T: Real>(view: View<T>) -> f64 {
    view.with_envelope(diagonal).flatten().unwrap_or(f64::INFINITY)
}

/// What a sliding sweep would find the smaller shape to start in.
fn bed<T: Real>(views: [View<T>; 2], margin: f64, start: PartProximity) -> Option<Bed> {
    let movers = Movers::straight(V::zeros());
    let sweep = movers.sweep(&views, margin)?;
    parts::bed(views, &sweep, movers.leaving(&views, &sweep, f64::INFINITY)?, start)
}

pub fn least_gap(planes: &[StartPlane]) -> f64 {
    planes.iter().map(|plane| plane.gap).fold(f64::INFINITY, lesser)
}

/// Whether the `planes` of its pieces' contacts may not be the faces that a body is in. They may be those of seams.
fn may_miss_a_face<T: Real>(body: View<T>, planes: &[StartPlane]) -> bool {
    let fits_into_seams = |radius: f64| radius < greater(THIN * size(body), -DEPTHS * least_gap(planes));
    let is_opposite = |one: &StartPlane, other: &StartPlane| one.normal.dot(&other.normal) < -OPPOSITE;
    // A wedged body has only the joint plane of its way out.
    let may_be_in_slot = |one: &StartPlane| {
        one.source == PlaneSource::Joint || planes.iter().any(|other| is_opposite(one, other))
    };
    match body {
        View::Empty => false,
        // One with no inside has no side to be lifted to.
        View::Convex(piece) => {
            !piece.is_thin()
                && (inradius(&piece).is_some_and(fits_into_seams) || planes.iter().any(may_be_in_slot))
        }
        View::Parts(_) => true,
    }
}
