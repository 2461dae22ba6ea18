//! The volume, centre and second moments of convex pieces and of closed surfaces.
//!
//! Lengths are multiplied by a `scale` that makes the shape's size about 1, so that nothing overflows.

mod integrals;
mod moments;
mod revolved;
mod rounded;

pub use crate::piece::Moments;
pub use integrals::Integrals;
