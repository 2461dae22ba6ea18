//! The manifold of a pair that lay on a face a moment ago, or seems to stand on one, with no search for its contact.
//!
//! The gap along the normal bounds the signed distance from below. Two clipped points bound it from above, or for cores
//! that overlap, a point of one that is well inside the other. If the bounds agree to the bias, the patch stands.

use super::clip::ClipPoint;
use super::clipped::ClippedManifold;
use super::clipping::{Clipping, NEARLY_FACING};
use super::feature::Feature;
use crate::pair::Pair;
use crate::placed::PlacedCore;
use crate::tolerance::FACE_BIAS;
use core::hint::select_unpredictable;
use geom_core::internal::{V, greater, lesser, max_norm, sqrt};

/// Between two faces that are within this cosine of it, 0.8°, the last normal may be kept.
const NEARLY_FLUSH: f64 = 0.9999;
/// How many biases the two bounds may differ by. A search takes a face that costs one.
const AGREEMENT: f64 = 1.5;
/// A face's normal is preferred to the last one if it costs no more than this many biases.
const FACE_PREFERENCE: f64 = 0.5;
/// The point that is to be well inside gives up this many, to get away from the rim of the patch.
const INSET_COST: f64 = 0.25;

/// Shapes that overlap along an axis by more than this share of the smaller's size are likelier side by side.
const DEEPEST_STANDING: f64 = 0.05;

/// `last` is the last normal. `None` if the bounds do not agree, or do not show that the pair is within the margin.
#[inline]
pub(super) fn facing(pair: &Pair, last: &V, margin: f64, epsilon: f64) -> Option<ClippedManifold> {
    let mut clipping = Clipping::new(pair, epsilon);
    if !pair.is_plain() || pair.b.is_flat() || !clipping.lead(last) {
        return None;
    }
    let bias = FACE_BIAS * pair.smaller_size();
    let (normal, gap) = best_normal(&clipping, last, FACE_PREFERENCE * bias)?;
    let mut points = clipping.points(&normal, margin, None);
    let deepest = points.iter().reduce(|a, b| select_unpredictable(b.distance < a.distance, b, a))?;

    let enough = gap + AGREEMENT * bias;
    let at_most = if deepest.distance > 0.0 {
        deepest.distance
    } else {
        let ClipPoint { on_a, distance, .. } = inset(deepest, &points, INSET_COST * bias);
        let depth_in =
            |shape: usize, point: &V| clearance(pair.cores()[shape], &clipping.features[shape], point);
        let in_b = depth_in(1, &on_a);
        let depth = if -in_b <= enough { in_b } else { depth_in(0, &(on_a + normal * distance)) };
        if !(depth > 0.0) {
            return None;
        }
        -depth
    };
    let at_most = at_most + clipping.unevenness();
    // A positive depth must not be given to pieces that may be apart.
    let has_right_sign = (at_most > pair.radius()) == (deepest.distance > pair.radius());
    if !(at_most <= enough && has_right_sign && pair.is_clearly_within(at_most - pair.radius(), margin)?) {
        return None;
    }
    clipping.move_to_world(&mut points, &normal);
    Some(ClippedManifold { normal, points })
}

/// The axis of a cylinder or cone that seems to stand on a box, or on another. It serves as a last normal.
#[inline]
pub(super) fn standing_axis(pair: &Pair, margin: f64) -> Option<V> {
    let PlacedCore::Frustum(frustum) = &pair.b else { return None };
    let cosine = match &pair.a {
        PlacedCore::Box(cuboid) => max_norm(&cuboid.axes.to_local(&frustum.axis)),
        PlacedCore::Frustum(other) => other.axis.dot(&frustum.axis).abs(),
        _ => return None,
    };
    let axis = frustum.axis * (1.0_f64.copysign(frustum.axis.dot(&pair.a_to_b())) * pair.sign());
    let is_near = || (-DEEPEST_STANDING * pair.smaller_size()..=margin).contains(&pair.gap_along(&axis));
    (cosine > NEARLY_FACING && is_near()).then_some(axis)
}

/// That of a face, or else the last, with the gap of the cores along it.
#[inline(always)]
fn best_normal(clipping: &Clipping, last: &V, preference: f64) -> Option<(V, f64)> {
    let faces = clipping.face_normals();
    let within = |cosine: f64, face: Option<V>| face.filter(|face| face.dot(last) > cosine);
    let with_gap = |normal: V| (normal, clipping.gap_along(&normal));
    let of_faces = match faces.map(|face| within(NEARLY_FACING, face)) {
        [Some(first), Some(second)] => {
            let (first, second) = (with_gap(first), with_gap(second));
            if first.1 + preference >= second.1 { first } else { second }
        }
        [first, second] => return first.or(second).map(with_gap),
    };
    let kept = faces.iter().all(|face| within(NEARLY_FLUSH, *face).is_some()).then(|| with_gap(*last));
    Some(kept.filter(|kept| kept.1 > of_faces.1 + preference).unwrap_or(of_faces))
}

/// The pair of points as far from the deepest towards the middle as it gets for a `cost` in depth.
#[inline(always)]
fn inset(deepest: &ClipPoint, points: &[ClipPoint], cost: f64) -> ClipPoint {
    let middle = ClipPoint::mean(points);
    deepest.towards(&middle, lesser(cost / greater(middle.distance - deepest.distance, 0.0), 1.0))
}

/// The radius of a ball about a point that is inside a core, near its leading feature. It may be too small.
#[inline]
pub(super) fn clearance(core: &PlacedCore, feature: &Feature, point: &V) -> f64 {
    match core {
        PlacedCore::Box(cuboid) => (cuboid.half - cuboid.to_local(point).abs()).min(),
        PlacedCore::Frustum(frustum) => frustum.clearance(point),
        PlacedCore::Hull { hull, center, .. } if hull.inradius >= 0.0 => in_pyramid(feature, center, point),
        _ => 0.0,
    }
}

/// The same for the pyramid from a face to an `apex` inside its core.
#[inline]
fn in_pyramid(face: &Feature, apex: &V, point: &V) -> f64 {
    let (Some(normal), [first, second, .., last]) = (face.normal, &face.corners[..]) else { return 0.0 };
    let turn = 1.0_f64.copysign((second.point - first.point).cross(&(last.point - first.point)).dot(&normal));
    let offset = point - apex;
    let mut to_sides = f64::INFINITY;
    let mut height = f64::INFINITY;
    let mut start = last.point - apex;
    for corner in &face.corners {
        let end = corner.point - apex;
        let side = start.cross(&end);
        to_sides = lesser(turn * side.dot(&offset) / sqrt(side.dot(&side)), to_sides);
        height = lesser(end.dot(&normal), height);
        start = end;
    }
    // If the apex is not under all of an uneven face, the sides do not close around it.
    let rise = offset.dot(&normal);
    lesser(lesser(height - rise, rise), to_sides)
}
