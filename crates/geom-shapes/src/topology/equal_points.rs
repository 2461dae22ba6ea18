use alloc::{vec, vec::Vec};
use geom_core::Real;
use geom_core::internal::{digest, digest_vector, widen};
use nalgebra::Point3;

/// For each point, the index of the first that is at exactly the same place.
pub fn first_equal<T: Real>(points: &[Point3<T>]) -> Vec<u32> {
    const FREE: u32 = u32::MAX;
    let mut slots = vec![FREE; (2 * points.len()).next_power_of_two()];
    let mask = slots.len() - 1;
    let first = |(point, index): (&Point3<T>, u32)| {
        // Adding zero makes the two zeros one.
        let hash = digest(digest_vector(0, &widen(&point.coords).add_scalar(0.0)), 0);
        let mut slot = (hash ^ hash >> 32) as usize & mask;
        while slots[slot] != FREE && points[slots[slot] as usize] != *point {
            slot = (slot + 1) & mask;
        }
        slots[slot] = slots[slot].min(index);
        slots[slot]
    };
    points.iter().zip(0..).map(first).collect()
}
