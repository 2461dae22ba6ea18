//! Points, and the triangles of a leaf, four at once and with no branch.

mod box_sieve;
mod crossings;
mod points;
mod projections;
#[cfg(test)]
mod tests;

pub use box_sieve::BoxSieve;
pub use points::{FourTriangles, Points};
pub use projections::{LaneProjection, Projections};
