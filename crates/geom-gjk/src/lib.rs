//! Distance and penetration of convex sets that are known only by their support maps.
//!
//! Everything works on the Minkowski difference `A - B`, in `f64`, near the origin and at a moderate
//! scale. Moving `B` by `t` makes the sets meet exactly when `t` is in that difference.
//!
//! This crate serves `geom-engine`'s other crates. Only what `geom-engine` re-exports is stable.
#![no_std]

extern crate alloc;

mod cast;
mod difference;
mod epa;
mod exact;
mod float_epa;
mod gjk;
mod hull;
mod inscribe;
mod polish;
mod polyhedron;
mod portal;
mod precise;
mod proximity;
mod queue;
mod simplex;
mod triangle;

pub use cast::{Cast, Outcome};
pub use difference::{Difference, Vertex};
pub use exact::{ExactDifference, ExactVertex, Nearest, nearest, reaches, reaches_from};
pub use gjk::{Gjk, InnerBall};
pub use hull::{Hull, hull};
pub use inscribe::inscribe;
pub use proximity::Proximity;
pub use triangle::{Projection, project_on_triangle};
