//! The manifold of two convex pieces: the overlap of their leading features along the contact's normal.

mod clip;
mod feature;
mod raw;
mod reduce;

pub use clip::ClipPoint;
pub use raw::{ClippedManifold, RawManifold, is_within, within_margin};
