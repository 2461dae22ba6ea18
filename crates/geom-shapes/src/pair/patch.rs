//! The contact patch of two convex pieces: the overlap of their leading features along the contact's normal.

use super::box_gap::widest_axis;
use super::clip::{self, FACE_BIAS, Spot, Spots};
use super::feature::Feature;
use super::{Cuboid, Form, Pair};
use crate::base::*;
use arrayvec::ArrayVec;
use geom_gjk::{Difference, Gap};

/// Up to four points in the world, in the order of the arguments.
pub(crate) struct Patch {
    pub normal: V,
    pub points: ArrayVec<Spot, 4>,
    /// The exact witness on `b`, if the patch is just one gap.
    pub single: Option<Gap>,
}

impl Patch {
    pub fn single(gap: &Gap) -> Self {
        Self {
            normal: gap.normal,
            points: [Spot { on_a: gap.on_a, width: gap.width, id: 0 }].into_iter().collect(),
            single: Some(*gap),
        }
    }

    /// The patch of two boxes near the origin that meet, if they do so at a face.
    #[inline]
    pub fn of_boxes(a: &Cuboid, b: &Cuboid, size: f64, margin: f64) -> Option<Self> {
        let tolerance = tolerance::CONVERGED * f64::EPSILON * size;
        let bias = FACE_BIAS * 2.0 * lesser(a.half.sum(), b.half.sum()) + tolerance;
        let best = widest_axis(a, b, bias)?;
        let (first, second, mut spots) =
            (Feature::of_box(a, &best.normal), Feature::of_box(b, &-best.normal), Spots::new());
        clip::overlap([&first, &second], &best.normal, margin + tolerance, 0.0, &mut spots);
        let points = clip::reduce(&spots, [&first, &second], &best.normal);
        points.iter().any(|spot| spot.width <= best.width + bias).then_some(Self {
            normal: best.normal,
            points,
            single: None,
        })
    }
}

impl Pair<'_> {
    /// The forms in the order of the arguments, since ids must not depend on where the shapes are.
    fn ordered(&self) -> ([&Form<'_>; 2], [f64; 2]) {
        if self.is_swapped {
            ([&self.b, &self.a], [self.radii[1], self.radii[0]])
        } else {
            ([&self.a, &self.b], self.radii)
        }
    }

    fn features(&self, normal: &V, epsilon: f64) -> [Feature; 2] {
        let ([a, b], _) = self.ordered();
        [Feature::leading(a, normal, epsilon), Feature::leading(b, &-normal, epsilon)]
    }

    fn smaller_size(&self) -> f64 {
        let size = |side: usize| match self.pieces[side].core.anchor_and_reach().1 * self.space.scale
            + self.radii[side]
        {
            0.0 => self.space.size,
            size => size,
        };
        lesser(lesser(size(0), size(1)), self.space.size)
    }

    /// The patch around `gap`, which is the pair's own.
    pub fn patch(&self, gap: &Gap, margin: f64, epsilon: f64) -> Patch {
        let features = self.features(&gap.normal, epsilon);
        if features.iter().any(|feature| feature.corners.is_empty()) || gap.width.is_infinite() {
            return Patch::single(gap);
        }
        let (width, size, sign) =
            (gap.width * self.space.scale, self.smaller_size(), if self.is_swapped { -1.0 } else { 1.0 });
        let width_along =
            |normal: &V| -self.support(&(normal * sign)).point.dot(normal) * sign - self.radius();
        let faces = features[0]
            .normal
            .into_iter()
            .chain(features[1].normal.map(|normal| -normal))
            .filter(|_| !matches!(self.b, Form::Flat { .. }));
        let mut nearly_as_good = faces
            .filter(|face| face.dot(&gap.normal) > 0.995 && width_along(face) >= width - FACE_BIAS * size);
        if let Some(patch) = nearly_as_good
            .next()
            .map(|face| self.clipped(&features, &face, margin, epsilon))
            .filter(|patch| {
                patch.points.iter().any(|spot| spot.width <= gap.width + FACE_BIAS * size / self.space.scale)
            })
        {
            return patch;
        }
        let mut patch = self.clipped(&features, &gap.normal, margin, epsilon);
        clip::include(
            &mut patch.points,
            Spot { on_a: gap.on_a, width: gap.width, id: 0 },
            (2.0 * FACE_BIAS * size + 4.0 * self.tolerance()) / self.space.scale,
        );
        patch
    }

    /// The patch along a normal that is imposed. It is empty if the features do not face each other.
    pub fn patch_along(&self, normal: &V, margin: f64, epsilon: f64) -> Patch {
        let mut features = self.features(normal, epsilon);
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            if features[side].corners.is_empty() {
                features[side].corners.push((self.ordered().0[side].support(&(normal * sign)), 0));
            }
        }
        self.clipped(&features, normal, margin, epsilon)
    }

    fn clipped(&self, [first, second]: &[Feature; 2], normal: &V, margin: f64, epsilon: f64) -> Patch {
        let (mut spots, [radius_a, _]) = (Spots::new(), self.ordered().1);
        clip::overlap(
            [first, second],
            normal,
            margin * self.space.scale + self.radius() + self.tolerance(),
            8.0 * epsilon * self.space.size,
            &mut spots,
        );
        let mut points = clip::reduce(&spots, [first, second], normal);
        for spot in &mut points {
            (spot.on_a, spot.width) = (
                self.space.point_to_world(&(spot.on_a + normal * radius_a)),
                (spot.width - self.radius()) / self.space.scale,
            );
        }
        Patch { normal: *normal, points, single: None }
    }
}
