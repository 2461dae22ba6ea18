//! Counts the wrong yes/no answers on the labelled pairs, by family, for the engine and for parry3d.

use geom_benches::{double, single};
use geom_engine::prelude::*;
use geom_oracle::vectors::{BASIC, CONVEX, Case, cases};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The number of pairs and our wrong answers; then the pairs that parry takes, and its wrong answers.
fn count<T: Real>(family: &str, peer: fn(&AnyShape<T>, &AnyShape<T>) -> Option<bool>) -> [usize; 4] {
    let is_wanted = |case: &Case| case.family == family && case.is_single == (size_of::<T>() == 4);
    cases(BASIC).chain(cases(CONVEX)).filter(is_wanted).fold([0; 4], |[all, ours, taken, theirs], case| {
        let ([a, b], truth) = (case.shapes::<T>(), case.label == "hit");
        // A panic is a wrong answer.
        let answer = catch_unwind(AssertUnwindSafe(|| peer(&a, &b))).unwrap_or(Some(!truth));
        [
            all + 1,
            ours + usize::from(a.intersects(&b) != truth),
            taken + usize::from(answer.is_some()),
            theirs + usize::from(answer == Some(!truth)),
        ]
    })
}

fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    println!("| family | ours, f32 | parry3d | ours, f64 | parry3d-f64 |\n|---|--:|--:|--:|--:|");
    for family in ["random", "grazing", "aligned", "far", "thin", "extreme", "lattice", "nudged"] {
        let counts = [
            count(family, single::workloads::to_parry::intersects),
            count(family, double::workloads::to_parry::intersects),
        ];
        println!(
            "| {family} | {} |",
            counts
                .map(|[all, ours, taken, theirs]| format!("{ours} of {all} | {theirs} of {taken}"))
                .join(" | ")
        );
    }
}
