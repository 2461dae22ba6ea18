//! Where a ray leaves a union of solids that it starts in. It goes from the exit of one to that of the next, for as long as
//! a point just beyond is in another.

use super::answer::FacetAnswer;
use super::local_ray::WorldRay;
use super::name::PartName;
use super::node::{Branch, Node};
use super::ray::named;
use super::view::{Parts, View};
use super::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::ConvexPiece;
use geom_convex::pair::Pair;
use geom_convex::ray::exit;
use geom_convex::region::SUM_ERROR;
use geom_core::internal::{V, greater, is_finite, sum_norm};
use geom_core::{RayHit, Real};

/// The last solid that a ray leaves.
pub struct Exit {
    /// Its normal is outward.
    pub hit: RayHit<f64>,
    /// A `t` just after it, at which the ray is in no solid.
    pub outside: f64,
}

#[derive(Clone, Copy)]
struct PartExit {
    hit: RayHit<f64>,
    part: PartName,
}

/// `None` if the ray starts in no solid. It gives up once it is past `max_t`.
pub fn ray_exit<T: Real>(parts: &dyn Parts<T>, ray: &WorldRay) -> Option<Exit> {
    let root = Node::root(View::Parts(parts), None)?;
    let frame = &root.branch()?.frame;
    let mut last = farthest_exit(&root, ray, 0.0)?;
    let mut outside = last.hit.t;
    let mut nudge = 0.0;
    while last.hit.t <= ray.max_t {
        // Parts that are meant to abut are as far apart as their stored numbers are rounded.
        let point = last.hit.point.coords;
        let relative = frame.relative(&point);
        let stored = T::widen(T::EPSILON) * sum_norm(&(frame.pivot + relative.point));
        let way = last.hit.t * sum_norm(&ray.direction);
        let rounding = SUM_ERROR * (stored + relative.error + f64::EPSILON * (sum_norm(&point) + way));
        nudge = greater(2.0 * nudge, greater(rounding / sum_norm(&ray.direction), f64::MIN_POSITIVE));
        outside = last.hit.t + nudge;
        match farthest_exit(&root, ray, outside) {
            None => break,
            // A curved part still counts as touched within its tolerance.
            Some(next) if next.part == last.part => {}
            Some(next) => (last, nudge) = (next, 0.0),
        }
    }
    Some(Exit { hit: named(last.hit, last.part), outside })
}

/// Among the solids that hold the ray's point at `t`.
fn farthest_exit<T: Real>(root: &Node<T>, ray: &WorldRay, t: f64) -> Option<PartExit> {
    let origin = Some(ray.origin + ray.direction * t).filter(is_finite)?;
    let point = ConvexPiece::point(origin);
    let mut farthest: Option<PartExit> = None;
    let _ =
        SearchLimit::within(0.0).bodies([root, &Node::root(View::Convex(point), None)?], &mut |[body, _]| {
            let found = match body {
                Node::Leaf(leaf) if leaf.piece.is_thin() || !Pair::new(&point, &leaf.piece).intersects() => {
                    None
                }
                Node::Leaf(leaf) => {
                    exit(&leaf.piece, &origin, &ray.direction).map(|hit| PartExit { hit, part: leaf.part })
                }
                Node::Branch(surface) => next_facet(surface, &origin, &ray.direction),
            };
            if let Some(found) = found
                && farthest.is_none_or(|farthest| (found.hit.t, found.part) > (farthest.hit.t, farthest.part))
            {
                farthest = Some(found);
            }
            Continue(())
        });
    let mut farthest = farthest?;
    farthest.hit.t += t;
    Some(farthest)
}

/// The next facet ahead, if a point is in or on a solid surface.
fn next_facet<T: Real>(surface: &Branch<T>, origin: &V, direction: &V) -> Option<PartExit> {
    let sheet = surface.sheet().filter(|sheet| sheet.facets.is_solid())?;
    let ray = WorldRay::new(*origin, *direction, f64::INFINITY);
    let FacetAnswer { facet, answer: mut hit } = sheet.facets.cast_at_surface(sheet.frame, &ray)?;
    hit.normal = -hit.normal;
    if hit.t == 0.0 {
        // The ray may run along the facet.
        let _ = surface.with_child(facet as u64, |facet| {
            hit = exit(&facet.envelope(), origin, direction).filter(|end| end.t > 0.0).unwrap_or(hit);
            Continue(())
        });
    } else if !sheet.facets.encloses(sheet.frame, &ConvexPiece::point(*origin)) {
        return None;
    }
    Some(PartExit { hit, part: surface.part(facet as u64) })
}
