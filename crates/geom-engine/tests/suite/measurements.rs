//! Distance, closest points and contact, over the full pair matrix.

use crate::helpers::*;
use crate::specimens::{check_matrix, grazes, with_custom};
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws::{measurements_hold, nothing_is_nan};
use geom_testkit::strategies::{Kind, Regime};

fn measurements_hold_for_every_pair<T: Real>() {
    let tally = Tally::default();
    check_matrix::<T>(25, &with_custom(Kind::CONVEX), MEASURED, &|regime, a, b, direction| {
        for b in grazes(regime, a, b, direction).iter().chain([b]) {
            measurements_hold(a, b, &tally);
        }
    });
    tally.assert_reached(&[
        ("flipped", 10_000),
        ("hit", 4_000),
        ("miss", 5_000),
        ("bounded", 6_000),
        ("unbounded", 3_500),
        ("infinitely deep", 250),
    ]);
}

fn swapping_flips_the_result<T: Real>() {
    check_matrix::<T>(10, &with_custom(Kind::ALL), &[Regime::General], &|_, a, b, _| {
        let [a, b] = [&a.shape, &b.shape];
        assert_eq!(a.contact(b, T::one()), b.contact(a, T::one()).map(|contact| contact.flipped()));
        assert_eq!((a.closest_points(b), a.distance(b)), (b.closest_points(a).flipped(), b.distance(a)));
    });
}

fn nothing_is_nan_at_any_scale<T: Real>() {
    check_matrix::<T>(10, &with_custom(Kind::ALL), &[Regime::Huge, Regime::Tiny], &|regime, a, b, _| {
        nothing_is_nan(&a.shape, &b.shape, regime.scale())
    });
}

fn a_margin_admits_only_what_is_within_it<T: Real>() {
    let (a, b) = (ball::<T>([0.0; 3], 1.0), level_block([2.5, 0.0, 0.0], [1.0; 3]));
    assert_eq!(
        a.contact(&b, T::of(0.5)),
        Some(Contact::new(p(1.0, 0.0, 0.0), p(1.5, 0.0, 0.0), Vector3::x(), T::of(-0.5)))
    );
    for margin in [0.49, 0.0, -1.0, f64::NAN] {
        assert_eq!(a.contact(&b, T::of(margin)), None);
        assert!(a.contact(&a, T::of(margin)).is_some());
    }
}

in_both_precisions!(
    measurements_hold_for_every_pair,
    swapping_flips_the_result,
    nothing_is_nan_at_any_scale,
    a_margin_admits_only_what_is_within_it
);
