//! Tools for testing code that uses `geom-engine`.
//!
//! - [`laws`]: one call that checks a shape of your own.
//! - [`precision`]: what narrowing your shapes to `f32` does to the answers.
//! - [`strategies`]: proptest strategies for every shape.

pub mod laws;
pub mod precision;
pub mod strategies;

pub use proptest;
