//! How a body lies to one facet of the ground, by the cheapest measure that holds.

use super::ground::Facet;
use geom_convex::Proximity;
use geom_convex::pair::Need;
use geom_convex::region::LocalBody;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{V, face_normal, lesser, sqrt};
use geom_gjk::project_on_triangle;

/// A triangle whose squared sine is above this gets its normal from a plain cross product, to 64ε.
const SLIVER: f64 = 1.0 / 1024.0;
/// A projection may be this share of the doubt from its proof, which is still several roundings.
const PROOF_ERROR: f64 = 1.0 / 64.0;

/// The body's lowest point over the plane of a facet.
pub(super) struct Approach<'a> {
    pub facet: &'a Facet,
    /// The facet's normal on the side of the body's middle.
    pub face: V,
    pub is_at_front: bool,
    /// That of the core.
    lowest: V,
    /// Between the plane and the body. No contact with the facet is deeper.
    pub gap: f64,
    /// Whether the lowest point is over the facet, or under it.
    pub is_over_face: bool,
}

impl<'a> Approach<'a> {
    /// `None` if the facet has no area.
    #[inline(always)]
    pub fn new(facet: &'a Facet, body: &LocalBody) -> Option<Self> {
        let [a, b, c] = &facet.corners;
        let (first, second) = (b - a, c - a);
        let cross = first.cross(&second);
        let square = cross.norm_squared();
        let is_plain = square > SLIVER * first.norm_squared() * second.norm_squared() + UNDERFLOW;
        let front = if is_plain { cross / sqrt(square) } else { face_normal(&facet.corners)? };
        let side = 1.0_f64.copysign(front.dot(&(body.middle - a)));
        let face = front * side;
        let lowest = body.support(&-face);
        let inside = |start: &V, end: &V| (end - start).cross(&(lowest - start)).dot(&front);
        Some(Self {
            facet,
            face,
            is_at_front: side > 0.0,
            lowest,
            gap: (lowest - a).dot(&face) - body.radius,
            is_over_face: is_plain & (lesser(lesser(inside(a, b), inside(b, c)), inside(c, a)) > 0.0),
        })
    }

    /// The contact of the lowest point with the plane.
    #[inline(always)]
    pub fn at_face(&self, body: &LocalBody) -> Proximity {
        let on_b = self.lowest - self.face * body.radius;
        Proximity { distance: self.gap, normal: self.face, on_a: on_b - self.face * self.gap, on_b }
    }

    /// The contact of the facet and the body alone, unless they are certainly farther apart than `within`.
    #[inline]
    pub fn own_contact(&self, body: &LocalBody, within: f64) -> Option<Proximity> {
        let corners = &self.facet.corners;
        if body.is_round()
            && let Some(found) = self.to_lowest(body)
        {
            // A capsule can be nearer elsewhere than at its lower end.
            let nearer_by = (self.lowest - body.support(&-found.normal)).dot(&found.normal);
            if found.distance - nearer_by > within {
                return None;
            }
            if nearer_by <= 0.0 {
                return Some(found);
            }
        } else if body.is_clear_of(corners, within) {
            return None;
        }
        body.with_pair(corners, |pair| pair.measure(within, Need::Depth, Some(&self.face)))
    }

    /// From the facet to the ball around the lowest point, if the projection passes its check.
    #[inline(always)]
    fn to_lowest(&self, body: &LocalBody) -> Option<Proximity> {
        let [a, b, c] = &self.facet.corners;
        let offsets @ [a, b, c] = &[a - self.lowest, b - self.lowest, c - self.lowest];
        let projection = project_on_triangle(a, b, c);
        let tolerance = PROOF_ERROR * body.doubt();
        let between_cores = projection.point.norm();
        let normal = projection.point / -between_cores;
        let is_proven = projection.is_nearest(offsets, tolerance) & projection.is_on(offsets, tolerance);
        (is_proven & (between_cores > body.doubt())).then(|| Proximity {
            distance: between_cores - body.radius,
            normal,
            on_a: self.lowest + projection.point,
            on_b: self.lowest - normal * body.radius,
        })
    }
}
