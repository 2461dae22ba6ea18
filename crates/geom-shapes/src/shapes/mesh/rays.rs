//! A ray or a segment against a mesh.

use super::geometry::PlacedMesh;
use super::solid::encloses;
use super::walls::signed_proximity;
use crate::parts::{FacetAnswer, FirstHit, Flow, LeafTriangle, LocalRay, WorldRay};
use core::ops::ControlFlow::{self, Break, Continue};
use geom_convex::exact::{Passage, passage};
use geom_convex::filter::ray_lanes::{FourPoints, RayLanes};
use geom_convex::filter::rays;
use geom_convex::filter::rays::Cast;
use geom_convex::pair::Pair;
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::simd::set_bits;
use geom_core::internal::tolerance::{LEAST_MISS, loosened};
use geom_core::internal::{V, greater, is_finite, sum_norm};
use geom_core::{RayHit, Real};
use nalgebra::Point3;

/// A ray in the world, or a segment of a moderate length.
pub enum Span {
    Ray { origin: V, direction: V },
    Segment { start: V, end: V },
}

#[inline]
pub(super) fn cast<T: Real>(mesh: &PlacedMesh<T>, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
    let local = LocalRay::new(mesh.frame, ray);
    let mut first = FirstHit::up_to(ray.max_t);
    let _ = search(mesh, &local, first.search_limit(), |index, corners| {
        first.offer(index, on_triangle(mesh, corners, ray, &local));
        Continue(first.search_limit())
    });
    let may_start_inside = mesh.boundary.is_some() && first.hit.is_none_or(|hit| hit.t > 0.0);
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
            None => on_triangle(mesh, corners, &ray, &local).is_some(),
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
        let leaf = triangles.leaf(run);
        let candidates = !lanes.misses(&gather(&triangles.vertices, leaf)) & ((1 << leaf.len()) - 1);
        for triangle in set_bits(candidates).map(|lane| &leaf[lane]) {
            limit = visit(triangle.index(), &triangles.corners(triangle.corners))?;
        }
        Continue(limit)
    })
}

/// The corners of a leaf's triangles. The last triangle fills the lanes that are left.
#[inline(always)]
fn gather<T: Real>(vertices: &[Point3<T>], leaf: &[LeafTriangle]) -> [FourPoints<T>; 3] {
    let triangle = |lane: usize| &leaf[lane.min(leaf.len() - 1)].corners;
    let triangles = [triangle(0), triangle(1), triangle(2), triangle(3)];
    let corner = |which: usize| {
        let point = |lane: usize| &vertices[triangles[lane][which] as usize];
        let (a, b, c, d) = (point(0), point(1), point(2), point(3));
        [[a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z]]
    };
    [corner(0), corner(1), corner(2)]
}

#[inline(always)]
fn on_triangle<T: Real>(
    mesh: &PlacedMesh<T>,
    corners @ [a, b, c]: &[V; 3],
    ray: &WorldRay,
    local: &LocalRay,
) -> Option<RayHit<f64>> {
    let origin = local.origin - (a - mesh.frame.pivot);
    let mut cast = rays::triangle(&origin, &local.direction, &(b - a), &(c - a), local.error);
    if let Cast::Unsure = cast {
        cast = at_an_edge(mesh, corners, ray, local);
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
) -> Cast {
    match passage(&mesh.piece(corners), &ray.origin, &ray.direction) {
        Passage::Misses => Cast::Miss,
        Passage::Crosses { side } => {
            let origin = local.origin - (a - mesh.frame.pivot);
            rays::crossed_triangle(&origin, &local.direction, [&(b - a), &(c - a)], side, local.error)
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
