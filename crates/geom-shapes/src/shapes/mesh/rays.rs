//! A ray or a segment against a mesh.

use super::geometry::PlacedMesh;
use super::solid::encloses;
use super::walls::signed_proximity;
use crate::parts::{FacetAnswer, FirstHit, Flow, LocalRay, WorldRay};
use core::ops::ControlFlow::{self, Break, Continue};
use geom_convex::exact::{Passage, passage};
use geom_convex::filter::ray_lanes::RayLanes;
use geom_convex::filter::rays;
use geom_convex::filter::rays::Cast;
use geom_convex::pair::Pair;
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::simd::on_wide_lanes;
use geom_core::internal::tolerance::{LEAST_MISS, loosened};
use geom_core::internal::{V, greater, is_finite, sum_norm};
use geom_core::{RayHit, Real};

/// A ray in the world, or a segment of a moderate length.
pub enum Span {
    Ray { origin: V, direction: V },
    Segment { start: V, end: V },
}

#[inline(always)]
pub(super) fn cast<T: Real>(mesh: &PlacedMesh<T>, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
    let local = LocalRay::new(mesh.frame, ray);
    let mut first = FirstHit::up_to(ray.max_t);
    let mut through = None;
    let _ = search(mesh, &local, first.search_limit(), |index, corners| {
        first.offer(index, on_triangle(mesh, corners, ray, &local, &mut through));
        Continue(first.search_limit())
    });
    let may_start_inside = mesh.interior.is_some() && first.hit.is_none_or(|hit| hit.t > 0.0);
    if may_start_inside && encloses(mesh, &ConvexPiece::point(ray.origin)) {
        let FacetAnswer { facet, answer: exit } = signed_proximity(mesh, &ray.origin)?;
        return Some(FacetAnswer { facet, answer: RayHit::new(0.0, ray.origin.into(), -exit.normal) });
    }
    first.hit.map(|answer| FacetAnswer { facet: first.index, answer })
}

#[inline]
pub(super) fn meets<T: Real>(mesh: &PlacedMesh<T>, span: &Span) -> bool {
    let (ray, end) = match *span {
        Span::Ray { origin, direction } => (WorldRay { origin, direction, max_t: f64::INFINITY }, None),
        Span::Segment { start, end } => {
            (WorldRay { origin: start, direction: end - start, max_t: 1.0 }, Some(end))
        }
    };
    if !is_finite(&ray.origin) {
        return false;
    }
    let local = LocalRay::new(mesh.frame, &ray);
    let limit = loosened(ray.max_t);
    let outcome = search(mesh, &local, limit, |_, corners| {
        let is_hit = match end {
            Some(end) => meets_segment(mesh, corners, &local, [ray.origin, end]),
            None => on_triangle(mesh, corners, &ray, &local, &mut None).is_some(),
        };
        if is_hit { Break(()) } else { Continue(limit) }
    });
    outcome.is_break() || encloses(mesh, &ConvexPiece::point(ray.origin))
}

/// Visits at least the triangles that a ray meets up to a limit, each with its corners.
#[inline(always)]
fn search<T: Real>(
    mesh: &PlacedMesh<T>,
    ray: &LocalRay,
    mut limit: f64,
    mut visit: impl FnMut(usize, &[V; 3]) -> ControlFlow<(), f64>,
) -> Flow {
    let triangles = &mesh.geometry.tree;
    let path = ray.path(mesh.frame);
    let lanes = RayLanes::<T>::new(
        &path.start,
        &path.direction,
        sum_norm(&ray.origin) + mesh.geometry.reach,
        path.half.x,
    );
    triangles.tree.along(&path, limit, &mut |run| {
        let leaf = triangles.lanes(run);
        let misses = on_wide_lanes!(triangles.tree.level(), _ => lanes.misses(&triangles.gather(leaf)));
        for (_, triangle) in leaf.except(misses) {
            limit = visit(triangle.index(), &triangles.corners(triangle.corners))?;
        }
        Continue(limit)
    })
}

/// A vertex that a ray passes exactly through, and when.
struct ThroughVertex {
    vertex: V,
    t: f64,
}

#[inline(always)]
fn on_triangle<T: Real>(
    mesh: &PlacedMesh<T>,
    corners @ [a, b, c]: &[V; 3],
    ray: &WorldRay,
    local: &LocalRay,
    through: &mut Option<ThroughVertex>,
) -> Option<RayHit<f64>> {
    // All the triangles around a vertex are hit there, but for those that the ray runs along.
    let mut cast = if let Some(ThroughVertex { vertex, t }) = *through
        && (*a == vertex) | (*b == vertex) | (*c == vertex)
        && let Some(normal) = rays::steeply_facing(&local.direction, [&(b - a), &(c - a)])
    {
        Cast::Hit { t, normal }
    } else {
        let origin = local.origin - (a - mesh.frame.pivot);
        rays::triangle(&origin, &local.direction, &(b - a), &(c - a), local.error)
    };
    if let Cast::Unsure = cast {
        cast = at_an_edge(mesh, corners, ray, local, through);
    }
    match cast {
        Cast::Miss => None,
        Cast::Hit { t, normal } => {
            let point = ray.origin + ray.direction * t;
            Some(RayHit::new(greater(t, LEAST_MISS), point.into(), mesh.frame.axes.to_world(&normal)))
        }
        Cast::Inside | Cast::Unsure => {
            geom_convex::ray::cast(&mesh.piece(corners), &ray.origin, &ray.direction)
        }
    }
}

/// The cast of a ray that passes within rounding of an edge or a corner.
#[inline(never)]
fn at_an_edge<T: Real>(
    mesh: &PlacedMesh<T>,
    corners @ [a, b, c]: &[V; 3],
    ray: &WorldRay,
    local: &LocalRay,
    through: &mut Option<ThroughVertex>,
) -> Cast {
    match passage(&mesh.piece(corners), &ray.origin, &ray.direction) {
        Passage::Misses => Cast::Miss,
        Passage::Crosses { side, corner } => {
            let origin = local.origin - (a - mesh.frame.pivot);
            let cast =
                rays::crossed_triangle(&origin, &local.direction, [&(b - a), &(c - a)], side, local.error);
            if let (Cast::Hit { t, .. }, Some(corner)) = (cast, corner) {
                *through = Some(ThroughVertex { vertex: corners[corner], t });
            }
            cast
        }
        Passage::Coplanar => Cast::Unsure,
    }
}

/// A segment crosses a triangle if the ray from each end through the other does.
#[inline(always)]
fn meets_segment<T: Real>(
    mesh: &PlacedMesh<T>,
    corners @ [a, b, c]: &[V; 3],
    local: &LocalRay,
    ends: [V; 2],
) -> bool {
    let exactly =
        || Pair::new(&ConvexPiece::new(Core::Segment(ends[0], ends[1])), &mesh.piece(corners)).intersects();
    let from = |origin: V, direction: V, error: f64| {
        rays::triangle(&(origin - (a - mesh.frame.pivot)), &direction, &(b - a), &(c - a), error)
    };
    match from(local.origin, local.direction, local.error) {
        Cast::Miss => false,
        Cast::Hit { .. } => {
            let end = mesh.frame.relative(&ends[1]);
            from(end.point, -local.direction, end.error).or_else(exactly)
        }
        Cast::Inside | Cast::Unsure => exactly(),
    }
}
