//! What narrowing to `f32` does to the answers for your own shapes.
//!
//! Each pair is measured three times: as given in `f64`; rounded to `f32` and widened again; and in `f32`.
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

use geom_engine::prelude::*;
use std::fmt;

/// How large one kind of error was, over the pairs that have that quantity.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Errors {
    /// The largest.
    pub largest: f64,
    /// The median.
    pub typical: f64,
    /// The position of the pair with the largest, unless no pair has the quantity.
    pub worst_pair: Option<usize>,
}

/// What one cause did.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The positions of the pairs whose `intersects` changed.
    pub flipped_pairs: Vec<usize>,
    /// The error in distance, for pairs that are apart before or after.
    pub distance: Errors,
    /// The error in depth, for pairs that meet before or after.
    pub depth: Errors,
    /// The angle between the normals, in radians.
    pub normal: Errors,
}

/// The result of a comparison. It prints as a table.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many pairs were compared.
    pub pairs: usize,
    /// The effect of rounding the shapes' numbers to `f32`.
    pub input_rounding: Effect,
    /// The effect of asking in `f32`, on numbers that are already rounded.
    pub arithmetic: Effect,
    /// The two together.
    pub total: Effect,
}

/// A pair's signed depth and normal. The depth is not negative exactly when the pair meets.
#[derive(Clone, Copy)]
struct Answer {
    depth: f64,
    normal: Vector3<f64>,
}

impl Answer {
    fn of<T: Real>(a: &AnyShape<T>, b: &AnyShape<T>) -> Self {
        let apart = Self { depth: f64::NEG_INFINITY, normal: Vector3::zeros() };
        a.contact(b, T::INFINITY).map_or(apart, |contact| Self {
            depth: T::widen(contact.depth),
            normal: contact.normal.map(T::widen),
        })
    }

    fn meets(&self) -> bool {
        self.depth >= 0.0
    }
}

impl Errors {
    fn of(errors: impl Iterator<Item = Option<f64>>) -> Self {
        let mut errors: Vec<(f64, usize)> =
            errors.zip(0..).filter_map(|(error, pair)| Some((error?, pair))).collect();
        errors.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        errors.last().map_or_else(Self::default, |&(largest, pair)| Self {
            largest,
            typical: errors[errors.len() / 2].0,
            worst_pair: Some(pair),
        })
    }
}

impl Effect {
    fn between(answers: &[[Answer; 3]], from: usize, to: usize) -> Self {
        let changes = || answers.iter().map(|stages| (stages[from], stages[to]));
        // Two infinite depths are the same.
        let difference = |a: f64, b: f64| if a == b { 0.0 } else { (a - b).abs() };
        Self {
            flipped_pairs: changes()
                .zip(0..)
                .filter(|((a, b), _)| a.meets() != b.meets())
                .map(|(_, pair)| pair)
                .collect(),
            distance: Errors::of(changes().map(|(a, b)| {
                (!a.meets() || !b.meets()).then(|| difference(a.depth.min(0.0), b.depth.min(0.0)))
            })),
            depth: Errors::of(changes().map(|(a, b)| {
                (a.meets() || b.meets()).then(|| difference(a.depth.max(0.0), b.depth.max(0.0)))
            })),
            normal: Errors::of(
                changes().map(|(a, b)| Some(a.normal.cross(&b.normal).norm().atan2(a.normal.dot(&b.normal)))),
            ),
        }
    }
}

/// Compares one pair.
///
/// # Errors
/// If a shape cannot be narrowed: a number overflows, or the shape is custom.
pub fn compare(
    a: &(impl Into<AnyShape<f64>> + Clone),
    b: &(impl Into<AnyShape<f64>> + Clone),
) -> Result<Report, Error> {
    compare_all([(a.clone(), b.clone())])
}

/// Compares many pairs. The report names them by position.
///
/// # Errors
/// As for [`compare`].
pub fn compare_all(
    pairs: impl IntoIterator<Item = (impl Into<AnyShape<f64>>, impl Into<AnyShape<f64>>)>,
) -> Result<Report, Error> {
    let stages = |a: AnyShape<f64>, b: AnyShape<f64>| {
        let (narrow_a, narrow_b) = (a.to_precision::<f32>()?, b.to_precision::<f32>()?);
        Ok([
            Answer::of(&a, &b),
            Answer::of::<f64>(&narrow_a.to_precision()?, &narrow_b.to_precision()?),
            Answer::of(&narrow_a, &narrow_b),
        ])
    };
    let answers =
        pairs.into_iter().map(|(a, b)| stages(a.into(), b.into())).collect::<Result<Vec<_>, Error>>()?;
    let [input_rounding, arithmetic, total] =
        [(0, 1), (1, 2), (0, 2)].map(|(from, to)| Effect::between(&answers, from, to));
    Ok(Report { pairs: answers.len(), input_rounding, arithmetic, total })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{:<16}{:<14}{:>10}{:>10}{:>12}",
            "cause", "quantity", "largest", "typical", "worst pair"
        )?;
        for (cause, effect) in [
            ("input rounding", &self.input_rounding),
            ("arithmetic", &self.arithmetic),
            ("total", &self.total),
        ] {
            let name = |pair: Option<usize>| pair.map_or("-".into(), |pair| pair.to_string());
            let flips = format!("{} of {} flip", effect.flipped_pairs.len(), self.pairs);
            writeln!(
                f,
                "{cause:<16}{:<14}{flips:>20}{:>12}",
                "yes/no",
                name(effect.flipped_pairs.first().copied())
            )?;
            for (quantity, errors) in
                [("distance", effect.distance), ("depth", effect.depth), ("normal (rad)", effect.normal)]
            {
                writeln!(
                    f,
                    "{:<16}{quantity:<14}{:>10.1e}{:>10.1e}{:>12}",
                    "",
                    errors.largest,
                    errors.typical,
                    name(errors.worst_pair)
                )?;
            }
        }
        Ok(())
    }
}
