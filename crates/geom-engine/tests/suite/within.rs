//! `is_within`, against the rational oracle and at distances that are exact.

use crate::grounds::{flat_grid, solid_box};
use crate::helpers::*;
use crate::specimens::{built_in, check_matrix};
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws;
use geom_testkit::strategies::{Kind, Regime};

fn below<T: Real>(distance: f64) -> T {
    T::of(distance * (1.0 - epsilon::<T>()))
}

fn it_agrees_with_the_oracle_around_the_distance<T: Real>() {
    let tally = Tally::default();
    let kinds = built_in(&[Kind::EXACT, &[Kind::TriMesh, Kind::Compound]].concat());
    check_matrix::<T>(2, &kinds, &[Regime::General, Regime::Lattice], &|_, a, b, _| {
        laws::within_agrees_with_the_oracle(&a.shape, &b.shape, &tally);
    });
    tally.assert_reached(&[("within", 200), ("beyond", 40)]);
}

fn exactly_at_the_distance_counts<T: Real>() {
    let origin = p::<T>(0.0, 0.0, 0.0);
    assert!(
        origin.is_within(&p(3.0, 4.0, 12.0), T::of(13.0))
            && !origin.is_within(&p(3.0, 4.0, 12.0), below(13.0))
    );

    let corner = p::<T>(4.0, 4.0, 0.0);
    let shapes: [AnyShape<T>; 4] = [
        level_block([0.0, -1.0, 0.0], [1.0; 3]).into(),
        flat_grid(2, 1.0).into(),
        solid_box([-1.0, -2.0, -1.0], [1.0, 0.0, 1.0]).into(),
        Compound::new([ball([1.0, 0.0, 0.0], 0.0), ball([-9.0, 0.0, 0.0], 1.0)]).unwrap().into(),
    ];
    for shape in &shapes {
        let around = Sphere::new(corner, T::of(2.0)).unwrap();
        assert!(shape.is_within(&corner, T::of(5.0)) && !shape.is_within(&corner, below(5.0)), "{shape:?}");
        assert!(around.is_within(shape, T::of(3.0)) && !around.is_within(shape, below(3.0)), "{shape:?}");
    }
}

fn a_bad_distance_is_zero_and_the_empty_set_is_nowhere<T: Real>() {
    let [a, b] = [0.0, 2.0].map(|x| ball::<T>([x, 0.0, 0.0], 1.0));
    let apart = b.translated(&v(1.0, 0.0, 0.0));
    for distance in [-1.0, f64::NAN].map(T::of) {
        assert!(a.is_within(&b, distance) && !a.is_within(&apart, distance));
    }
    assert!(!a.is_within(&b.translated(&v(f64::NAN, 0.0, 0.0)), T::INFINITY));
}

in_both_precisions!(
    it_agrees_with_the_oracle_around_the_distance,
    exactly_at_the_distance_counts,
    a_bad_distance_is_zero_and_the_empty_set_is_nowhere,
);
