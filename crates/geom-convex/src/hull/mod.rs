//! A convex hull in its own frame, with an index for its support queries.

mod geometry;
mod support_grid;
mod support_scan;

pub use geometry::HullGeometry;
