use super::contact::to_contact;
use super::{fast, footing, general};
use crate::parts::PartImpact;
use crate::shapes::ShapeRef;
use geom_convex::sweep::LinearSweep;
use geom_core::internal::{Footing, round_down};
use geom_core::{Impact, Real, SweepOptions};
use nalgebra::Vector3;

pub fn sweep<T: Real>(
    a: ShapeRef<T>,
    displacement: &Vector3<T>,
    b: ShapeRef<T>,
    options: SweepOptions<T>,
    among_others: &Footing,
) -> Option<Impact<T>> {
    let sweep = LinearSweep::new(displacement, options)?;
    let footing = footing::continued_by(among_others, &sweep, [a, b]);
    general::sweep([a, b], &sweep, fast::convex_verdict, &footing).map(|found| to_impact(&found))
}

/// Rounds an impact, so that it is never later than it was.
pub fn to_impact<T: Real>(found: &PartImpact) -> Impact<T> {
    let contact = to_contact::<T>(&found.contact);
    // Adding zero turns a negative zero into a positive one.
    let time = round_down::<T>(found.time) + T::zero();
    let mut impact = Impact::new(time, contact.point_b, contact.normal, contact.depth);
    [impact.part_a, impact.part_b] = [contact.part_a, contact.part_b];
    impact
}
