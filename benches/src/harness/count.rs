//! The check that two sides have done the same work.

use super::side::Answer;

/// How far, as a share, two counts of the same work may differ.
const TOLERANCE: f64 = 0.01;

/// What a side found: a number that is compared between sides, and how the table shows it.
pub struct Count {
    compared: f64,
    pub shown: String,
}

impl Count {
    /// Contact points are shown but not compared, as each library reduces them in its own way.
    pub fn of_hits(answers: &[Answer]) -> Self {
        let hits = answers.iter().filter(|answer| answer.count > 0).count() as u32;
        let points: u32 = answers.iter().map(|answer| answer.count).sum();
        let shown = if points == hits { hits.to_string() } else { format!("{hits} ({points} pts)") };
        Self { compared: hits.into(), shown }
    }

    pub fn of_things(answers: &[Answer]) -> Self {
        let total: u32 = answers.iter().map(|answer| answer.count).sum();
        Self { compared: total.into(), shown: total.to_string() }
    }

    pub fn of_distances(answers: &[Answer]) -> Self {
        let sum: f64 = answers.iter().map(|answer| f64::from(answer.value)).sum();
        Self { compared: sum, shown: format!("{sum:.3} m") }
    }

    pub fn agrees_with(&self, ours: &Self) -> bool {
        (self.compared - ours.compared).abs() <= TOLERANCE * self.compared
    }
}
