//! Tools for testing code that uses `geom-engine`.

pub mod strategies;

pub use proptest;
