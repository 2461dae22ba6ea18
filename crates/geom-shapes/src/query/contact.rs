use super::{fast, general};
use crate::parts::{PartName, PartProximity};
use crate::shapes::ShapeRef;
use geom_convex::pair::Request;
use geom_core::internal::{greater, narrow, positive, saturate, saturate_point};
use geom_core::{Contact, Real};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn contact<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, margin: T) -> Option<Contact<T>> {
    let verdict = fast::verdict(a, b);
    let within = greater(T::widen(margin), 0.0);
    if verdict == Some(false) && within == 0.0 {
        return None;
    }
    let found = match fast::proximity(a, b, verdict) {
        Some(proximity) => PartProximity::whole(proximity),
        None => general::proximity(a, b, Request::depth(within).knowing(verdict)).ok()?,
    };
    let contact = to_contact::<T>(&found);
    (contact.depth >= T::zero() || -contact.depth <= margin).then_some(contact)
}

/// Rounds a proximity, keeping its sign.
#[inline]
pub fn to_contact<T: Real>(PartProximity { proximity, parts }: &PartProximity) -> Contact<T> {
    let depth = match proximity.distance {
        f64::NEG_INFINITY => T::INFINITY,
        distance if distance > 0.0 => -positive::<T>(distance),
        distance => saturate(0.0 - distance),
    };
    let (point_a, point_b) = (saturate_point(&proximity.on_a), saturate_point(&proximity.on_b));
    let mut contact = Contact::new(point_a, point_b, narrow(&proximity.normal), depth);
    [contact.part_a, contact.part_b] = PartName::public(*parts);
    contact
}
