use geom_engine::prelude::*;
use geom_testkit::strategies;
use proptest::strategy::{Strategy, ValueTree};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

pub use geom_soak::contract::{MEASURED, distance_bound, is_curved, pair_size, rounding};
pub use geom_soak::numbers::{V, assert_near, distance_between, epsilon, sample_directions, wide};

pub fn p<T: Real>(x: f64, y: f64, z: f64) -> Point3<T> {
    v(x, y, z).into()
}

pub fn v<T: Real>(x: f64, y: f64, z: f64) -> Vector3<T> {
    Vector3::new(x, y, z).map(T::of)
}

pub fn turn<T: Real>(x: f64, y: f64, z: f64) -> UnitQuaternion<T> {
    UnitQuaternion::from_scaled_axis(v(x, y, z))
}

pub fn ball<T: Real>(center: [f64; 3], radius: f64) -> Sphere<T> {
    Sphere::new(center.map(T::of).into(), T::of(radius)).unwrap()
}

pub fn block<T: Real>(center: [f64; 3], half: [f64; 3], rotation: UnitQuaternion<T>) -> Obb<T> {
    Obb::new(center.map(T::of).into(), half.map(T::of).into(), rotation).unwrap()
}

pub fn level_block<T: Real>(center: [f64; 3], half: [f64; 3]) -> Obb<T> {
    block(center, half, UnitQuaternion::identity())
}

pub fn ray<T: Real>(origin: [f64; 3], direction: [f64; 3]) -> Ray<T> {
    Ray::new(origin.map(T::of).into(), direction.map(T::of).into()).unwrap()
}

/// `GEOM_TEST_EFFORT` multiplies the number of cases.
pub fn effort() -> u32 {
    std::env::var("GEOM_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Runs a seeded property, and prints the value that breaks it.
///
/// It draws the cases that `TestRunner::run` would. That also shrinks, which is of no use on a graze, and
/// would be compiled anew for each property.
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let mut runner = strategies::runner(cases);
    for _ in 0..cases * effort() {
        *runner.rng() = runner.new_rng();
        let drawn = strategy.new_tree(&mut runner).unwrap();
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| property(drawn.current()))) {
            eprintln!("for {:?}", drawn.current());
            resume_unwind(panic);
        }
    }
}
