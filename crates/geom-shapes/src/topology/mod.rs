//! How indexed triangles hang together. It knows no shape.
#![allow(missing_docs, reason = "it is not public API")]

mod edges;
mod equal_points;
mod patches;
mod sets;

pub use edges::{EdgeTable, HalfEdge, ascending, balance, has_three_corners, reversed};
pub use equal_points::first_equal;
pub use patches::Patches;
pub use sets::DisjointSets;
