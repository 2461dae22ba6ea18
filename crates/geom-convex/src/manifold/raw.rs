//! Choosing a normal and the features to clip along it.

use super::clip::{ClipPoint, ClipPoints, Extent, Window, overlap};
use super::corner::{Corner, area_vector};
use super::feature::Feature;
use super::leading::leading;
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
/// A patch at the rim of a round face needs a finer polygon if it covers less than this share of the face.
const SMALL_PATCH: f64 = 0.25;

/// A manifold in `f64`, in the order of the arguments.
#[allow(clippy::large_enum_variant, reason = "it lives on the stack for one call")]
#[derive(Clone)]
pub enum RawManifold {
    /// The one point of a contact, as for a ball.
    Single(Proximity),
    Clipped(ClippedManifold),
}

/// One to four points that span a patch.
#[derive(Clone)]
pub struct ClippedManifold {
    pub normal: V,
    pub points: ArrayVec<ClipPoint, 4>,
}

/// The proximity of a pair that meets, or whose distance rounds to `margin` or less.
#[inline]
pub fn within_margin<T: Real>(pair: &Pair, verdict: Option<bool>, margin: T) -> Option<Proximity> {
    let proximity = pair.proximity(Request::depth(T::widen(margin)).knowing(verdict)).ok()?;
    rounds_within(proximity.distance, margin).then_some(proximity)
}

/// Whether a signed distance is at most `margin` once it is rounded as a result is.
#[inline(always)]
pub fn rounds_within<T: Real>(distance: f64, margin: T) -> bool {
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

    /// The manifold along a normal that is imposed, which holds the pair's `deepest` contact along it.
    pub fn through<T: Real>(pair: &Pair, deepest: &Proximity, margin: T) -> Self {
        if has_one_point(pair) {
            return Self::Single(*deepest);
        }
        match Self::along(pair, &deepest.normal, margin) {
            Some(Self::Clipped(manifold)) => Self::Clipped(manifold.holding(pair, deepest)),
            Some(Self::Single(_)) | None => Self::Single(*deepest),
        }
    }

    /// Each point, as a contact.
    pub fn points(&self) -> impl Iterator<Item = Proximity> {
        let (single, clipped) = match self {
            Self::Single(proximity) => (Some(*proximity), None),
            Self::Clipped(clipped) => (None, Some(clipped)),
        };
        let of_clipped =
            clipped.into_iter().flat_map(|clipped| clipped.points.iter().map(|point| clipped.contact(point)));
        single.into_iter().chain(of_clipped)
    }

    /// The deepest point, as a contact.
    pub fn deepest(&self) -> Proximity {
        match self {
            Self::Single(proximity) => *proximity,
            Self::Clipped(clipped) => {
                let deeper = |a: ClipPoint, b: &ClipPoint| if b.distance < a.distance { *b } else { a };
                clipped.contact(&clipped.points.iter().fold(clipped.points[0], deeper))
            }
        }
    }

    /// The same with `a` and `b` swapped. The ids stay.
    #[must_use]
    pub fn flipped(&self) -> Self {
        match self {
            Self::Single(proximity) => Self::Single(proximity.flipped()),
            Self::Clipped(ClippedManifold { normal, points }) => {
                let on_b =
                    |point: &ClipPoint| ClipPoint { on_a: point.on_a + normal * point.distance, ..*point };
                Self::Clipped(ClippedManifold { normal: -normal, points: points.iter().map(on_b).collect() })
            }
        }
    }

    /// `epsilon` is that of the user's precision.
    fn around_in_f64(pair: &Pair, proximity: &Proximity, margin: f64, epsilon: f64) -> Self {
        if has_one_point(pair) || proximity.distance.is_infinite() {
            return Self::Single(*proximity);
        }
        let features = leading_features(pair, &proximity.normal, epsilon);
        if features.iter().any(|feature| feature.corners.is_empty()) {
            return Self::Single(*proximity);
        }
        let clipping =
            Clipping { pair, features: &features, margin, epsilon, witness: Some(&proximity.on_a) };
        let bias = FACE_BIAS * smaller_size(pair);
        if let Some(face) = steadier_normal(pair, &features, proximity, bias) {
            let on_face = clipping.along(&face);
            if on_face.reaches(proximity.distance + bias / pair.frame.scale) {
                return Self::Clipped(on_face);
            }
        }
        Self::Clipped(clipping.along(&proximity.normal).holding(pair, proximity))
    }

    fn along_in_f64(pair: &Pair, normal: &V, margin: f64, epsilon: f64) -> Option<Self> {
        let mut features = leading_features(pair, normal, epsilon);
        for ((feature, core), sign) in features.iter_mut().zip(cores(pair)).zip([1.0, -1.0]) {
            if feature.corners.is_empty() {
                feature.corners.push(Corner { point: core.support(&(normal * sign)), number: 0 });
            }
        }
        let manifold = Clipping { pair, features: &features, margin, epsilon, witness: None }.along(normal);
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

    fn contact(&self, &ClipPoint { on_a, distance, .. }: &ClipPoint) -> Proximity {
        Proximity { distance, normal: self.normal, on_a, on_b: on_a + self.normal * distance }
    }

    /// Adds the point of a contact along the same normal, unless another is nearly as deep.
    fn holding(mut self, pair: &Pair, contact: &Proximity) -> Self {
        let allowance = DEPTH_BIASES * FACE_BIAS * smaller_size(pair) + DEPTH_TOLERANCES * pair.tolerance();
        let deepest = ClipPoint { on_a: contact.on_a, distance: contact.distance, id: 0 };
        include(&mut self.points, deepest, allowance / pair.frame.scale);
        self
    }

    #[inline]
    fn reaches(&self, distance: f64) -> bool {
        self.points.iter().any(|point| point.distance <= distance)
    }
}

fn has_one_point(pair: &Pair) -> bool {
    [&pair.a, &pair.b].iter().any(|core| matches!(core, PlacedCore::Point(_) | PlacedCore::Ellipsoid(_)))
}

/// The cores in the order of the arguments, since ids must not depend on where the shapes are.
fn cores<'p>(pair: &'p Pair) -> [&'p PlacedCore<'p>; 2] {
    if pair.is_swapped { [&pair.b, &pair.a] } else { [&pair.a, &pair.b] }
}

fn leading_features<'p>(pair: &'p Pair, normal: &V, epsilon: f64) -> [Feature<'p>; 2] {
    let [a, b] = cores(pair);
    [leading(a, normal, epsilon), leading(b, &-normal, epsilon)]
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

/// Two features, and how to clip them.
struct Clipping<'a> {
    pair: &'a Pair<'a>,
    features: &'a [Feature<'a>; 2],
    margin: f64,
    epsilon: f64,
    /// A world point where the pieces are known to touch, or to be nearest.
    witness: Option<&'a V>,
}

impl Clipping<'_> {
    /// Clips the features of the cores, and takes the points to the pieces' surfaces in the world.
    fn along(&self, normal: &V) -> ClippedManifold {
        let Self { pair, features, .. } = *self;
        let frame = &pair.frame;
        let window = Window {
            distance: self.margin * frame.scale + pair.radius() + pair.tolerance(),
            sideways: EDGE_ROUNDING * self.epsilon * frame.size,
        };
        let mut all = ClipPoints::new();
        let extent = overlap(features.each_ref(), normal, window, &mut all);
        let focuses = [0, 1].map(|shape| self.focus(shape, extent.as_ref()));
        let mut points = if focuses == [None; 2] {
            reduce(&all, features.each_ref(), normal)
        } else {
            self.finer(focuses, normal, window)
        };
        let radius_a = pair.radii[usize::from(pair.is_swapped)];
        for point in &mut points {
            point.on_a = frame.point_to_world(&(point.on_a + normal * radius_a));
            point.distance = (point.distance - pair.radius()) / frame.scale;
        }
        ClippedManifold { normal: *normal, points }
    }

    /// Where the polygon that stands for a face is too coarse for the patch.
    fn focus(&self, shape: usize, extent: Option<&Extent>) -> Option<V> {
        let feature = &self.features[shape];
        feature.rim.as_ref()?;
        let frame = &self.pair.frame;
        let Some(extent) = extent else { return Some(frame.between(&frame.origin, self.witness?)) };
        let area = || area_vector(feature.corners.iter().map(|corner| corner.point)).norm();
        (extent.reaches_sides[shape] && extent.area < SMALL_PATCH * area()).then_some(extent.middle)
    }

    #[cold]
    fn finer(&self, focuses: [Option<V>; 2], normal: &V, window: Window) -> ArrayVec<ClipPoint, 4> {
        let finer = [0, 1].map(|shape| self.features[shape].finer_near(&focuses[shape]?));
        let features = [0, 1].map(|shape| finer[shape].as_ref().unwrap_or(&self.features[shape]));
        let mut all = ClipPoints::new();
        overlap(features, normal, window, &mut all);
        reduce(&all, features, normal)
    }
}
