use super::scalar::{greater, is_moderate, normalizer, saturate, sqrt};
use super::tolerance::{SAFE_SQUARES, UNDERFLOW};
use crate::Real;
use nalgebra::{Point3, Vector3};

/// The working vector: measurements are made in `f64` for both precisions.
pub type V = Vector3<f64>;

#[inline(always)]
pub fn widen<T: Real>(v: &Vector3<T>) -> V {
    V::new(T::widen(v.x), T::widen(v.y), T::widen(v.z))
}

#[inline(always)]
pub fn narrow<T: Real>(v: &V) -> Vector3<T> {
    Vector3::new(T::of(v.x), T::of(v.y), T::of(v.z))
}

/// A result point, whose coordinates stop at the largest finite float.
#[inline(always)]
pub fn saturate_point<T: Real>(v: &V) -> Point3<T> {
    Point3::new(saturate(v.x), saturate(v.y), saturate(v.z))
}

pub fn nan_point<T: Real>() -> Point3<T> {
    [T::of(f64::NAN); 3].into()
}

#[inline(always)]
pub fn is_finite<T: Real>(v: &Vector3<T>) -> bool {
    // Zero times infinity is NaN.
    (v.x * T::zero() + v.y * T::zero() + v.z * T::zero()).is_zero()
}

#[inline(always)]
pub fn sum_norm<T: Real>(v: &Vector3<T>) -> T {
    v.x.abs() + v.y.abs() + v.z.abs()
}

#[inline(always)]
pub fn max_norm(v: &V) -> f64 {
    greater(greater(v.x.abs(), v.y.abs()), v.z.abs())
}

/// The Euclidean length, with no overflow or underflow on the way.
#[inline]
pub fn length(v: &V) -> f64 {
    let squared = v.dot(v);
    if SAFE_SQUARES.contains(&squared) {
        return sqrt(squared);
    }
    let scale = normalizer(max_norm(v));
    let scaled = v * scale;
    sqrt(scaled.dot(&scaled)) / scale
}

/// `v` scaled to length 1, unless it is zero or not finite.
#[inline]
pub fn unit(v: &V) -> Option<V> {
    let squared = v.dot(v);
    if SAFE_SQUARES.contains(&squared) { Some(v / sqrt(squared)) } else { unit_of_extreme(v) }
}

#[cold]
fn unit_of_extreme(v: &V) -> Option<V> {
    let scaled = v * normalizer(max_norm(v));
    let length = sqrt(scaled.dot(&scaled));
    (length > 0.0 && length.is_finite()).then(|| scaled / length)
}

/// The unit vector from one point to another, even if their difference overflows.
#[inline]
pub fn unit_from(from: &V, to: &V) -> Option<V> {
    unit(&(to - from)).or_else(|| unit(&(to * 0.5 - from * 0.5)))
}

/// `v` times a power of two, if that is needed to make its size moderate.
#[inline]
pub fn moderated(v: &V) -> V {
    if is_moderate(max_norm(v)) { *v } else { v * normalizer(max_norm(v)) }
}

/// Some unit vector at a right angle to `v`.
#[inline]
pub fn perpendicular(v: &V) -> V {
    let across = if v.x.abs() > v.z.abs() { V::new(-v.y, v.x, 0.0) } else { V::new(0.0, -v.z, v.y) };
    unit(&across).unwrap_or(V::x())
}

/// The part of `v` at a right angle to `axis`.
#[inline(always)]
pub fn reject(v: &V, axis: &V) -> V {
    let squared = axis.dot(axis);
    if squared > UNDERFLOW { v - axis * (v.dot(axis) / squared) } else { *v }
}

/// `a × b`, at a right angle to both within rounding even when they are nearly parallel.
#[inline(always)]
pub fn stable_cross(a: &V, b: &V) -> V {
    a.cross(&reject(&reject(b, a), a))
}

/// A triangle's unit normal, from whose tip the corners run anticlockwise. `None` if rounding leaves it no area.
#[inline]
pub fn face_normal([a, b, c]: &[V; 3]) -> Option<V> {
    unit(&stable_cross(&(b - a), &(c - a)))
}
