//! The tests that always answer, for whatever the filters leave unsure.

pub mod boxes;
pub(crate) mod convex;
mod exact_core;
pub mod flats;

pub use exact_core::ExactCore;
