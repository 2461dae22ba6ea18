//! A convex hull in its own frame, with an index for its support queries and faces for its patches.

mod faces;
mod geometry;
mod support_grid;
mod support_scan;

pub use geometry::HullGeometry;
