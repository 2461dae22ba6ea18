//! A straight sweep that slides from one shape of a scene to the next.
//!
//! The next shape, taken alone, has a border or a side there. So after an impact on it, all are swept as one.

use super::contact::contact;
use super::footing::{A_LITTLE_SUNK, size};
use super::sweep::to_impact;
use super::{general, slide};
use crate::parts::{Group, View};
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::sweep::LinearSweep;
use geom_core::internal::Footing;
use geom_core::{Impact, Real, SweepOptions};
use nalgebra::Vector3;

/// The `impact` is on the first of the `obstacles`, which are bounded. This gives the place of the one that is met.
#[inline(never)]
pub fn sweep<T: Real>(
    obstacles: &[ShapeRef<T>],
    moving: ShapeRef<T>,
    displacement: &Vector3<T>,
    options: SweepOptions<T>,
    footing: &Footing,
    impact: Impact<T>,
) -> Option<(usize, Impact<T>)> {
    let sweep = LinearSweep::new(displacement, options)?;
    let is_at_seam = |obstacle: &ShapeRef<T>| {
        let rounding = obstacle.view().with_envelope(|envelope| sweep.rounding(envelope));
        rounding
            .is_some_and(|rounding| general::is_within(ShapeRef::Point(&impact.point), *obstacle, rounding))
    };
    // Separate objects are not one ground to a body that is deep in them.
    let is_ground = |obstacle: &ShapeRef<T>| {
        contact(moving, *obstacle, T::zero())
            .is_none_or(|found| T::widen(found.depth) <= A_LITTLE_SUNK * size(moving))
    };
    if !(obstacles[1..].iter().any(is_at_seam) && obstacles.iter().all(is_ground)) {
        return Some((0, impact));
    }
    let members: Vec<_> = obstacles.iter().map(|obstacle| obstacle.view()).collect();
    let group = Group::new(&members);
    let (place, found) =
        group.in_member(slide::first_impact([moving.view(), View::of_parts(&group)], &sweep, footing)?);
    Some((place, to_impact(&found)))
}
