//! A piece in floats, in a frame that is near it and of a moderate size.

mod cuboid;
mod frame;
mod frustum;
mod lone;
mod placed_core;

pub use cuboid::Cuboid;
pub(crate) use frame::{Anchor, PairFrame};
pub(crate) use frustum::Frustum;
pub use lone::LonePiece;
pub use lone::{bounds, diagonal, extent_along, inner_point, inradius, support_point, with_any_point};
pub(crate) use placed_core::PlacedCore;
