//! The leading features of a pair, and the patch that they make along a normal.

use super::clip::{Extent, Overlap, Window};
use super::feature::Feature;
use super::reduce::{Chosen, reduce};
use crate::pair::Pair;
use geom_core::internal::{V, area_vector};
use geom_gjk::Difference;

/// A face within this cosine of the contact's normal, 5.7°, may lend its own. Its depth is checked too.
pub(super) const NEARLY_FACING: f64 = 0.995;
/// Two edges lie along each other if they are this many ε of the user's precision from one plane, relative
/// to the pair's size: each end is rounded, and so is the normal.
const EDGE_ROUNDING: f64 = 8.0;
/// A patch at the rim of a round face needs a finer polygon if it covers less than this share of the face.
const SMALL_PATCH: f64 = 0.25;

/// All is in the pair's frame and in the order of the arguments, since ids must not depend on where the shapes are.
pub(super) struct Clipping<'a> {
    pub pair: &'a Pair<'a>,
    pub features: [Feature<'a>; 2],
    /// That of the user's precision.
    epsilon: f64,
}

impl<'a> Clipping<'a> {
    /// It has no features until it is [led](Self::lead).
    #[inline(always)]
    pub fn new(pair: &'a Pair<'a>, epsilon: f64) -> Self {
        Self { pair, features: [Feature::none(), Feature::none()], epsilon }
    }

    /// Finds the features that lead along a normal. False if a core is smooth there: its feature is then its one
    /// farthest point.
    #[inline]
    pub fn lead(&mut self, normal: &V) -> bool {
        let mut have_corners = true;
        for ((feature, core), direction) in
            self.features.iter_mut().zip(self.pair.cores()).zip([*normal, -normal])
        {
            feature.lead(core, &direction, self.epsilon);
            if feature.corners.is_empty() {
                feature.set_corners([core.support(&direction)]);
                have_corners = false;
            }
        }
        have_corners
    }

    /// The normal from `a` to `b` that each feature has, if it is a face.
    #[inline(always)]
    pub fn face_normals(&self) -> [Option<V>; 2] {
        [self.features[0].normal, self.features[1].normal.map(|normal| -normal)]
    }

    /// How much the distance of a clipped pair of points can be less than that of the surfaces there.
    #[inline(always)]
    pub fn unevenness(&self) -> f64 {
        self.features[0].unevenness + self.features[1].unevenness
    }

    /// The gap between the extents of the cores along a normal.
    #[inline(always)]
    pub fn gap_along(&self, normal: &V) -> f64 {
        let own = normal * self.pair.sign();
        -self.pair.support(&own).point.dot(&own)
    }

    /// The points of the cores at which the pieces are within a `margin` in the world. `witness` is a world point where
    /// they are known to touch, or to be nearest.
    #[inline]
    pub fn points(&self, normal: &V, margin: f64, witness: Option<&V>) -> Chosen {
        let pair = self.pair;
        let window = Window {
            distance: margin * pair.frame.scale + pair.radius() + pair.tolerance(),
            sideways: EDGE_ROUNDING * self.epsilon * pair.frame.size,
        };
        let mut overlap = Overlap::new(self.features.each_ref(), normal);
        overlap.clip(window);
        if self.features.iter().any(|feature| feature.rim.is_some()) {
            let focuses = [0, 1].map(|shape| self.focus(shape, overlap.extent.as_ref(), witness));
            if focuses != [None; 2] {
                return self.finer(focuses, normal, window);
            }
        }
        reduce(&overlap)
    }

    /// Takes such points to the pieces' surfaces in the world.
    #[inline(always)]
    pub fn move_to_world(&self, points: &mut Chosen, normal: &V) {
        let frame = &self.pair.frame;
        let [radius_a, _] = self.pair.radii_in_order();
        for point in points {
            point.on_a = frame.point_to_world(&(point.on_a + normal * radius_a));
            point.distance = (point.distance - self.pair.radius()) / frame.scale;
        }
    }

    /// Where the polygon that stands for a face is too coarse for the patch.
    fn focus(&self, shape: usize, extent: Option<&Extent>, witness: Option<&V>) -> Option<V> {
        let feature = &self.features[shape];
        feature.rim.as_ref()?;
        let frame = &self.pair.frame;
        let Some(extent) = extent else { return Some(frame.between(&frame.origin, witness?)) };
        let area = || area_vector(feature.corners.iter().map(|corner| corner.point)).norm();
        (extent.reaches_sides[shape] && extent.area < SMALL_PATCH * area()).then_some(extent.middle)
    }

    #[cold]
    fn finer(&self, focuses: [Option<V>; 2], normal: &V, window: Window) -> Chosen {
        let finer = [0, 1].map(|shape| self.features[shape].finer_near(&focuses[shape]?));
        let mut overlap =
            Overlap::new([0, 1].map(|shape| finer[shape].as_ref().unwrap_or(&self.features[shape])), normal);
        overlap.clip(window);
        reduce(&overlap)
    }
}
