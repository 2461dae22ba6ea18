//! A mesh and a plane.

mod cut;
mod heights;
mod section;
mod split;

pub use section::{Polyline, section};
pub use split::{Halves, split};
