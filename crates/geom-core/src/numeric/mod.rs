//! Float arithmetic that knows nothing of shapes.

pub mod digest;
pub mod points;
pub mod polygon;
pub mod rotation;
pub mod scalar;
pub mod simd;
pub mod tolerance;
pub mod vector;
