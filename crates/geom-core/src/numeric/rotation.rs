use super::scalar::{is_moderate, normalizer, sqrt};
use super::vector::{V, moderated, narrow, sum_norm, widen};
use crate::Real;
use nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};

/// A quaternion whose squared norm is this many ε from 1 is renormalised. Rounding a unit one leaves up to 2ε.
const DRIFT: f64 = 4.0;

/// The quaternion in `f64`, with the same exact rotation.
#[inline(always)]
pub fn widen_rotation<T: Real>(rotation: &UnitQuaternion<T>) -> Quaternion<f64> {
    Quaternion::from(rotation.coords.map(T::widen))
}

#[inline(always)]
fn moderated_rotation(q: &Quaternion<f64>) -> Quaternion<f64> {
    let size = q.i.abs() + q.j.abs() + q.k.abs() + q.w.abs();
    if is_moderate(size) { *q } else { q * normalizer(size) }
}

/// A rotation as its three columns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Axes<T: Real = f64>(pub [Vector3<T>; 3]);

impl Axes {
    /// The rotation `q / |q|`, each entry within 8u. NaN if `q` is zero or not finite.
    #[inline]
    pub fn from_quaternion(q: &Quaternion<f64>) -> Self {
        let q = moderated_rotation(q);
        let (x, y, z, w) = (q.i, q.j, q.k, q.w);
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        let norm = (ww + xx) + (yy + zz);
        let twice = 2.0 / norm;
        // Dividing the diagonal keeps it exactly 1 for a rotation about a world axis.
        let diagonal = V::new((ww + xx) - (yy + zz), (ww + yy) - (xx + zz), (ww + zz) - (xx + yy)) / norm;
        Self([
            V::new(diagonal.x, (x * y + w * z) * twice, (x * z - w * y) * twice),
            V::new((x * y - w * z) * twice, diagonal.y, (y * z + w * x) * twice),
            V::new((x * z + w * y) * twice, (y * z - w * x) * twice, diagonal.z),
        ])
    }

    /// The inverse rotation.
    #[inline]
    pub fn transposed(&self) -> Self {
        let [x, y, z] = &self.0;
        Self([V::new(x.x, y.x, z.x), V::new(x.y, y.y, z.y), V::new(x.z, y.z, z.z)])
    }

    /// This rotation applied after `inner`.
    #[inline]
    pub fn after(&self, inner: &Self) -> Self {
        Self([self.to_world(&inner.0[0]), self.to_world(&inner.0[1]), self.to_world(&inner.0[2])])
    }
}

impl<T: Real> Axes<T> {
    #[inline(always)]
    pub fn identity() -> Self {
        let (zero, one) = (T::zero(), T::one());
        Self([Vector3::new(one, zero, zero), Vector3::new(zero, one, zero), Vector3::new(zero, zero, one)])
    }

    #[inline(always)]
    pub fn to_local(&self, v: &Vector3<T>) -> Vector3<T> {
        Vector3::new(self.0[0].dot(v), self.0[1].dot(v), self.0[2].dot(v))
    }

    #[inline(always)]
    pub fn to_world(&self, v: &Vector3<T>) -> Vector3<T> {
        self.0[0] * v.x + self.0[1] * v.y + self.0[2] * v.z
    }

    #[inline(always)]
    pub fn cast<U: Real>(&self) -> Axes<U> {
        let [x, y, z] = &self.0;
        Axes([narrow(&widen(x)), narrow(&widen(y)), narrow(&widen(z))])
    }
}

/// An isometry ready to be applied in `f64`. A bad one turns every point into NaN.
pub struct Motion {
    rotation: Quaternion<f64>,
    axes: Axes,
    translation: V,
}

impl Motion {
    #[inline]
    pub fn new<T: Real>(isometry: &Isometry3<T>) -> Self {
        let rotation = widen_rotation(&isometry.rotation);
        let translation = widen(&isometry.translation.vector);
        Self { rotation, axes: Axes::from_quaternion(&rotation), translation }
    }

    #[inline]
    pub fn point<T: Real>(&self, point: &Point3<T>) -> Point3<T> {
        narrow(&(self.axes.to_world(&widen(&point.coords)) + self.translation)).into()
    }

    /// A rotated direction. Its length is kept unless it could overflow or lose bits.
    pub fn direction<T: Real>(&self, direction: &Vector3<T>) -> Vector3<T> {
        let wide = widen(direction);
        let size = sum_norm(&wide);
        let is_safe =
            size < T::widen(T::LARGEST_FINITE) / 2.0 && size > T::widen(T::SMALLEST_NORMAL / T::EPSILON);
        if self.axes == Axes::identity() {
            *direction
        } else {
            narrow(&self.axes.to_world(&if is_safe { wide } else { moderated(&wide) }))
        }
    }

    /// This motion's rotation after `inner`, renormalised if it has drifted.
    #[inline]
    pub fn rotation<T: Real>(&self, inner: &UnitQuaternion<T>) -> UnitQuaternion<T> {
        let product = moderated_rotation(&self.rotation) * moderated_rotation(&widen_rotation(inner));
        let squared = product.norm_squared();
        let is_identity = self.rotation.imag() == V::zeros() && self.rotation.w != 0.0;
        if is_identity {
            return *inner;
        }
        let product = if is_unit::<T>(squared) { product } else { product / sqrt(squared) };
        UnitQuaternion::new_unchecked(Quaternion::from(product.coords.map(T::of)))
    }

    /// This motion after `inner`.
    #[inline]
    pub fn isometry<T: Real>(&self, inner: &Isometry3<T>) -> Isometry3<T> {
        let translation = self.point(&inner.translation.vector.into());
        Isometry3::from_parts(translation.coords.into(), self.rotation(&inner.rotation))
    }
}

/// `outer` after `inner`, rounded.
#[inline(always)]
pub fn composed<T: Real>(outer: &Isometry3<T>, inner: &Isometry3<T>) -> Isometry3<T> {
    // A step poses each body's shape from its own frame, where there is nothing to work out.
    let is_at_home =
        (inner.translation.vector == Vector3::zeros()) & (*inner.rotation == Quaternion::identity());
    if is_at_home & is_unit::<T>(widen_rotation(&outer.rotation).norm_squared()) {
        *outer
    } else {
        composed_in_full(outer, inner)
    }
}

#[inline(never)]
fn composed_in_full<T: Real>(outer: &Isometry3<T>, inner: &Isometry3<T>) -> Isometry3<T> {
    Motion::new(outer).isometry(inner)
}

/// Whether a quaternion with this squared norm needs no renormalising.
#[inline(always)]
fn is_unit<T: Real>(squared: f64) -> bool {
    (squared - 1.0).abs() <= DRIFT * T::widen(T::EPSILON)
}
