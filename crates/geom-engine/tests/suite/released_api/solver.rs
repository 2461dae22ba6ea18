//! The `sat` module.

use core::fmt::Debug;
use core::panic::{RefUnwindSafe, UnwindSafe};
use geom_engine::prelude::*;
use geom_engine::sat::{self, AxisGap, AxisSet, Interval, Polytope, Separation, Verdict};

fn verdict_type<T: Real>() {
    let _: Verdict = Verdict::Apart;
    let _: Verdict = Verdict::Overlapping;
    let _: Verdict = Verdict::Unsure;
    implements!(Verdict: Debug + Clone + Copy + PartialEq + Eq + Send + Sync);
    implements!(Verdict: Unpin + UnwindSafe + RefUnwindSafe);
}

fn verdict_or_else(this: Verdict, exact: impl FnOnce() -> bool) -> bool {
    Verdict::or_else(this, exact)
}

fn axis_gap_type<T: Real>(value: AxisGap<T, u8>) {
    let _: u8 = value.axis;
    let _: T = value.gap;
    implements!(AxisGap<T, u8>: Debug + Clone + Copy + PartialEq + Send + Sync);
    implements!(AxisGap<f64, u8>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn interval_type<T: Real>(value: Interval<T>) {
    let _: T = value.min;
    let _: T = value.max;
    let _: fn(T, T) -> Interval<T> = Interval::<T>::new;
    implements!(Interval<T>: Debug + Clone + Copy + PartialEq + Send + Sync);
    implements!(Interval<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn interval_enclosing<T: Real>(values: impl IntoIterator<Item = T>) -> Interval<T> {
    Interval::<T>::enclosing(values)
}

fn separation_type<T: Real>(value: Separation<T>) {
    let _: Vector3<T> = value.normal;
    let _: T = value.gap;
    implements!(Separation<T>: Debug + Clone + Copy + PartialEq + Send + Sync);
    implements!(Separation<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn is_separated<T: Real>(pair: &impl AxisSet<T>) -> bool {
    sat::is_separated::<T>(pair)
}

fn separation<T: Real>(a: &impl Polytope<T>, b: &impl Polytope<T>) -> Option<Separation<T>> {
    sat::separation::<T>(a, b)
}

fn settle<T: Real, P: AxisSet<T>>(
    pair: &P,
    error: T,
    separates: impl FnMut(P::Axis) -> Option<bool>,
) -> Option<bool> {
    sat::settle::<T, P>(pair, error, separates)
}

fn verdict<T: Real>(pair: &impl AxisSet<T>, error: T) -> Verdict {
    sat::verdict::<T>(pair, error)
}

fn widest_axis<T: Real, P: AxisSet<T>>(
    pair: &P,
    true_gap: impl FnMut(P::Axis, T) -> T,
) -> Option<AxisGap<T, P::Axis>> {
    sat::widest_axis::<T, P>(pair, true_gap)
}

/// There is no fourth verdict, so a user's `match` needs no wildcard.
fn verdicts_are_exhaustive(verdict: Verdict) {
    match verdict {
        Verdict::Apart | Verdict::Overlapping | Verdict::Unsure => {}
    }
}
