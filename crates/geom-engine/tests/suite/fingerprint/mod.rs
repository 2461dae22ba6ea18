//! A hash of the output bits of every query, over every kind of shape and every regime.
//!
//! It is the test of determinism, and `.ci/same-bits` runs it on other targets.
//! A commit that changes `expected.txt` says why.

pub mod digest;
pub mod inputs;
pub mod queries;

use geom_engine::Real;

fn the_output_bits_are_as_pinned<T: Real>() {
    let precision = std::any::type_name::<T>();
    let found = queries::fingerprint::<T>(0);
    let pinned: Vec<&str> =
        include_str!("expected.txt").lines().filter(|line| line.starts_with(precision)).collect();
    let changed: Vec<&str> = found.iter().map(String::as_str).filter(|line| !pinned.contains(line)).collect();
    assert!(found == pinned, "these lines are not in expected.txt:\n{}", changed.join("\n"));
}

in_both_precisions!(the_output_bits_are_as_pinned);
