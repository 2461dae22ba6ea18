//! Small helpers on numbers and vectors.

use geom_engine::prelude::*;

pub type V = Vector3<f64>;

pub fn wide<T: Real>(vector: &Vector3<T>) -> V {
    vector.map(T::widen)
}

/// The distance between two points, even if its square would overflow or underflow.
pub fn distance_between<T: Real>(a: &Point3<T>, b: &Point3<T>) -> f64 {
    let step = wide(&a.coords) - wide(&b.coords);
    let plain = step.norm();
    if (1e-100..1e100).contains(&plain) { plain } else { step.x.hypot(step.y).hypot(step.z) }
}

pub fn epsilon<T: Real>() -> f64 {
    T::widen(T::EPSILON)
}

pub fn wide_point<T: Real>(point: &Point3<T>) -> Point3<f64> {
    point.map(T::widen)
}

#[track_caller]
pub fn assert_near<T: Real>(actual: T, expected: f64, tolerance: f64) {
    assert!(
        (T::widen(actual) - expected).abs() <= tolerance,
        "{actual:?} is not within {tolerance:e} of {expected:?}"
    );
}

/// Unit vectors spread over the sphere, with the world's axes.
pub fn sample_directions(count: u32) -> impl Iterator<Item = V> {
    let spiral = (0..count).map(move |i| {
        let (z, angle) = (1.0 - (2.0 * f64::from(i) + 1.0) / f64::from(count), 2.399_963 * f64::from(i));
        V::new(angle.cos() * (1.0 - z * z).sqrt(), angle.sin() * (1.0 - z * z).sqrt(), z)
    });
    spiral.chain((0..6).map(|i| V::ith(i % 3, if i < 3 { 1.0 } else { -1.0 })))
}
