//! What a sweep starts on among the shapes of a scene.
//!
//! They are separate objects. One continues the floor of another only if it is about level with it, and the moving
//! shape is no more than a little sunk.

use super::contact::contact;
use super::start::start_contacts;
use crate::parts::{Group, Parts, View};
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::placed::{diagonal, support_point};
use geom_convex::sweep::LinearSweep;
use geom_core::internal::{Footing, PlaneSource, StartPlane, round_up, widen};
use geom_core::{Real, SweepOptions};
use nalgebra::Vector3;

/// How much lower than the floor a convex shape may be, relative to the moving shape's diagonal.
const STEP_DOWN: f64 = 0.005;
/// How far the moving shape may be sunk, relative to that,
pub const A_LITTLE_SUNK: f64 = 0.03;
/// or for a point, relative to the reach of the shapes around it.
const SUNK_IN_GROUND: f64 = 0.01;

/// The bounded `obstacles` are taken as one, so that it does not matter which of them a seam belongs to.
pub fn among<'a, T: Real>(
    obstacles: impl Iterator<Item = ShapeRef<'a, T>>,
    moving: ShapeRef<T>,
    options: SweepOptions<T>,
) -> Option<Footing> {
    let sweep = LinearSweep::new(&Vector3::zeros(), options)?;
    let margin =
        round_up::<T>(sweep.margin + moving.view().with_envelope(|envelope| sweep.rounding(envelope))?);
    let mut planes = Vec::new();
    let mut bounded = Vec::new();
    for obstacle in obstacles {
        if obstacle.world_bounds().is_finite() {
            bounded.push(obstacle.view());
        } else if let Some(found) = contact(moving, obstacle, margin) {
            let normal = widen(&found.normal).normalize();
            planes.push(StartPlane {
                normal,
                point: widen(&found.point_b.coords),
                gap: -T::widen(found.depth),
                source: PlaneSource::Pair,
            });
        }
    }
    let mut deepest = A_LITTLE_SUNK * size(moving);
    if !bounded.is_empty() {
        let group = Group::new(&bounded);
        let start = start_contacts([moving.view(), View::of_parts(&group)], &sweep, &Footing::default())?;
        planes.extend(start.footing.planes);
        if deepest == 0.0 {
            deepest = SUNK_IN_GROUND * group.reach();
        }
    }
    planes.retain(|plane| -plane.gap <= deepest);
    Some(Footing { planes })
}

/// The planes of a footing that an obstacle may continue.
#[inline]
pub fn continued_by<T: Real>(
    footing: &Footing,
    sweep: &LinearSweep,
    [moving, obstacle]: [ShapeRef<T>; 2],
) -> Footing {
    let is_level = |plane: &&StartPlane| match obstacle.view() {
        View::Convex(piece) if piece.core.is_bounded() => {
            let drop = (support_point(&piece, &-plane.normal) - plane.point).dot(&plane.normal);
            drop <= STEP_DOWN * size(moving) + sweep.rounding(&piece)
        }
        View::Empty | View::Convex(_) | View::Parts(_) => true,
    };
    Footing { planes: footing.planes.iter().filter(is_level).copied().collect() }
}

pub fn size<T: Real>(shape: ShapeRef<T>) -> f64 {
    shape.view().with_envelope(diagonal).flatten().unwrap_or(0.0)
}
