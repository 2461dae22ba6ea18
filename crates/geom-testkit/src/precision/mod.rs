//! What narrowing to `f32` does to the answers for your own shapes.
//!
//! Each pair, ray or sweep is measured three times: as given in `f64`; rounded to `f32` and widened again; and in `f32`.
//! The first difference is the cost of rounding the input, and the second that of the arithmetic.
//!
//! ```
//! use geom_engine::prelude::*;
//!
//! // Two balls a millimetre apart, 100 km from the origin.
//! let a = Sphere::new(Point3::new(1e5, 0.0, 0.0), 0.5)?;
//! let report = geom_testkit::precision::compare(&a, &a.translated(&Vector3::new(1.001, 0.0, 0.0)))?;
//! println!("{report}");
//! assert_eq!(report.input_rounding.flipped_pairs, [0]);
//! assert!(report.arithmetic.flipped_pairs.is_empty());
//! # Ok::<(), Error>(())
//! ```

mod report;
mod subject;

use geom_engine::prelude::*;
use report::Answer;
use subject::Stages;

pub use report::{Effect, Errors, Report};
pub use subject::Subject;

/// Compares the contact of one pair.
///
/// # Errors
/// If a shape cannot be narrowed: a number overflows, or it is custom and not [given in both](Subject::in_both).
pub fn compare(a: &(impl Into<Subject> + Clone), b: &(impl Into<Subject> + Clone)) -> Result<Report, Error> {
    compare_all([(a.clone(), b.clone())])
}

/// Compares the contacts of many pairs. The report names them by position.
///
/// # Errors
/// As for [`compare`].
pub fn compare_all(
    pairs: impl IntoIterator<Item = (impl Into<Subject>, impl Into<Subject>)>,
) -> Result<Report, Error> {
    report_on(pairs, |(a, b)| {
        let (a, b) = (a.into().stages()?, b.into().stages()?);
        Ok([contact(&a.given, &b.given), contact(&a.rounded, &b.rounded), contact(&a.narrow, &b.narrow)])
    })
}

/// Compares the cast of each ray at its shape.
///
/// # Errors
/// As for [`compare`], or if a ray cannot be narrowed.
pub fn compare_rays(
    casts: impl IntoIterator<Item = (impl Into<Subject>, Ray<f64>)>,
) -> Result<Report, Error> {
    report_on(casts, |(shape, ray)| {
        let (shape, narrow) = (shape.into().stages()?, ray.to_precision::<f32>()?);
        Ok([
            hit(&shape.given, &ray),
            hit(&shape.rounded, &narrow.to_precision()?),
            hit(&shape.narrow, &narrow),
        ])
    })
}

/// Compares the sweep of each first shape, by its displacement, against the second.
///
/// # Errors
/// As for [`compare`], or if a displacement cannot be narrowed.
pub fn compare_sweeps(
    sweeps: impl IntoIterator<Item = (impl Into<Subject>, Vector3<f64>, impl Into<Subject>)>,
) -> Result<Report, Error> {
    report_on(sweeps, |(a, displacement, b)| {
        let (a, b) = (a.into().stages()?, b.into().stages()?);
        let narrow = Point3::from(displacement).to_precision::<f32>()?.coords;
        let way = Stages { given: displacement, rounded: narrow.cast(), narrow };
        Ok([
            impact(&a.given, &way.given, &b.given),
            impact(&a.rounded, &way.rounded, &b.rounded),
            impact(&a.narrow, &way.narrow, &b.narrow),
        ])
    })
}

fn report_on<C>(
    cases: impl IntoIterator<Item = C>,
    answers: impl FnMut(C) -> Result<[Answer; 3], Error>,
) -> Result<Report, Error> {
    Ok(Report::of(&cases.into_iter().map(answers).collect::<Result<Vec<_>, _>>()?))
}

fn contact<T: Real>(a: &AnyShape<T>, b: &AnyShape<T>) -> Answer {
    match a.contact(b, T::INFINITY) {
        Some(contact) => {
            Answer::Contact { depth: T::widen(contact.depth), normal: contact.normal.map(T::widen) }
        }
        None => Answer::Contact { depth: f64::NEG_INFINITY, normal: Vector3::zeros() },
    }
}

fn hit<T: Real>(shape: &AnyShape<T>, ray: &Ray<T>) -> Answer {
    shape.ray_cast(ray, T::INFINITY).map_or(Answer::Miss, |hit| after(hit.t, &ray.direction(), &hit.normal))
}

fn impact<T: Real>(a: &AnyShape<T>, displacement: &Vector3<T>, b: &AnyShape<T>) -> Answer {
    a.sweep(displacement, b).map_or(Answer::Miss, |impact| after(impact.time, displacement, &impact.normal))
}

fn after<T: Real>(time: T, velocity: &Vector3<T>, normal: &Vector3<T>) -> Answer {
    Answer::Hit { travel: T::widen(time) * velocity.map(T::widen).norm(), normal: normal.map(T::widen) }
}
