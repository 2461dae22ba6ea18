//! What holds of every shape and pair. A law panics if it is broken.

mod manifolds;
mod measurements;
mod points;
mod rays;
mod sweeps;
mod verdicts;

pub use manifolds::{
    cached_queries_hold, manifolds, manifolds_are_right, manifolds_hold, margins_agree, sorted_ids,
};
pub use measurements::{measurements_hold, nothing_is_nan};
pub use points::{mass_is_finite, point_queries_hold};
pub use rays::{hit_is_right, pieces, ray_cast_holds};
pub use sweeps::sweep_is_right;
pub use verdicts::{agrees_with_the_oracle, within_agrees_with_the_oracle, within_brackets_the_distance};

/// Counts which of its cases a law reached, so that a test cannot pass by reaching none.
pub trait Note {
    fn note(&self, case: &'static str);
}
