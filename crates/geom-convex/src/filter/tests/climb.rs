//! A search for the input on which a filter's rounding comes nearest to its error bound.
//!
//! One shape slides along x to the last place where the two meet, and the first where they do not. There the
//! filter runs with less and less of its bound, until it is wrong. That share of the bound is what rounding used.

use super::std::cell::Cell;
use super::std::{println, thread_local};
use crate::exact::convex::ExactPair;
use crate::pair::Pair;
use crate::piece::{ConvexPiece, Core};
use fastrand::Rng;
use geom_core::Real;
use geom_core::internal::V;
use geom_exact::{Estimate, Verdict};
use nalgebra::Quaternion;

const STEPS: usize = 600;
/// The first steps are random inputs, and the rest are changes to the worst so far.
const RANDOM_STEPS: usize = 200;
/// No shapes of the inputs meet at this offset.
const APART: f64 = 16.0;
const LEAST_SHARE: f64 = 1.0 / 1_048_576.0;

thread_local! {
    static SHARE: Cell<f64> = const { Cell::new(1.0) };
}

/// What a filter under test multiplies its error bound by.
pub fn share_of_bound() -> f64 {
    SHARE.get()
}

pub fn verdict_of<T: Real>(estimate: Estimate<T>) -> Verdict {
    Estimate { error: estimate.error * T::of(share_of_bound()), ..estimate }.verdict()
}

/// The numbers that two shapes are made from, each rounded to the filter's precision as it is taken.
pub struct Input<'a> {
    numbers: core::slice::Iter<'a, f64>,
    offset: f64,
    round: fn(f64) -> f64,
}

impl Input<'_> {
    fn next(&mut self) -> f64 {
        *self.numbers.next().expect("a case takes at most 32 numbers")
    }

    pub fn size(&mut self) -> f64 {
        (self.round)(self.next().abs())
    }

    pub fn vector(&mut self) -> V {
        V::new(self.next(), self.next(), self.next()).map(self.round)
    }

    /// A point of the shape that slides.
    pub fn sliding(&mut self) -> V {
        V::new(self.next() + self.offset, self.next(), self.next()).map(self.round)
    }

    pub fn rotation(&mut self) -> Quaternion<f64> {
        Quaternion::new(self.next(), self.next(), self.next(), self.next())
            .normalize()
            .coords
            .map(self.round)
            .into()
    }
}

/// Hands two pieces, and the filter on them, to whoever asks.
pub type Judge<'a> = &'a mut dyn FnMut([ConvexPiece; 2], &dyn Fn() -> Verdict);
pub type Case<'a> = &'a dyn Fn(&mut Input, Judge);

fn meet_exactly([a, b]: &[ConvexPiece; 2]) -> bool {
    if matches!(b.core, Core::Flat { .. }) {
        // This has a bound of its own, eight times as wide, and then exact arithmetic.
        return Pair::new(a, b).intersects();
    }
    ExactPair { pieces: [a, b], origin: V::zeros(), a_to_b: V::x(), simplex: Default::default() }.intersects()
}

struct Trial<'a> {
    case: Case<'a>,
    numbers: [f64; 32],
    round: fn(f64) -> f64,
}

impl Trial<'_> {
    fn at<R>(&self, offset: f64, ask: impl Fn(&[ConvexPiece; 2], &dyn Fn() -> Verdict) -> R) -> R {
        let mut answer = None;
        let mut input = Input { numbers: self.numbers.iter(), offset, round: self.round };
        (self.case)(&mut input, &mut |pieces, filter| answer = Some(ask(&pieces, filter)));
        answer.expect("a case calls its judge")
    }

    /// `None` if sliding does not part the shapes.
    fn used_share(&self) -> Option<f64> {
        let meet = |offset| self.at(offset, |pieces, filter| filter().or_else(|| meet_exactly(pieces)));
        let (mut hit, mut miss) = (0.0, APART);
        if !meet(hit) || meet(miss) {
            return None;
        }
        for _ in 0..60 {
            let middle = 0.5 * (hit + miss);
            *if meet(middle) { &mut hit } else { &mut miss } = middle;
        }
        let truths = [hit, miss].map(|offset| self.at(offset, |pieces, _| meet_exactly(pieces)));
        assert_eq!(truths, [true, false], "the filter is wrong at {hit:?} for {:?}", self.numbers);

        let (mut wrong, mut right) = (LEAST_SHARE, 1.0);
        for _ in 0..12 {
            let share = geom_core::internal::sqrt(wrong * right);
            SHARE.set(share);
            let [at_hit, at_miss] = [hit, miss].map(|offset| self.at(offset, |_, filter| filter()));
            SHARE.set(1.0);
            let is_wrong = at_hit == Verdict::Apart || at_miss == Verdict::Overlapping;
            *if is_wrong { &mut wrong } else { &mut right } = share;
        }
        Some(wrong)
    }
}

/// A number from -1 to 1. Some are tiny, or nearly equal to an earlier one, which makes slivers and parallels.
fn changed(numbers: &[f64; 32], index: usize, rng: &mut Rng) -> f64 {
    let fresh = 2.0 * rng.f64() - 1.0;
    let tiny = fresh / f64::from(1 << rng.u32(4..30));
    match rng.u32(0..6) {
        0 => tiny,
        1 => numbers[rng.usize(0..32)] * (1.0 - tiny.abs()),
        2 | 3 => numbers[index] * (1.0 - tiny.abs()),
        _ => fresh,
    }
}

/// Climbs, and prints the slack. Rounding must show, or the search proves nothing, and must leave room.
pub fn assert_slack<T: Real>(name: &str, case: Case) {
    let mut rng = Rng::with_seed(5);
    let mut worst = Trial { case, numbers: [0.0; 32], round: |x| T::widen(T::of(x)) };
    let mut most = 0.0;
    for step in 0..STEPS {
        let mut numbers = worst.numbers;
        if step < RANDOM_STEPS {
            numbers = [(); 32].map(|()| 2.0 * rng.f64() - 1.0);
        }
        for _ in 0..rng.u32(1..6) {
            let index = rng.usize(0..32);
            numbers[index] = changed(&numbers, index, &mut rng);
        }
        let trial = Trial { numbers, ..worst };
        if let Some(share) = trial.used_share().filter(|&share| share >= most) {
            (worst, most) = (trial, share);
        }
    }
    println!(
        "{name}, {}: the bound is {:.1} times the worst rounding found",
        core::any::type_name::<T>(),
        1.0 / most
    );
    assert!(most > LEAST_SHARE && most < 0.75, "{name} uses {most} of its bound for {:?}", worst.numbers);
}
