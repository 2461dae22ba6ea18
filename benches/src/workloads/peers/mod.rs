//! The other libraries. Those in C and C++ are reached through the glue in native/, one call to a query.

pub mod box3d;
pub mod embree;
mod flat;
pub mod jolt;
pub mod obvhs;
pub mod parry;
pub mod to_parry;

pub use flat::FlatRay;

use super::{HAS_NATIVE, IS_SINGLE, T, foreign, math, meshes, models, parry_crate};
use crate::harness::{Answer, Side};

/// A side of Jolt, Box3D or Embree, which is left out where they are not linked.
pub fn native_side<'a>(name: &'static str, answer: impl FnMut(usize) -> Answer + 'a) -> Side<'a> {
    Side::new(name, answer).only_if(HAS_NATIVE)
}
