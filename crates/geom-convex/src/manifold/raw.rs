//! Choosing a normal and the features to clip along it.

use super::clip::{ClipPoint, ClipPoints, Window, overlap};
use super::feature::{Corner, Feature};
use super::reduce::{include, reduce};
use crate::pair::axes::{WidestAxis, widest_axis};
use crate::pair::{Pair, Request};
use crate::placed::{Cuboid, PlacedCore};
use crate::tolerance::{CONVERGED, FACE_BIAS};
use arrayvec::ArrayVec;
use geom_core::Real;
use geom_core::internal::{V, lesser, positive};
use geom_gjk::{Difference, Proximity};

/// A face within this cosine of the contact's normal, 5.7°, may lend its own. Its depth is checked too.
const NEARLY_FACING: f64 = 0.995;
/// Two edges lie along each other if they are this many ε of the user's precision from one plane, relative
/// to the pair's size: each end is rounded, and so is the normal.
const EDGE_ROUNDING: f64 = 8.0;
/// The contact's own point is added if it is deeper than all others by this many biases, one for the normal and
/// one for the choice of points,
const DEPTH_BIASES: f64 = 2.0;
/// and by this many tolerances more.
const DEPTH_TOLERANCES: f64 = 4.0;

/// A manifold in `f64`, in the order of the arguments.
#[allow(clippy::large_enum_variant, reason = "it lives on the stack for one call")]
pub enum RawManifold {
    /// The one point of a contact, as for a ball.
    Single(Proximity),
    Clipped(ClippedManifold),
}

/// One to four points that span a patch.
pub struct ClippedManifold {
    pub normal: V,
    pub points: ArrayVec<ClipPoint, 4>,
}

/// The proximity of a pair that meets, or whose distance rounds to `margin` or less.
#[inline]
pub fn within_margin<T: Real>(pair: &Pair, verdict: Option<bool>, margin: T) -> Option<Proximity> {
    let proximity = pair.proximity(Request::depth(T::widen(margin)).knowing(verdict)).ok()?;
    is_within(proximity.distance, margin).then_some(proximity)
}

/// Whether a signed distance is at most `margin` once it is rounded as a result is.
#[inline(always)]
pub fn is_within<T: Real>(distance: f64, margin: T) -> bool {
    distance <= 0.0 || positive::<T>(distance) <= margin
}

impl RawManifold {
    /// The manifold around the pair's own `proximity`.
    #[inline]
    pub fn around<T: Real>(pair: &Pair, proximity: &Proximity, margin: T) -> Self {
        Self::around_in_f64(pair, proximity, T::widen(margin), T::widen(T::EPSILON))
    }

    /// The manifold along a normal that is imposed, if the features face each other.
    #[inline]
    pub fn along<T: Real>(pair: &Pair, normal: &V, margin: T) -> Option<Self> {
        Self::along_in_f64(pair, normal, T::widen(margin), T::widen(T::EPSILON))
    }

    /// `epsilon` is that of the user's precision.
    fn around_in_f64(pair: &Pair, proximity: &Proximity, margin: f64, epsilon: f64) -> Self {
        let features = leading_features(pair, &proximity.normal, epsilon);
        if features.iter().any(|feature| feature.corners.is_empty()) || proximity.distance.is_infinite() {
            return Self::Single(*proximity);
        }
        let scale = pair.frame.scale;
        let bias = FACE_BIAS * smaller_size(pair);
        if let Some(face) = steadier_normal(pair, &features, proximity, bias) {
            let on_face = clipped(pair, &features, &face, margin, epsilon);
            if on_face.reaches(proximity.distance + bias / scale) {
                return Self::Clipped(on_face);
            }
        }
        let mut manifold = clipped(pair, &features, &proximity.normal, margin, epsilon);
        let deepest = ClipPoint { on_a: proximity.on_a, distance: proximity.distance, id: 0 };
        include(
            &mut manifold.points,
            deepest,
            (DEPTH_BIASES * bias + DEPTH_TOLERANCES * pair.tolerance()) / scale,
        );
        Self::Clipped(manifold)
    }

    fn along_in_f64(pair: &Pair, normal: &V, margin: f64, epsilon: f64) -> Option<Self> {
        let mut features = leading_features(pair, normal, epsilon);
        for ((feature, core), sign) in features.iter_mut().zip(cores(pair)).zip([1.0, -1.0]) {
            if feature.corners.is_empty() {
                feature.corners.push(Corner { point: core.support(&(normal * sign)), number: 0 });
            }
        }
        let manifold = clipped(pair, &features, normal, margin, epsilon);
        (!manifold.points.is_empty()).then_some(Self::Clipped(manifold))
    }
}

impl ClippedManifold {
    /// The manifold of two boxes near the origin that meet, if they do so at a face.
    #[inline]
    pub fn of_boxes(a: &Cuboid, b: &Cuboid, size: f64, margin: f64) -> Option<Self> {
        let tolerance = CONVERGED * f64::EPSILON * size;
        let smaller_extent = 2.0 * lesser(a.half.sum(), b.half.sum());
        let bias = FACE_BIAS * smaller_extent + tolerance;
        let WidestAxis { normal, gap, .. } = widest_axis(a, b, bias)?;
        let features = [&Feature::of_box(a, &normal), &Feature::of_box(b, &-normal)];
        let mut points = ClipPoints::new();
        overlap(features, &normal, Window { distance: margin + tolerance, sideways: 0.0 }, &mut points);
        let manifold = Self { normal, points: reduce(&points, features, &normal) };
        manifold.reaches(gap + bias).then_some(manifold)
    }

    #[inline]
    fn reaches(&self, distance: f64) -> bool {
        self.points.iter().any(|point| point.distance <= distance)
    }
}

/// The cores in the order of the arguments, since ids must not depend on where the shapes are.
fn cores<'p>(pair: &'p Pair) -> [&'p PlacedCore<'p>; 2] {
    if pair.is_swapped { [&pair.b, &pair.a] } else { [&pair.a, &pair.b] }
}

fn leading_features(pair: &Pair, normal: &V, epsilon: f64) -> [Feature; 2] {
    let [a, b] = cores(pair);
    [Feature::leading(a, normal, epsilon), Feature::leading(b, &-normal, epsilon)]
}

/// The size of the smaller piece, in the pair's frame. A point or an unbounded piece has none of its own.
fn smaller_size(pair: &Pair) -> f64 {
    let size = |i: usize| {
        let own = pair.pieces[i].core.reach() * pair.frame.scale + pair.radii[i];
        if own == 0.0 { pair.frame.size } else { own }
    };
    lesser(lesser(size(0), size(1)), pair.frame.size)
}

/// The normal of a leading face, if using it in place of the contact's costs no more depth than `bias`.
fn steadier_normal(pair: &Pair, features: &[Feature; 2], proximity: &Proximity, bias: f64) -> Option<V> {
    if pair.b.is_flat() {
        return None;
    }
    let sign = pair.sign();
    let distance_along =
        |normal: &V| -pair.support(&(normal * sign)).point.dot(normal) * sign - pair.radius();
    let least = proximity.distance * pair.frame.scale - bias;
    let mut faces = features[0].normal.into_iter().chain(features[1].normal.map(|normal| -normal));
    faces.find(|face| face.dot(&proximity.normal) > NEARLY_FACING && distance_along(face) >= least)
}

/// Clips the features of the cores, and takes the points to the pieces' surfaces in the world.
fn clipped(pair: &Pair, features: &[Feature; 2], normal: &V, margin: f64, epsilon: f64) -> ClippedManifold {
    let frame = &pair.frame;
    let window = Window {
        distance: margin * frame.scale + pair.radius() + pair.tolerance(),
        sideways: EDGE_ROUNDING * epsilon * frame.size,
    };
    let mut all = ClipPoints::new();
    overlap(features.each_ref(), normal, window, &mut all);
    let mut points = reduce(&all, features.each_ref(), normal);
    let radius_a = pair.radii[usize::from(pair.is_swapped)];
    for point in &mut points {
        point.on_a = frame.point_to_world(&(point.on_a + normal * radius_a));
        point.distance = (point.distance - pair.radius()) / frame.scale;
    }
    ClippedManifold { normal: *normal, points }
}
