//! Rigid motions, held both exactly and in floats.

use geom_core::internal::{Axes, V, composed, is_finite, narrow, sum_norm, widen, widen_rotation};
use geom_core::{Bounds, Real};
use geom_exact::{Computation, Number, Rotation, Vec3, evaluate};
use nalgebra::{Isometry3, Quaternion, UnitQuaternion, Vector3};

/// A pivot more than this many reaches from its origin has its image worked out exactly. Nearer, the plain
/// product's rounding is no larger than that of the geometry itself.
const FAR_PIVOT: f64 = 2.0;

/// An exact rigid motion `x ↦ R x + t`, and its float form `x ↦ anchor + residual + axes (x - pivot)`.
///
/// The pivot is the middle of the geometry that is moved, and `anchor + residual` is its image to twice
/// the precision of `f64`. So geometry far from its own origin loses no accuracy.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub rotation: Quaternion<f64>,
    pub translation: V,
    pub axes: Axes,
    pub pivot: V,
    pub anchor: V,
    pub residual: V,
}

impl Pose {
    pub fn identity(pivot: V) -> Self {
        Self {
            rotation: Quaternion::identity(),
            translation: V::zeros(),
            axes: Axes::identity(),
            pivot,
            anchor: pivot,
            residual: V::zeros(),
        }
    }

    /// A translation, for geometry that is around `pivot`.
    pub fn shift(pivot: V, translation: V) -> Self {
        Self { translation, residual: translation, ..Self::identity(pivot) }
    }

    /// A rotation about `pivot`, which then moves by `shift`.
    pub fn about(pivot: V, rotation: Quaternion<f64>, shift: V) -> Self {
        let axes = Axes::from_quaternion(&rotation);
        let translation = (pivot - axes.to_world(&pivot)) + shift;
        Self { rotation, translation, axes, pivot, anchor: pivot, residual: shift }
    }

    /// The identity for geometry within `bounds`, and how far that extends from the pivot.
    pub fn around<T: Real>(bounds: &Bounds<T>) -> (Self, f64) {
        let (min, max) = (widen(&bounds.min.coords), widen(&bounds.max.coords));
        let pivot = min * 0.5 + max * 0.5;
        (Self::identity(pivot), sum_norm(&(max - pivot).sup(&(pivot - min))))
    }

    /// Another pose for the same geometry, which extends `reach` from the pivot.
    #[inline(always)]
    pub fn replaced<T: Real>(&self, isometry: &Isometry3<T>, reach: f64) -> Self {
        let rotation = widen_rotation(&isometry.rotation);
        let translation = widen(&isometry.translation.vector);
        let axes = Axes::from_quaternion(&rotation);
        let residual = axes.to_world(&self.pivot);
        let [anchor, residual] = if translation == V::zeros() && rotation == Quaternion::identity() {
            // As in `identity`, so that a new shape and one put at this pose answer in the same bits.
            [self.pivot, V::zeros()]
        } else if sum_norm(&self.pivot) > FAR_PIVOT * reach && is_finite(&translation) && is_finite(&residual)
        {
            PivotImage { rotation, translation, pivot: self.pivot }.exactly()
        } else {
            [translation, residual]
        };
        Self { rotation, translation, axes, pivot: self.pivot, anchor, residual }
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        is_finite(&self.anchor) && is_finite(&self.residual)
    }

    /// The image of a point of the geometry.
    #[inline]
    pub fn to_world(&self, point: &V) -> V {
        self.anchor + (self.residual + self.axes.to_world(&(point - self.pivot)))
    }

    #[inline]
    pub fn isometry<T: Real>(&self) -> Isometry3<T> {
        let rotation = UnitQuaternion::new_unchecked(Quaternion::from(self.rotation.coords.map(T::of)));
        Isometry3::from_parts(narrow(&self.translation).into(), rotation)
    }

    pub fn translated<T: Real>(&self, offset: &Vector3<T>) -> Isometry3<T> {
        let mut isometry = self.isometry();
        isometry.translation.vector += offset;
        isometry
    }

    /// This pose followed by `motion`, rounded.
    #[inline]
    pub fn transformed<T: Real>(&self, motion: &Isometry3<T>) -> Isometry3<T> {
        composed(motion, &self.isometry())
    }
}

impl core::fmt::Debug for Pose {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Pose")
            .field("translation", &self.translation)
            .field("rotation", &self.rotation)
            .finish()
    }
}

struct PivotImage {
    rotation: Quaternion<f64>,
    translation: V,
    pivot: V,
}

impl PivotImage {
    /// As a large and a small part.
    #[inline(never)]
    fn exactly(self) -> [V; 2] {
        evaluate(&self)
    }
}

impl Computation for PivotImage {
    type Output = [V; 2];

    fn run<N: Number>(&self) -> Option<[V; 2]> {
        let Rotation { columns, weight } = Rotation::<N>::new(&self.rotation);
        let image = Vec3::exactly(&self.pivot)
            .combining(&columns)
            .plus(&Vec3::exactly(&self.translation).scaled(&weight));
        let anchor = image.ratio(&weight)?;
        if !is_finite(&anchor) {
            return Some([anchor, V::zeros()]);
        }
        Some([anchor, image.minus(&Vec3::exactly(&anchor).scaled(&weight)).ratio(&weight)?])
    }
}

/// The poses that a part of a mesh or compound is under, innermost first.
#[derive(Clone, Copy)]
pub struct PoseChain<'a> {
    pub pose: &'a Pose,
    pub parent: Option<&'a PoseChain<'a>>,
}

impl<'a> PoseChain<'a> {
    #[inline]
    pub fn poses(chain: Option<&'a Self>) -> impl Iterator<Item = &'a Pose> {
        core::iter::successors(chain, |link| link.parent).map(|link| link.pose)
    }
}
