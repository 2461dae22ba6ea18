//! Yes/no answers.

use super::Note;
use crate::contract::{MEASURED, distance_bound, is_curved, pair_size};
use crate::numbers::epsilon;
use crate::specimens::Specimen;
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

/// `is_within` is the verdict of the first shape grown by the distance, right down to the floats around theirs.
pub fn within_agrees_with_the_oracle<T: Real>(a: &AnyShape<T>, b: &AnyShape<T>, tally: &dyn Note) {
    let measured = a.distance(b);
    for factor in [1.0 - epsilon::<T>(), 1.0, 1.0 + epsilon::<T>()] {
        let distance = measured * T::of(factor);
        let is_rounded = matches!(a.as_shape_ref(), ShapeRef::Rounded(_));
        let Some(grown) = Rounded::new(a.clone(), distance).ok().filter(|_| !is_rounded) else { return };
        let expected = truth(&grown, b).meets;
        assert_eq!([a.is_within(b, distance), b.is_within(a, distance)], [expected; 2], "{distance:?} {b:?}");
        tally.note(if expected { "within" } else { "beyond" });
    }
}

/// `is_within` changes its answer where `distance` says, to the bound on that.
pub fn within_brackets_the_distance<T: Real>(first: &Specimen<T>, second: &Specimen<T>) {
    let [a, b] = [&first.shape, &second.shape];
    let nearest = a.closest_points(b);
    let size = pair_size(first.built_in(), second.built_in(), &[nearest.point_a, nearest.point_b]);
    let bound = 2.0 * distance_bound::<T>(is_curved(a) || is_curved(b)) * size;
    let distance = T::widen(a.distance(b));
    assert!(a.is_within(b, T::of(distance + bound)) && a.is_within(b, T::INFINITY), "{distance:?} {b:?}");
    assert!(distance <= bound || !a.is_within(b, T::of(distance - bound)), "{distance:?} {b:?}");
    assert_eq!(a.is_within(b, -T::one()), distance == 0.0, "{b:?}");
}
