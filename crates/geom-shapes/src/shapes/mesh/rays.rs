//! A ray against a mesh.

use super::geometry::PlacedMesh;
use super::solid::encloses;
use super::walls::signed_proximity;
use crate::parts::{FacetAnswer, FirstHit, LocalRay, WorldRay, search_tree};
use core::ops::ControlFlow::Continue;
use geom_convex::ConvexPiece;
use geom_convex::filter::rays;
use geom_convex::filter::rays::Cast;
use geom_core::internal::greater;
use geom_core::internal::tolerance::LEAST_MISS;
use geom_core::{RayHit, Real};

#[inline]
pub(super) fn cast<T: Real>(mesh: &PlacedMesh<T>, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
    let local = LocalRay::new(mesh.frame, ray);
    let mut first = FirstHit::up_to(ray.max_t);
    let _ = search_tree(
        &mesh.geometry.tree,
        &local.path(mesh.frame),
        first.search_limit(),
        #[inline(always)]
        |triangle| {
            first.offer(triangle, on_triangle(mesh, triangle, ray, &local));
            Continue(first.search_limit())
        },
    );
    let may_start_inside = mesh.boundary.is_some() && first.hit.is_none_or(|hit| hit.t > 0.0);
    if may_start_inside && encloses(mesh, &ConvexPiece::point(ray.origin)) {
        let FacetAnswer { facet, answer: exit } = signed_proximity(mesh, &ray.origin)?;
        return Some(FacetAnswer { facet, answer: RayHit::new(0.0, ray.origin.into(), -exit.normal) });
    }
    first.hit.map(|answer| FacetAnswer { facet: first.index, answer })
}

#[inline(always)]
fn on_triangle<T: Real>(
    mesh: &PlacedMesh<T>,
    triangle: usize,
    ray: &WorldRay,
    local: &LocalRay,
) -> Option<RayHit<f64>> {
    let [a, b, c] = mesh.geometry.corners(triangle);
    let origin = local.origin - (a - mesh.frame.pivot);
    match rays::triangle(&origin, &local.direction, &(b - a), &(c - a), local.error) {
        Cast::Miss => None,
        Cast::Hit { t, normal } => {
            let point = ray.origin + ray.direction * t;
            Some(RayHit::new(greater(t, LEAST_MISS), point.into(), mesh.frame.axes.to_world(&normal)))
        }
        Cast::Inside | Cast::Unsure => {
            geom_convex::ray::cast(&mesh.piece(triangle), &ray.origin, &ray.direction)
        }
    }
}
