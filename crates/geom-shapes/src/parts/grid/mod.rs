//! Triangles over a grid of heights, with the range of the heights in each block of cells.

mod heights;
mod march;
mod near;
mod triangles;

pub use heights::{Cell, HeightGrid};
