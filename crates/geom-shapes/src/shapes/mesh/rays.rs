//! A ray or a segment against a mesh, which it may start inside.

use super::geometry::PlacedMesh;
use super::solid::encloses;
use super::walls::signed_proximity;
use crate::parts::{FacetAnswer, Span, WorldRay};
use geom_convex::ConvexPiece;
use geom_core::internal::is_finite;
use geom_core::{RayHit, Real};

#[inline(always)]
pub(super) fn cast<T: Real>(mesh: &PlacedMesh<T>, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
    // From outside, a solid shows only its front, however it is wound.
    let first = mesh
        .surface()
        .first_hit(&WorldRay { skips_backs: ray.skips_backs && mesh.interior.is_none(), ..*ray });
    let may_start_inside = mesh.interior.is_some() && first.is_none_or(|hit| hit.answer.t > 0.0);
    if may_start_inside && encloses(mesh, &ConvexPiece::point(ray.origin)) {
        let FacetAnswer { facet, answer: exit } = signed_proximity(mesh, &ray.origin)?;
        return Some(FacetAnswer { facet, answer: RayHit::new(0.0, ray.origin.into(), -exit.normal) });
    }
    first
}

#[inline]
pub(super) fn meets<T: Real>(mesh: &PlacedMesh<T>, span: &Span) -> bool {
    let start = span.start();
    is_finite(&start) && (mesh.surface().meets(span) || encloses(mesh, &ConvexPiece::point(start)))
}
