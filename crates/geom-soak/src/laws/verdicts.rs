//! Yes/no answers.

use super::Note;
use crate::contract::{MEASURED, distance_bound, pair_size};
use geom_engine::prelude::*;
use geom_oracle::truth;
use geom_testkit::strategies::Regime;

/// The verdict of two exact shapes is that of rational arithmetic, and the distance is near it.
pub fn agrees_with_the_oracle<T: Real>(a: &AnyShape<T>, b: &AnyShape<T>, regime: Regime, tally: &dyn Note) {
    let truth = truth(a, b);
    assert_eq!([a.intersects(b), b.intersects(a)], [truth.meets; 2], "{b:?}");
    let (wide_a, wide_b) = (a.to_precision::<f64>().unwrap(), b.to_precision::<f64>().unwrap());
    assert_eq!(wide_a.intersects(&wide_b), truth.meets, "widened {b:?}");
    assert!(!truth.meets || a.bounds().overlaps(&b.bounds()), "bounds of {b:?}");
    if MEASURED.contains(&regime) {
        let error = (T::widen(a.distance(b)) - truth.distance).abs();
        assert!(
            error <= distance_bound::<T>(false) * pair_size(a, b, &[]),
            "distance off by {error:e} for {b:?}"
        );
    }
    tally.note(if truth.meets { "hit" } else { "miss" });
}
