//! The shortcuts for a whole shape of a particular kind, or for a pair of them.
//!
//! A missing row costs only time: what has none goes to `general`. So these are the only matches on kinds
//! that may end in a wildcard.

mod balls;
mod boxes;
mod filtered;
mod flats;
mod measures;
mod rays;
mod spans;
mod table;
mod triangles;

pub use measures::{closest_to_outside, manifold, proximity};
pub use rays::{can_overflow, cast, cast_unfiltered, normal_from_inside};
pub use table::{convex_verdict, verdict};
