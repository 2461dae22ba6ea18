//! Each query for any two shapes, in `f64`. Convex pairs go to `geom-convex`, and all others to `parts`.
//!
//! A measurement that is told the verdict starts afresh, and rounds differently from one that goes on from it. So
//! every query passes on the verdict of a fast row, and they agree to the last bit.

use super::slide;
use crate::parts;
use crate::parts::PartName;
use crate::parts::View::{Convex, Empty, Parts};
use crate::parts::{CommonPoint, PartImpact, PartProximity, View, WorldRay};
use crate::shapes::built_in::Ray;
use crate::shapes::{AsShapeRef, ShapeRef};
use geom_convex::manifold::{RawManifold, rounds_within};
use geom_convex::pair::{Need, NoProximity, Pair, Request, are_within, do_meet};
use geom_convex::sweep::{FirstContact, LinearSweep};
use geom_convex::{Pose, PoseChain};
use geom_core::internal::{Footing, LastAxis, V, is_finite, length, unit, widen};
use geom_core::{RayHit, Real};

/// Gives the verdict of a fast row, for a query that seldom needs it.
type FastVerdict<T> = fn(ShapeRef<T>, ShapeRef<T>) -> Option<bool>;

#[inline(never)]
pub fn intersects<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> bool {
    match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => false,
        [Convex(a), Convex(b)] => do_meet([a, b]),
        views @ ([Parts(_), _] | [_, Parts(_)]) => parts::intersects(*views),
    }
}

/// `distance` is positive.
#[inline(never)]
pub fn is_within<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, distance: f64) -> bool {
    match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => false,
        _ if distance == f64::INFINITY => true,
        [Convex(a), Convex(b)] => are_within([a, b], distance),
        views @ ([Parts(_), _] | [_, Parts(_)]) => parts::is_within(*views, None, distance),
    }
}

/// The verdict of a pair that its fast row leaves unsure.
#[cold]
#[inline(never)]
pub fn settle<T: Real>(a: &impl AsShapeRef<T>, b: &impl AsShapeRef<T>) -> bool {
    intersects(a.as_shape_ref(), b.as_shape_ref())
}

/// Its distance is positive exactly when the shapes are apart.
#[inline(never)]
pub fn proximity<T: Real>(
    a: ShapeRef<T>,
    b: ShapeRef<T>,
    request: Request,
) -> Result<PartProximity, NoProximity> {
    match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => Err(NoProximity::Beyond),
        [Convex(a), Convex(b)] => Pair::new(a, b).proximity(request).map(PartProximity::whole),
        views @ ([Parts(_), _] | [_, Parts(_)]) => {
            let stops_if_meeting = request.need == Need::Distance;
            // The verdict is the cheaper search, unless it is for a point, whose one search gives both.
            let asks_first = stops_if_meeting && as_point(a).or(as_point(b)).is_none();
            if asks_first && request.verdict.unwrap_or_else(|| parts::intersects(*views)) {
                return Err(NoProximity::Meeting);
            }
            let found = between_parts([a, b], views, None, request)?;
            if stops_if_meeting && found.distance() <= 0.0 { Err(NoProximity::Meeting) } else { Ok(found) }
        }
    }
}

/// [`is_within`], with `a` under one more pose. `distance` is finite.
pub fn posed_is_within<T: Real>(a: ShapeRef<T>, pose: &Pose, b: ShapeRef<T>, distance: f64) -> bool {
    let chain = Some(&PoseChain { pose, parent: None });
    match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => false,
        [Convex(a), Convex(b)] => are_within([&a.under(chain), b], distance),
        views @ ([Parts(_), _] | [_, Parts(_)]) => parts::is_within(*views, chain, distance),
    }
}

/// The signed proximity, with `a` under any `pose`. `None` if a shape is empty, or they are well beyond `within`.
pub fn posed_proximity<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    pose: Option<&Pose>,
    within: f64,
) -> Option<PartProximity> {
    let chain = pose.map(|pose| PoseChain { pose, parent: None });
    let request = Request::depth(within);
    match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => None,
        [Convex(a), Convex(b)] => {
            Pair::new(&a.under(chain.as_ref()), b).proximity(request).ok().map(PartProximity::whole)
        }
        views @ ([Parts(_), _] | [_, Parts(_)]) => between_parts([a, b], views, pose, request).ok(),
    }
}

/// The first shape is under `pose`.
fn between_parts<T: Real>(
    shapes: [ShapeRef<T>; 2],
    views: &[View<T>; 2],
    pose: Option<&Pose>,
    request: Request,
) -> Result<PartProximity, NoProximity> {
    by_own_loop(shapes, views, pose, request.need).map_or_else(|| parts::proximity(*views, pose, request), Ok)
}

/// Some shapes have a loop of their own for a point in the world.
fn by_own_loop<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    views: &[View<T>; 2],
    pose: Option<&Pose>,
    need: Need,
) -> Option<PartProximity> {
    match (as_point(a), as_point(b), views) {
        (Some(point), _, [_, Parts(other)]) if pose.is_none() => {
            parts::from_point(&point, *other, None, need)
        }
        (_, Some(point), [Parts(other), _]) => {
            parts::from_point(&point, *other, pose, need).map(|found| found.flipped())
        }
        _ => None,
    }
}

fn as_point<T: Real>(shape: ShapeRef<T>) -> Option<V> {
    if let ShapeRef::Point(point) = shape { Some(widen(&point.coords)) } else { None }
}

/// `None` if the shapes do not meet. A shape that is a point is itself the answer.
pub fn common_point<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> Option<CommonPoint> {
    let found = match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => None,
        [Convex(a), Convex(b)] => {
            let pair = Pair::new(a, b);
            pair.intersects().then(|| CommonPoint { point: pair.common_point(), parts: Default::default() })
        }
        views @ ([Parts(_), _] | [_, Parts(_)]) => parts::common_point(*views),
    }?;
    Some(CommonPoint { point: as_point(a).or(as_point(b)).unwrap_or(found.point), ..found })
}

/// Reports the manifold of each pair of parts within `margin`, which is not negative.
#[inline(never)]
pub fn manifolds<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    verdict: FastVerdict<T>,
    margin: T,
    last: &mut LastAxis,
    report: &mut dyn FnMut(&RawManifold, [PartName; 2]),
) {
    match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => {}
        [Convex(first), Convex(second)] => {
            let pair = Pair::new(first, second);
            if let Some(found) = RawManifold::of_pair(&pair, margin, last, || verdict(a, b)) {
                report(&found, Default::default());
            }
        }
        views @ ([Parts(_), _] | [_, Parts(_)]) => {
            // A surface's own loop rounds differently from the walk. It has the say on the margin, as in `contact`.
            let nearest = by_own_loop([a, b], views, None, Need::Distance);
            if nearest.is_some_and(|nearest| !rounds_within(nearest.distance(), margin)) {
                return;
            }
            let mut has_reported = false;
            parts::manifolds(*views, margin, &mut |manifold, parts| {
                has_reported = true;
                report(manifold, parts);
            });
            if let Some(nearest) = nearest.filter(|_| !has_reported) {
                report(&RawManifold::Single(nearest.proximity), nearest.parts);
            }
        }
    }
}

/// `footing` is what `a` starts on among other shapes.
pub fn sweep<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    sweep: &LinearSweep,
    verdict: FastVerdict<T>,
    footing: &Footing,
) -> Option<PartImpact> {
    match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => None,
        [Convex(first), Convex(second)] => {
            let FirstContact { time, proximity } =
                sweep.first_contact_from(footing, [first, second], &|| verdict(a, b), 1.0)?;
            Some(PartImpact { time, contact: PartProximity::whole(proximity) })
        }
        views @ ([Parts(_), _] | [_, Parts(_)]) => {
            let at_start = || {
                let contact = between_parts([a, b], views, None, Request::depth(sweep.margin)).ok()?;
                sweep.starts_within(contact.distance()).then_some(PartImpact { time: 0.0, contact })
            };
            let on_the_way = || parts::sweep(*views, sweep, footing).first();
            if sweep.ignores_leaving {
                slide::first_impact(*views, sweep, footing)
            } else if sweep.margin > 0.0 || views.iter().any(View::may_enclose) {
                at_start().or_else(on_the_way)
            } else {
                // Any contact at the start is then the exact verdict of two pieces, which the sweep meets at once.
                on_the_way().map(|first| if first.time == 0.0 { at_start().unwrap_or(first) } else { first })
            }
        }
    }
}

/// The unit direction and the length of a translation of `a` after which shapes that meet just touch, or nearly.
pub fn way_out<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> Option<(V, f64)> {
    let of_contact = || {
        let found = proximity(a, b, Request::depth(0.0)).ok().filter(|found| found.distance().is_finite())?;
        Some((-found.proximity.normal, -found.distance()))
    };
    match &[a.view(), b.view()] {
        [Empty, _] | [_, Empty] => None,
        [Convex(_), Convex(_)] => of_contact(),
        views @ ([Parts(_), _] | [_, Parts(_)]) => {
            let of_search = parts::way_apart(*views).and_then(|apart| Some((-unit(&apart)?, length(&apart))));
            of_search.or_else(of_contact)
        }
    }
}

/// The first hit. It may be past `max_t`, which only spares the search of farther parts.
#[inline(never)]
pub fn cast_ray<T: Real>(shape: ShapeRef<T>, ray: &Ray<T>, max_t: f64) -> Option<RayHit<f64>> {
    let (origin, direction) = (widen(&ray.origin().coords), widen(&ray.direction()));
    if !is_finite(&origin) {
        return None;
    }
    match &shape.view() {
        Empty => None,
        Convex(piece) => geom_convex::ray::cast(piece, &origin, &direction),
        Parts(parts) => parts::cast_ray(*parts, &WorldRay::new(origin, direction, max_t)),
    }
}
