//! Drawing pairs from the whole matrix, and trying every law on each.

use crate::contract::{MEASURED, is_curved};
use crate::laws::{self, Note};
use crate::specimens::{Specimen, any_specimen, with_custom};
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Placement, Regime};
use proptest::strategy::{BoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The rational oracle takes as long as dozens of pairs do, so it judges one pair in this many.
const ORACLE_EVERY: u64 = 7;
/// `is_within` asks it three times.
const WITHIN_ORACLE_EVERY: u64 = 5 * ORACLE_EVERY;
/// The law of caches makes some twenty queries.
const CACHE_EVERY: u64 = 11;
/// Mass properties by sampling take milliseconds.
const SAMPLED_MASS_EVERY: u64 = 997;

/// Two shapes, and what the laws on rays, points and sweeps need besides.
#[derive(Debug)]
struct Case<T: Real> {
    regime: Regime,
    placement: Placement,
    a: Specimen<T>,
    b: Specimen<T>,
    ray: Ray<T>,
    point: Point3<T>,
}

/// A strategy for each regime and placement.
fn cases<T: Real>(kinds: &[Kind]) -> Vec<BoxedStrategy<Case<T>>> {
    let families = with_custom(kinds);
    let of = |regime: Regime, placement: Placement| {
        let shape = any_specimen::<T>(&families, regime);
        let pairs = strategies::placed(placement, (shape.clone(), shape));
        (pairs, strategies::ray(regime), strategies::point(regime))
            .prop_map(move |((a, b), ray, point)| Case { regime, placement, a, b, ray, point })
            .boxed()
    };
    // A nudge's shift would leave nothing of a tiny shape.
    let fits =
        |regime: Regime, placement: Placement| regime != Regime::Tiny || placement != Placement::Nudged;
    let all = Regime::ALL
        .iter()
        .chain([&Regime::Largest])
        .flat_map(|&regime| Placement::ALL.iter().map(move |&placement| (regime, placement)));
    all.filter(|&(regime, placement)| fits(regime, placement))
        .map(|(regime, placement)| of(regime, placement))
        .collect()
}

struct Uncounted;

impl Note for Uncounted {
    fn note(&self, _: &'static str) {}
}

impl<T: Real> Case<T> {
    /// Hands each law that applies to `attempt`. `number` picks the cases that get the slow laws.
    fn each_law(&self, number: u64, attempt: &mut dyn FnMut(&'static str, &dyn Fn())) {
        let Self { regime, a, b, ray, point, .. } = self;
        let tally = &Uncounted;
        if number.is_multiple_of(ORACLE_EVERY) && !is_curved(&a.shape) && !is_curved(&b.shape) {
            let twins = [a.built_in(), b.built_in()];
            attempt("oracle", &|| laws::agrees_with_the_oracle(twins[0], twins[1], *regime, tally));
            attempt("twins", &|| assert_eq!(a.intersects(b), twins[0].intersects(twins[1])));
            if number.is_multiple_of(WITHIN_ORACLE_EVERY) {
                attempt("within", &|| laws::within_agrees_with_the_oracle(twins[0], twins[1], tally));
            }
        }
        let is_sampled = matches!(a.shape.as_shape_ref(), ShapeRef::Rounded(_) | ShapeRef::Custom(_));
        if !is_sampled || number.is_multiple_of(SAMPLED_MASS_EVERY) {
            attempt("mass", &|| laws::mass_is_finite(&a.shape));
        }
        attempt("points", &|| laws::point_queries_hold(a, point, *regime, tally));
        attempt("margins", &|| laws::margins_agree(&a.shape, &b.shape));
        if !MEASURED.contains(regime) {
            return attempt("finite", &|| laws::nothing_is_nan(&a.shape, &b.shape, regime.scale()));
        }
        let margin = if number.is_multiple_of(2) { 0.0 } else { 0.25 };
        attempt("measurements", &|| laws::measurements_hold(a, b, tally));
        attempt("bracket", &|| laws::within_brackets_the_distance(a, b));
        attempt("manifolds", &|| laws::manifolds_hold(a, b, margin, tally));
        if number.is_multiple_of(CACHE_EVERY) {
            attempt("cache", &|| laws::cached_queries_hold(a, &ray.direction(), b, margin, tally));
        }
        attempt("rays", &|| laws::ray_cast_holds(a, ray, point, tally));
        // Halfway through, the shapes are as they were placed.
        let start = a.translated(&(ray.direction() * T::of(-4.0)));
        attempt("sweeps", &|| {
            laws::sweep_is_right(&start, &(ray.direction() * T::of(8.0)), b, margin, tally)
        });
    }
}

/// A law that a pair broke.
#[derive(Debug)]
pub struct Finding {
    /// The pair's number under its seed.
    pub index: u64,
    pub law: &'static str,
    pub message: String,
    /// The precision, the regime and the placement.
    pub setting: String,
    pub case: String,
}

/// The endless list of pairs that a seed stands for. They take turns at each precision, regime and placement.
pub struct Soak {
    seed: u64,
    single: Vec<BoxedStrategy<Case<f32>>>,
    double: Vec<BoxedStrategy<Case<f64>>>,
}

impl Soak {
    pub fn new(seed: u64) -> Self {
        Self::of(seed, &[Kind::ALL, &[Kind::OneSidedMesh, Kind::HeightField, Kind::Concave]].concat())
    }

    /// With only these kinds, and custom convex shapes. A pair keeps its number only among the same kinds.
    pub fn of(seed: u64, kinds: &[Kind]) -> Self {
        Self { seed, single: cases(kinds), double: cases(kinds) }
    }

    /// Tries every law on one pair.
    pub fn findings(&self, index: u64) -> Vec<Finding> {
        match index % 2 {
            0 => self.try_one(&self.single, index),
            _ => self.try_one(&self.double, index),
        }
    }

    fn try_one<T: Real>(&self, cases: &[BoxedStrategy<Case<T>>], index: u64) -> Vec<Finding> {
        let key = [self.seed, index, 0, 0].map(u64::to_le_bytes);
        let rng = TestRng::from_seed(RngAlgorithm::ChaCha, key.as_flattened());
        let (turn, count) = (index / 2, cases.len() as u64);
        let drawn =
            cases[(turn % count) as usize].new_tree(&mut TestRunner::new_with_rng(Config::default(), rng));
        let case = drawn.expect("no strategy rejects a value").current();

        let mut findings = Vec::new();
        case.each_law(turn / count, &mut |law, check| {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(check)) {
                findings.push(Finding {
                    index,
                    law,
                    message: panic.downcast::<String>().map_or_else(|_| String::new(), |message| *message),
                    setting: format!("{} {:?} {:?}", std::any::type_name::<T>(), case.regime, case.placement),
                    case: format!("{case:?}"),
                });
            }
        });
        findings
    }
}
