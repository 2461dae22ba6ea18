//! Running a property on the shapes of the matrix.

use crate::helpers::check;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};
use proptest::strategy::{Just, Strategy, Union};

pub use geom_soak::specimens::{CUSTOM, Family, Specimen, any_specimen, built_in, specimen, with_custom};

/// Runs a property on `cases` shapes of the built-in kinds, and on a quarter as many custom ones. Each comes
/// with a value of `extra`.
pub fn check_shapes<T: Real, S: Strategy>(
    cases: u32,
    regime: Regime,
    extra: S,
    property: impl Fn(Specimen<T>, S::Value),
) {
    for (cases, families) in [(cases, &built_in(Kind::ALL)[..]), (cases / 4, CUSTOM)] {
        check(cases, (any_specimen(families, regime), &extra), |(shape, extra)| property(shape, extra));
    }
}

/// What holds of two shapes of a regime, and a direction to move in.
type PairProperty<'a, T> = dyn Fn(Regime, &Specimen<T>, &Specimen<T>, Vector3<T>) + 'a;

/// Runs a property on each unordered pair of `families`, with `regimes` mixed.
pub fn check_matrix<T: Real>(
    cases: u32,
    families: &[Family],
    regimes: &[Regime],
    property: &PairProperty<T>,
) {
    for (i, &a) in families.iter().enumerate() {
        for &b in &families[i..] {
            let of = |&regime: &Regime| {
                (Just(regime), specimen(a, regime), specimen(b, regime), strategies::direction(regime))
            };
            let pairs = Union::new(regimes.iter().map(of));
            check(cases, pairs, |(regime, a, b, direction)| property(regime, &a, &b, direction));
        }
    }
}

/// `b` moved until it is just inside `a`, and just outside.
pub fn grazes<T: Real>(
    regime: Regime,
    a: &Specimen<T>,
    b: &Specimen<T>,
    direction: Vector3<T>,
) -> Vec<Specimen<T>> {
    let nearest = a.shape.closest_points(&b.shape);
    let towards = nearest.point_a - nearest.point_b;
    let offset =
        if a.intersects(b) { direction * T::of(300.0) * regime.scale::<T>() } else { towards * T::of(1.001) };
    match strategies::graze(a, b, &offset) {
        Some(graze) => vec![graze.hit, graze.miss],
        None => vec![b.translated(&towards)],
    }
}
