//! The points that clipping leaves, with their normal.

use super::clip::{ClipPoint, least_distance};
use super::clipping::Clipping;
use super::reduce::include;
use crate::pair::Pair;
use crate::tolerance::FACE_BIAS;
use arrayvec::ArrayVec;
use geom_core::internal::V;
use geom_gjk::Proximity;

/// The contact's own point is added if it is deeper than all others by this many biases, one for the normal and
/// one for the choice of points,
const DEPTH_BIASES: f64 = 2.0;
/// and by this many tolerances more.
const DEPTH_TOLERANCES: f64 = 4.0;

/// One to four points that span a patch.
#[derive(Clone)]
pub struct ClippedManifold {
    pub normal: V,
    pub points: ArrayVec<ClipPoint, 4>,
}

impl ClippedManifold {
    #[inline(always)]
    pub(super) fn of(clipping: &Clipping, normal: &V, margin: f64, witness: Option<&V>) -> Self {
        let mut points = clipping.points(normal, margin, witness);
        clipping.move_to_world(&mut points, normal);
        Self { normal: *normal, points }
    }

    pub(super) fn contact(&self, &ClipPoint { on_a, distance, .. }: &ClipPoint) -> Proximity {
        Proximity { distance, normal: self.normal, on_a, on_b: on_a + self.normal * distance }
    }

    /// Adds the point of a contact along the same normal, unless another is nearly as deep.
    pub(super) fn holding(mut self, pair: &Pair, contact: &Proximity) -> Self {
        let allowance = DEPTH_BIASES * FACE_BIAS * pair.smaller_size() + DEPTH_TOLERANCES * pair.tolerance();
        let deepest = ClipPoint { on_a: contact.on_a, distance: contact.distance, id: 0 };
        include(&mut self.points, deepest, allowance / pair.frame.scale);
        self
    }

    #[inline]
    pub(super) fn reaches(&self, distance: f64) -> bool {
        least_distance(&self.points) <= distance
    }
}
