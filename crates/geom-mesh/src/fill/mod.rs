//! Triangles for an outline.

mod holes;
mod planar;
mod span;

pub use holes::close_holes;
pub use planar::{Crossings, Planar};
pub use span::span;
