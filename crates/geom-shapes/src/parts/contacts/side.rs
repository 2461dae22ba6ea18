//! One side of a contact between two pieces, and the normals that its shape allows there.

use super::neighbours::{Obstruction, is_obstructed, obstruction, rises};
use crate::parts::intersects::do_meet;
use crate::parts::node::{Leaf, Node};
use crate::parts::probe::Probe;
use crate::parts::view::View;
use arrayvec::ArrayVec;
use geom_convex::ConvexPiece;
use geom_convex::manifold::{leading_face, nearby_normals};
use geom_convex::placed::{inner_point, support_point};
use geom_convex::region::SUM_ERROR;
use geom_core::Real;
use geom_core::internal::{V, sum_norm, unit};

/// The sine below which two normals are the same, and a neighbour does not rise. It is above the rounding of an
/// `f32` mesh, and far below any slope that is meant.
pub(super) const LEVEL: f64 = 1e-6;
/// Parts that are meant to meet do so to this many ε of the user's precision, relative to their coordinates.
pub(super) const STORED_ROUNDING: f64 = 8.0;
/// A normal that is more than this cosine, 84°, from the piece's own says nothing about the same contact.
const RELATED: f64 = 0.1;
/// To ask which side of a facet is outside, a point is lifted by this many times the rounding,
const LIFT: f64 = 2.0;
/// and moved this many towards the facet's middle, away from a wall that meets it at a sharp angle.
const INSET: f64 = 32.0;
/// A contact may be on the edge of a face, so the face is tried this share of the way to its middle.
const TOWARDS_MIDDLE: f64 = 0.1;

/// A piece where it touches another, within the whole shape that it belongs to.
pub(super) struct Side<'a, T: Real> {
    shape: &'a Node<'a, T>,
    leaf: &'a Leaf<'a>,
    /// At the contact, along the piece's own outward normal.
    probe: Probe,
    /// The normal at the front of a facet.
    pub front: Option<V>,
    is_touching: bool,
}

impl<'a, T: Real> Side<'a, T> {
    /// `noise` is the error of the point.
    pub fn new(shape: &'a Node<'a, T>, leaf: &'a Leaf<'a>, contact: SideContact, noise: f64) -> Self {
        let SideContact { point, outward, is_touching } = contact;
        let stored = shape.branch().map_or(0.0, |branch| {
            sum_norm(&(branch.frame.pivot + branch.frame.relative(&point).point)) + leaf.piece.size()
        });
        let near = noise
            + STORED_ROUNDING * T::widen(T::EPSILON) * stored
            + SUM_ERROR * f64::EPSILON * sum_norm(&point);
        let probe = Probe { point, up: outward, slope: LEVEL, near };
        Self { shape, leaf, probe, front: leaf.face_normal(), is_touching }
    }

    /// How far the parts that are meant to meet at the contact can be from it.
    pub fn rounding(&self) -> f64 {
        self.probe.near
    }

    fn is_along_front(&self, normal: &V) -> bool {
        self.front.is_some_and(|front| front.cross(normal).norm() <= LEVEL)
    }

    /// Whether the contact's normal is that of a face of the piece.
    pub fn is_at_face(&self) -> bool {
        let face = || leading_face(&self.leaf.piece, &self.probe.up);
        self.front.or_else(face).is_some_and(|face| face.cross(&self.probe.up).norm() <= LEVEL)
    }

    /// Why the shape does not have the contact's normal. `None` if it has.
    pub fn objection(&self) -> Option<Obstruction> {
        let outward = &self.probe.up;
        let of_neighbours =
            if self.is_along_front(outward) { None } else { obstruction(self.shape, &self.probe) };
        of_neighbours.or_else(|| (!self.faces_out(outward)).then(Obstruction::default))
    }

    /// Whether a normal is on a side of the surface that pushes.
    pub fn faces_out(&self, normal: &V) -> bool {
        let Some(sheet) = self.leaf.sheet() else { return true };
        if !sheet.facets.is_solid() {
            return !self.leaf.is_behind(|| self.front, normal, LEVEL);
        }
        if !self.is_touching && !sheet.facets.may_bury_facets() {
            return true;
        }
        // Asking the whole shape also finds walls between its cells or its parts, and needs no winding.
        let Probe { point, near, .. } = self.probe;
        let inward = unit(&(inner_point(&self.leaf.piece) - point)).filter(|_| self.is_along_front(normal));
        let lifted = point + (normal * LIFT + inward.unwrap_or_default() * INSET) * near;
        !contains(self.shape, lifted)
    }

    /// Whether the shape rises along `up`, more steeply than `slope`, from every one of some points.
    pub fn is_covered(&self, mut points: impl Iterator<Item = V>, up: V, slope: f64) -> bool {
        self.shape.branch().is_some()
            && !self.is_along_front(&up)
            && points.all(|point| is_obstructed(self.shape, &Probe { point, up, slope, ..self.probe }))
    }

    /// The normal nearest to the contact's that the shape has at this piece. `gap_along` measures the two pieces
    /// along an outward normal.
    pub fn clamped(&self, obstruction: &Obstruction, gap_along: impl Fn(&V) -> f64) -> Option<V> {
        let Probe { point, up: own, near, .. } = self.probe;
        let nearby = nearby_normals(&self.leaf.piece, &point, &own, near);
        // Each with where to ask the neighbours. A face needs no leave of them.
        let mut candidates = ArrayVec::<(V, Option<V>), 4>::new();
        let new_edges = nearby.edges.iter().filter(|edge| edge.normal.cross(&own).norm() > LEVEL);
        candidates.extend(new_edges.map(|edge| (edge.normal, Some(edge.middle))));
        // The range of a convex edge ends at the face beyond it.
        let beyond = obstruction.face.filter(|&up| !rises(&self.leaf.piece, &Probe { up, ..self.probe }));
        candidates.extend(beyond.into_iter().chain(nearby.face).map(|face| (face, None)));
        candidates.sort_unstable_by(|a, b| b.0.dot(&own).total_cmp(&a.0.dot(&own)));

        let is_allowed = |&(up, ask_at): &(V, Option<V>)| {
            up.dot(&own) > RELATED
                && ask_at.is_none_or(|point| !is_obstructed(self.shape, &Probe { point, up, ..self.probe }))
                && self.faces_out(&up)
        };
        let related = candidates.into_iter().find(is_allowed).map(|(normal, _)| normal);
        // A facet that a body is sunk through may have left by any edge, or by its back.
        related
            .or_else(|| self.faces(gap_along).filter(|_| self.is_touching).find(|face| self.faces_out(face)))
    }

    /// The two normals of a facet, first the one that the other piece is less far behind.
    pub fn faces(&self, gap_along: impl Fn(&V) -> f64) -> impl Iterator<Item = V> {
        let sides = |front: V| {
            if gap_along(&front) >= gap_along(&-front) { [front, -front] } else { [-front, front] }
        };
        self.front.map(sides).into_iter().flatten()
    }
}

/// Where a piece touches another, or is nearest to it.
pub(super) struct SideContact {
    pub point: V,
    /// The unit normal from the piece towards the other.
    pub outward: V,
    pub is_touching: bool,
}

/// Whether a normal, at a point of a facet that is touched, is on a side of the surface that pushes.
pub fn faces_out<T: Real>(shape: &Node<T>, facet: &Leaf, point: &V, outward: &V, noise: f64) -> bool {
    let contact = SideContact { point: *point, outward: *outward, is_touching: true };
    Side::new(shape, facet, contact, noise).faces_out(outward)
}

/// The normals of some faces of a piece whose middles are on the outside of its whole shape. A facet gives one at most: if both
/// its sides are outside, that towards a point.
pub fn outer_faces<T: Real>(shape: &Node<T>, leaf: &Leaf, towards: &V, noise: f64) -> ArrayVec<V, 7> {
    let middle = inner_point(&leaf.piece);
    if let Some(front) = leaf.face_normal() {
        let sides = if front.dot(&(towards - middle)) >= 0.0 { [front, -front] } else { [-front, front] };
        return sides
            .into_iter()
            .find(|side| faces_out(shape, leaf, &middle, side, noise))
            .into_iter()
            .collect();
    }
    let is_outer = |face: &V| is_uncovered(shape, leaf, &middle_of_face(leaf, face), face, noise);
    let axes = (0..3).flat_map(|axis| [V::ith(axis, 1.0), V::ith(axis, -1.0)]);
    let directions = axes.chain(unit(&(towards - middle))).filter(|_| leaf.piece.core.is_bounded());
    directions.filter_map(|direction| leading_face(&leaf.piece, &direction)).filter(is_outer).collect()
}

/// Whether a normal at a point of a piece is that of a face which is on the outside of the whole shape, at its middle and
/// towards that point.
pub fn is_on_outer_face<T: Real>(shape: &Node<T>, leaf: &Leaf, point: &V, outward: &V, noise: f64) -> bool {
    let is_along = |face: V| face.cross(outward).norm() <= LEVEL;
    if let Some(front) = leaf.face_normal() {
        return is_along(front) && faces_out(shape, leaf, &inner_point(&leaf.piece), outward, noise);
    }
    let is_outer = |face: &V| {
        let middle = middle_of_face(leaf, face);
        [middle, point.lerp(&middle, TOWARDS_MIDDLE)]
            .iter()
            .all(|point| is_uncovered(shape, leaf, point, face, noise))
    };
    leading_face(&leaf.piece, outward)
        .is_some_and(|face| is_along(face) && (!leaf.piece.core.is_bounded() || is_outer(&face)))
}

fn middle_of_face(leaf: &Leaf, face: &V) -> V {
    let middle = inner_point(&leaf.piece);
    middle + face * (support_point(&leaf.piece, face) - middle).dot(face)
}

/// Whether no other piece lies on a face of a solid one, at some point.
fn is_uncovered<T: Real>(shape: &Node<T>, leaf: &Leaf, point: &V, face: &V, noise: f64) -> bool {
    let contact = SideContact { point: *point, outward: *face, is_touching: true };
    !contains(shape, point + face * LIFT * Side::new(shape, leaf, contact, noise).rounding())
}

fn contains<T: Real>(shape: &Node<T>, point: V) -> bool {
    Node::root(View::Convex(ConvexPiece::point(point)), None).is_some_and(|point| do_meet([shape, &point]))
}
