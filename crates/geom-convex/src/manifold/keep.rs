//! Keeping the manifolds of a pair that is nearly at rest, and giving them again as the shapes drift.
//!
//! A kept point is fixed in the incident shape, and is measured afresh against the face of the other. So it is on both
//! shapes as they now are. A drift changes the true distance by no more than its own length, which says how long the
//! verdict and the slack hold.

use super::chart::Chart;
use super::clip::{ClipPoint, Overlap, Window};
use super::clipping::Clipping;
use super::feature::Feature;
use super::lane_patch::{LanePatch, least_lane};
use super::raw::RawManifold;
use super::relief::Relief;
use crate::lanes::Points;
use crate::pair::{DOUBT, MARGIN_ROUNDING, Pair};
use crate::stance::{Stance, has_stayed, paired};
use crate::tolerance::MANIFOLD_SLACK;
use alloc::vec::Vec;
use geom_core::internal::simd::Simd;
use geom_core::internal::{Axes, KeptPatch, KeptPatches, PairStance, Terms, V, greater, lesser, sum_norm};
use geom_core::{Manifold, Part, Real};

/// The greatest drift, relative to the smaller shape's diagonal. It can count twice against the slack.
pub const MOST_DRIFT: f64 = 3e-4;
/// A point at the rim of a face is kept a little way in, so that it stays over it. In the same unit, it may move this far,
const MOST_INSET: f64 = 2e-3;
/// and lose this much depth.
const MOST_LOSS: f64 = 1e-4;
/// The normal is kept as it is, so neither shape may turn by more than this, 0.3°.
pub(super) const MOST_TURN: f64 = 5e-3;
/// A face that is turned farther than this cosine from the normal would magnify the drift.
const LEAST_FACING: f64 = 0.5;

/// Turns a pair's manifolds into kept patches.
pub struct Keeper<'a> {
    stances: &'a [Stance; 2],
    inverses: [Axes; 2],
    /// The smaller shape's diagonal.
    size: f64,
    margin: f64,
    epsilon: f64,
    /// What every patch so far allows.
    drift: f64,
    /// What the patch that is surest to stay within the margin allows.
    drift_within_margin: f64,
    /// The least distance that any pair of pieces has of its own.
    nearest: f64,
    /// That of the patches that are deeper than their pieces alone, as along a normal that the whole shapes impose.
    deepest_imposed: f64,
    /// The greatest 1-norm of a point in the world.
    farthest: f64,
    /// How far a point that is taken to be on a face can be off it.
    unevenness: f64,
}

impl<'a> Keeper<'a> {
    /// `size` is the smaller shape's diagonal, and `epsilon` that of the user's precision.
    pub fn new(stances: &'a [Stance; 2], size: f64, margin: f64, epsilon: f64) -> Option<Self> {
        let inverses = [stances[0].inverse()?, stances[1].inverse()?];
        let drift =
            lesser(MOST_DRIFT * size, MOST_TURN * lesser(stances[0].least_span(), stances[1].least_span()));
        Some(Self {
            stances,
            inverses,
            size,
            margin,
            epsilon,
            drift,
            drift_within_margin: 0.0,
            nearest: f64::INFINITY,
            deepest_imposed: f64::INFINITY,
            farthest: 0.0,
            unevenness: 0.0,
        })
    }

    /// The patch of two pieces whose own signed distance is `own`. `None` unless one has a flat face under all of it.
    pub fn patch(
        &mut self,
        pair: &Pair,
        own: f64,
        manifold: &RawManifold,
        parts: [Part; 2],
    ) -> Option<KeptPatch> {
        let normal = manifold.normal();
        let mut clipping = Clipping::new(pair, self.epsilon);
        clipping.lead(&normal);
        self.unevenness = greater(clipping.unevenness(), self.unevenness);
        let mut overlap = Overlap::new(clipping.features.each_ref(), &normal);
        let is_even = |face: &Feature| matches!(face.relief, Relief::Flat) && face.tips.is_none();
        if !is_even(&clipping.features[overlap.reference]) {
            overlap.reference = 1 - overlap.reference;
        }
        let reference = overlap.reference;
        let face = &clipping.features[reference];
        let face_normal = face.normal.filter(|own| is_even(face) && own.dot(&normal).abs() > LEAST_FACING)?;
        overlap.clip(Window { distance: f64::INFINITY, sideways: 0.0 });
        let middle = Some(&overlap.points)
            .filter(|points| !points.is_empty())
            .map(|points| ClipPoint::mean(points))?;

        let origin = &pair.frame.origin;
        let coordinates = |shape: usize, local: &V| {
            self.inverses[shape].to_local(&self.stances[shape].offset_of(origin, local))
        };
        let along_face = Chart::across(&face_normal, &V::zeros()).axes.0;
        let in_face = |direction: &V| self.inverses[reference].to_local(direction);
        let mut patch = KeptPatch {
            normal,
            reference,
            face: [
                coordinates(reference, &face.corners[0].point),
                in_face(&along_face[0]),
                in_face(&along_face[1]),
            ],
            radii: pair.radii_in_order(),
            parts,
            len: 0,
            points: [[0.0; 4]; 3],
            ids: [0; 4],
        };
        let mut drift = self.drift;
        for point in manifold.clip_points() {
            self.farthest = greater(sum_norm(&point.on_a), self.farthest);
            if point.distance < own - MOST_LOSS * self.size {
                self.deepest_imposed = lesser(point.distance, self.deepest_imposed);
            }
            let on_core = point.on_a - origin - normal * patch.radii[0];
            let point = ClipPoint {
                on_a: overlap.chart.to_local(&on_core),
                distance: point.distance + pair.radius(),
                ..point
            };
            let ClipPoint { on_a, distance, id } = self.inset(&overlap, &point, &middle, &mut drift)?;
            let on_a = overlap.chart.to_world(&on_a);
            let ends = [on_a, on_a + normal * distance];
            let off_face = (ends[reference] - face.corners[0].point).dot(&face_normal);
            if !(off_face.abs() <= MOST_LOSS * self.size) {
                return None;
            }
            let kept = coordinates(1 - reference, &ends[1 - reference]);
            for axis in 0..3 {
                patch.points[axis][patch.len..].fill(kept[axis]);
            }
            patch.ids[patch.len] = id;
            patch.len += 1;
        }
        // Pieces with no thickness could pass each other whole, and would then be apart with a positive depth.
        let thickness = pair.cores().iter().filter_map(|core| core.inradius()).sum::<f64>() + pair.radius();
        self.drift = lesser(drift, 0.5 * greater(thickness, own.abs()));
        self.nearest = lesser(own, self.nearest);
        let to_margin = self.margin * (1.0 - MARGIN_ROUNDING) - own - pair.doubt();
        self.drift_within_margin = greater(to_margin, self.drift_within_margin);
        Some(patch)
    }

    /// Moves a point towards the middle until the `drift` cannot take it off the face, or else lowers that.
    fn inset(
        &self,
        overlap: &Overlap,
        point: &ClipPoint,
        middle: &ClipPoint,
        drift: &mut f64,
    ) -> Option<ClipPoint> {
        let room = overlap.room_at(&point.on_a)?;
        // The room is concave, so it grows at least in proportion.
        let gain = overlap.room_at(&middle.on_a)? - room;
        let mut fraction = 0.0;
        if room < *drift && gain > 0.0 {
            fraction = lesser((*drift - room) / gain, 1.0)
                .min(MOST_INSET * self.size / (middle.on_a - point.on_a).norm())
                .min(MOST_LOSS * self.size / (middle.distance - point.distance).abs());
            *drift = lesser(room + fraction * gain, *drift);
        } else {
            *drift = lesser(room, *drift);
        }
        Some(point.towards(middle, fraction))
    }

    /// For shapes whose contact is at this signed `distance`, which may be off by `doubt`. `None` if no drift is safe.
    pub fn terms(&self, distance: f64, doubt: f64) -> Option<Terms> {
        // The points were taken from the world, with the rounding of where they are.
        let doubt = doubt + DOUBT * f64::EPSILON * self.farthest + self.unevenness;
        // An imposed depth is no proof that the shapes still meet, so it may be positive only while they surely do.
        let keeps_sign = greater(self.deepest_imposed, -self.nearest);
        let drift = lesser(lesser(self.drift, self.drift_within_margin), keeps_sign) - doubt;
        let allowed = MANIFOLD_SLACK * self.size - drift - doubt;
        // A way out that is much longer than any pair's own can change at a stroke.
        (drift > 0.0 && distance >= self.nearest - allowed).then_some(Terms {
            margin: self.margin,
            drift,
            doubt,
            deepest: [distance - allowed, distance + allowed],
        })
    }
}

/// Adds the kept patches, where the shapes now are, to `out`. If it is false they no longer hold, and must be dropped.
#[inline(always)]
pub fn replay<T: Real, S: Simd>(
    simd: S,
    kept: &KeptPatches,
    then: &PairStance,
    stances: &[Stance; 2],
    margin: T,
    out: &mut Vec<Manifold<T>>,
) -> bool {
    let now = paired(stances);
    let Terms { drift, deepest: [least, greatest], doubt, .. } = kept.terms;
    if kept.terms.margin != T::widen(margin) || !has_stayed(then, &now, drift) {
        return false;
    }
    let each = |vector: V| Points::splat(simd, &vector);
    let mut deepest = f64::INFINITY;
    for patch in &kept.list {
        let KeptPatch { normal, reference, radii, ids, len, .. } = patch;
        let of_face = Axes(now.spans[reference % 2]);
        let (sign, to_a) = [(1.0, 1.0), (-1.0, 0.0)][reference % 2];
        // All is relative to the first shape's origin.
        let origin = of_face.to_world(&patch.face[0]) + now.between * (1.0 - to_a);
        let across = of_face.to_world(&patch.face[1]).cross(&of_face.to_world(&patch.face[2]));
        let slope = across * (sign / across.dot(normal));

        let offsets = Points::widened(simd, &patch.points).mapped(&now.spans[1 - reference % 2]);
        let points = offsets + each(now.between * to_a);
        let between_cores = (points - each(origin)).dot(each(slope));
        let distances = between_cores - (radii[0] + radii[1]);
        let on_a = stances[0].points_at(simd, points + each(*normal) * (radii[0] - between_cores * to_a));
        deepest = lesser(least_lane(distances), deepest);
        if least_lane(distances) <= T::widen(margin) {
            let mut manifold = LanePatch { normal, on_a, distances, ids, len: *len }.rounded(margin);
            [manifold.part_a, manifold.part_b] = patch.parts;
            out.push(manifold);
        }
    }
    least <= deepest && deepest <= lesser(greatest, T::widen(margin)) && !(-doubt..0.0).contains(&deepest)
}
