//! Helpers shared by the engine's own crates. Not part of the public API.

mod approximate;
pub mod check;
mod rotation;
mod scalar;
pub mod simd;
pub mod tolerance;
mod vector;
#[cfg(feature = "serde")]
pub mod wire;

pub use approx;
pub use rotation::*;
pub use scalar::*;
pub use vector::*;
