//! The inputs, peers and rows of one precision, `T`.

mod crowd;
mod lattices;
pub(crate) mod math;
mod meshes;
mod models;
mod pairing;
pub(crate) mod peers;
pub(crate) mod random;
mod rows;
pub mod scatter;

pub use peers::to_parry;
pub(crate) use rows::all;

use super::{HAS_NATIVE, T, foreign, parry_crate};

/// The rows on which `f64` would tell little that is new are run only if this holds.
const IS_SINGLE: bool = size_of::<T>() == 4;
