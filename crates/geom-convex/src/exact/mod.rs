//! The tests that always answer, for whatever the filters leave unsure.

pub mod boxes;
pub(crate) mod convex;
pub(crate) mod exact_core;
pub mod flats;
mod passage;

pub use exact_core::ExactCore;
pub use passage::{Passage, passage};
