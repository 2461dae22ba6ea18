//! What a comparison found.

use geom_engine::nalgebra::Vector3;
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
    /// The positions of the pairs whose `intersects` changed, or whose ray or sweep went from a hit to a miss or back.
    pub flipped_pairs: Vec<usize>,
    /// The error in distance, for pairs that are apart before or after.
    pub distance: Errors,
    /// The error in depth, for pairs that meet before or after.
    pub depth: Errors,
    /// The angle between the normals, in radians.
    pub normal: Errors,
    /// The error in how far a ray or a swept shape goes, as a length, for those that hit before and after.
    pub travel: Errors,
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
    is_of_casts: bool,
}

/// One query's answer.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    /// The depth is not negative exactly when the pair meets.
    Contact {
        depth: f64,
        normal: Vector3<f64>,
    },
    /// How far a ray or a shape went to its hit.
    Hit {
        travel: f64,
        normal: Vector3<f64>,
    },
    Miss,
}

impl Answer {
    fn meets(&self) -> bool {
        match self {
            Self::Contact { depth, .. } => *depth >= 0.0,
            Self::Hit { .. } => true,
            Self::Miss => false,
        }
    }

    fn depth(&self) -> Option<f64> {
        if let Self::Contact { depth, .. } = self { Some(*depth) } else { None }
    }

    fn travel(&self) -> Option<f64> {
        if let Self::Hit { travel, .. } = self { Some(*travel) } else { None }
    }

    fn normal(&self) -> Option<Vector3<f64>> {
        match self {
            Self::Contact { normal, .. } | Self::Hit { normal, .. } => Some(*normal),
            Self::Miss => None,
        }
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
                let (a, b) = (a.depth()?, b.depth()?);
                (a < 0.0 || b < 0.0).then(|| difference(a.min(0.0), b.min(0.0)))
            })),
            depth: Errors::of(changes().map(|(a, b)| {
                let (a, b) = (a.depth()?, b.depth()?);
                (a >= 0.0 || b >= 0.0).then(|| difference(a.max(0.0), b.max(0.0)))
            })),
            normal: Errors::of(changes().map(|(a, b)| {
                let (a, b) = (a.normal()?, b.normal()?);
                Some(a.cross(&b).norm().atan2(a.dot(&b)))
            })),
            travel: Errors::of(changes().map(|(a, b)| Some(difference(a.travel()?, b.travel()?)))),
        }
    }
}

impl Report {
    /// Each pair has its answer as given, with rounded input, and in `f32`.
    pub(super) fn of(answers: &[[Answer; 3]]) -> Self {
        let [input_rounding, arithmetic, total] =
            [(0, 1), (1, 2), (0, 2)].map(|(from, to)| Effect::between(answers, from, to));
        let is_of_casts = answers.iter().any(|stages| stages[0].depth().is_none());
        Self { pairs: answers.len(), input_rounding, arithmetic, total, is_of_casts }
    }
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
            let lengths: &[_] = if self.is_of_casts {
                &[("travel", effect.travel)]
            } else {
                &[("distance", effect.distance), ("depth", effect.depth)]
            };
            for (quantity, errors) in lengths.iter().chain([&("normal (rad)", effect.normal)]) {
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
