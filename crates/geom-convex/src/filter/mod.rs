//! Float tests with error bounds. They may be unsure, but are never wrong.
//!
//! Those written over `Lane` serve the SIMD batches too.

mod bound;
pub mod boxes;
pub mod ray_lanes;
pub mod rays;
pub mod simple;
pub mod spans;
#[cfg(test)]
mod tests;
pub mod triangles;

pub use bound::position_error;
