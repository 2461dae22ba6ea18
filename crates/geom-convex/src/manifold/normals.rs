//! The normals that a piece has around one of its points: what a contact's normal can be clamped to.

use super::feature::Feature;
use crate::piece::ConvexPiece;
use crate::placed::LonePiece;
use arrayvec::ArrayVec;
use geom_core::internal::{V, reject, unit};

/// A point is on an edge if it is this near, relative to the edge's length. That is the accuracy of a witness.
const ON_EDGE: f64 = 1e-6;

/// An outward normal of a piece along one of its edges.
#[derive(Clone, Copy)]
pub struct EdgeNormal {
    pub normal: V,
    /// Where the piece has it, half way along the edge.
    pub middle: V,
}

pub struct NearbyNormals {
    /// That of the face which leads, unless there is none or it is edge-on.
    pub face: Option<V>,
    /// For each edge through the point, its normal that is nearest to the direction.
    pub edges: ArrayVec<EdgeNormal, 2>,
}

/// The outward normal of the face of a piece that leads along a unit vector.
pub fn leading_face(piece: &ConvexPiece, direction: &V) -> Option<V> {
    let core = LonePiece::new(piece).core;
    let mut feature = Feature::none();
    feature.lead(&core, direction, f64::EPSILON);
    feature.normal
}

/// The normals around `point`, which is the piece's farthest along the unit vector `direction` to within `error`.
pub fn nearby_normals(piece: &ConvexPiece, point: &V, direction: &V, error: f64) -> NearbyNormals {
    let LonePiece { frame, core, .. } = LonePiece::new(piece);
    let mut feature = Feature::none();
    feature.lead(&core, direction, f64::EPSILON);
    let radius = piece.radius() * frame.scale;
    let on_core = frame.between(&frame.origin, point) - direction * radius;

    let corners = &feature.corners;
    let side_count = match corners.len() {
        _ if feature.rim.is_some() => 0,
        count @ 0..=2 => count / 2,
        count => count,
    };
    let normal_along = |side: usize| {
        let start = corners[side].point;
        let edge = corners[(side + 1) % corners.len()].point - start;
        let allowance = ON_EDGE * edge.norm() + error * frame.scale;
        if reject(&(on_core - start), &edge).norm() > allowance {
            return None;
        }
        let normal = unit(&reject(direction, &edge))?;
        let middle = frame.point_to_world(&(start + edge * 0.5 + normal * radius));
        ((core.support(&normal) - start).dot(&normal) <= allowance).then_some(EdgeNormal { normal, middle })
    };
    NearbyNormals { face: feature.normal, edges: (0..side_count).filter_map(normal_along).take(2).collect() }
}
