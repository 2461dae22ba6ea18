//! How a body lies to one facet of the ground, by the cheapest measure that holds.

use super::ground::Facet;
use geom_convex::Proximity;
use geom_convex::pair::Need;
use geom_convex::region::{LocalBody, Sighting};
use geom_convex::tolerance::SLIVER;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{V, face_normal, greater, lesser, sqrt};

/// The contact of a facet and the body alone.
pub(super) struct OwnContact {
    pub contact: Proximity,
    /// Two corners of the facet that its point is between, if those are known.
    pub between: Option<[usize; 2]>,
}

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

    /// `None` if the two are certainly farther apart than `within`.
    #[inline]
    pub fn own_contact(&self, body: &LocalBody, within: f64) -> Option<OwnContact> {
        let corners = &self.facet.corners;
        if let Some(Sighting { from, nearest }) = &self.facet.sighting
            && let between_cores = nearest.point.norm()
            && between_cores > body.doubt()
        {
            let normal = nearest.point * (-1.0 / between_cores);
            let distance = between_cores - body.radius;
            // A capsule can be nearer elsewhere than at its lower end.
            let nearer_by = (from - body.support(&-normal)).dot(&normal);
            if distance - nearer_by > within {
                return None;
            }
            if nearer_by <= 0.0 {
                let contact = Proximity {
                    distance,
                    normal,
                    on_a: from + nearest.point,
                    on_b: from - normal * body.radius,
                };
                return Some(OwnContact { contact, between: nearest.ends() });
            }
        } else if body.is_clear_of(corners, within) {
            return None;
        }
        let contact =
            body.with_pair(corners, |pair| pair.measure(within, Need::Depth, Some(&self.face))).ok()?;
        Some(OwnContact { contact, between: None })
    }

    /// Whether all of a capsule that is within `reach` of the plane is beyond one edge, by more than `slack`.
    #[inline]
    pub fn is_aside(&self, body: &LocalBody, reach: f64, slack: f64) -> bool {
        if !body.is_round() {
            return false;
        }
        let axis = (body.middle - self.lowest) * 2.0;
        let share = lesser((reach + slack - self.gap) / greater(axis.dot(&self.face), UNDERFLOW), 1.0);
        let last = self.lowest + axis * share;
        let front = if self.is_at_front { self.face } else { -self.face };
        let is_beyond = |start: &V, end: &V| {
            let outward = (end - start).cross(&front);
            let gap = lesser((self.lowest - start).dot(&outward), (last - start).dot(&outward));
            gap * gap.abs() > slack * slack * outward.norm_squared()
        };
        let [a, b, c] = &self.facet.corners;
        is_beyond(a, b) | is_beyond(b, c) | is_beyond(c, a)
    }
}
