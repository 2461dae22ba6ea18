//! Float tests with error bounds. They may be unsure, but are never wrong.
//!
//! Those written over `Lane` serve the SIMD batches too. Not part of the public API.

pub mod boxes;
pub(crate) mod rays;
pub(crate) mod rods;
pub mod simple;
#[cfg(test)]
mod tests;
pub(crate) mod triangles;
