//! The timing. In each round the sides take turns, in random order, on the same shuffled items.

use super::row::{Plan, Runner};
use super::side::{Answer, Side, Work};
use super::table::{Layout, Score, Table, Unit};
use super::workload::Workload;
use crate::seed;
use std::num::NonZeroUsize;

/// A turn repeats its pass until it has lasted this long, in nanoseconds, or has made `MAX_PASSES`.
const MIN_TURN: f64 = 1e6;
const MAX_PASSES: usize = 16;
/// A pass that lasts longer than this, in nanoseconds, gains nothing from one before it to warm the caches.
const LONG_PASS: f64 = 5e7;
/// The timed steps in a turn of a row whose shapes move.
const STEPS_PER_TURN: usize = 3;

/// Times rows, and prints each as a line of a Markdown table.
pub struct Race {
    rounds: NonZeroUsize,
    shows_details: bool,
    table: Table,
}

impl Race {
    /// A race that has printed nothing yet.
    pub fn new(rounds: NonZeroUsize, layout: Layout) -> Self {
        Self { rounds, shows_details: false, table: Table::new(layout) }
    }

    /// Also tells, on the standard error, how far each side's answers are from ours.
    pub fn with_details(self) -> Self {
        Self { shows_details: true, ..self }
    }
}

impl Runner for Race {
    fn time(&mut self, workload: &Workload, plan: &Plan, mut sides: Vec<Side>) {
        let (first_times, mut answers): (Vec<_>, Vec<_>) =
            sides.iter_mut().map(|side| answer_all(&mut *side.work, 0, plan)).unzip();

        let mut random = seed::stream("order");
        let mut turns: Vec<usize> = (0..sides.len()).collect();
        let mut orders = vec![(0..plan.items as u32).collect::<Vec<_>>(); 1 + MAX_PASSES];
        let mut times = vec![Vec::new(); sides.len()];
        let mut step = 1;
        for _ in 0..self.rounds.get() {
            if plan.is_shuffled {
                orders.iter_mut().for_each(|order| random.shuffle(order));
            }
            random.shuffle(&mut turns);
            for &turn in &turns {
                let time = take_turn(plan, &mut sides[turn], first_times[turn], &orders, step);
                times[turn].push(time / (plan.items * plan.parts_per_item) as f64);
            }
            step += 1 + STEPS_PER_TURN;
        }

        // Compared after the last step, so that the drift of a cache shows.
        if plan.is_stepped {
            answers = sides.iter_mut().map(|side| answer_all(&mut *side.work, step, plan).1).collect();
        }
        if self.shows_details {
            for (side, theirs) in sides.iter().zip(&answers).skip(1) {
                eprintln!("{}, {}: {}", workload.id(), side.name, differences(&answers[0], theirs));
            }
        }
        let scores = sides.iter().zip(times).zip(&answers).map(|((side, costs), answers)| Score {
            name: side.name,
            is_like_for_like: side.is_like_for_like,
            costs,
            count: Some((plan.count)(answers)),
        });
        self.table.add(workload, Unit::Nanoseconds, &scores.collect::<Vec<_>>());
    }

    fn record_sizes(&mut self, workload: &Workload, sizes: &[(&'static str, f64)]) {
        let score = |&(name, size)| Score { name, is_like_for_like: true, costs: vec![size], count: None };
        self.table.add(workload, Unit::Bytes, &sizes.iter().map(score).collect::<Vec<_>>());
    }
}

/// The mean time of a pass in one turn of a side.
fn take_turn(plan: &Plan, side: &mut Side, first_time: f64, orders: &[Vec<u32>], step: usize) -> f64 {
    if side.is_timed_once {
        return first_time;
    }
    let mut pass = |number: usize| side.timed_pass(plan, step + number, &orders[number]);
    if plan.is_stepped || first_time < LONG_PASS {
        pass(0);
    }
    let passes = match plan.is_stepped {
        true => STEPS_PER_TURN,
        false => ((MIN_TURN / first_time).ceil() as usize).clamp(1, MAX_PASSES),
    };
    (1..=passes).map(pass).sum::<f64>() / passes as f64
}

fn answer_all(work: &mut dyn Work, step: usize, plan: &Plan) -> (f64, Vec<Answer>) {
    work.prepare(step);
    let start = plan.clock.now();
    let answers = (0..plan.items).map(|item| work.answer(item)).collect();
    (plan.clock.now() - start, answers)
}

fn differences(ours: &[Answer], theirs: &[Answer]) -> String {
    let pairs = || ours.iter().zip(theirs);
    let verdicts = pairs().filter(|(a, b)| (a.count > 0) != (b.count > 0)).count();
    let hits = pairs().filter(|(a, b)| a.count > 0 && b.count > 0);
    let mut gaps: Vec<f32> = hits.map(|(a, b)| (a.value - b.value).abs()).collect();
    gaps.sort_by(f32::total_cmp);
    let [median, high, worst] =
        [50, 99, 100].map(|percent| gaps.get(gaps.len().saturating_sub(1) * percent / 100).unwrap_or(&0.0));
    format!(
        "{verdicts} verdicts differ; values by {median:.1e} (median), {high:.1e} (p99), {worst:.1e} (most)"
    )
}
