//! Bounding-volume hierarchies over [`Bounds`](geom_core::Bounds): a four-wide one that can be edited, and an
//! eight-wide one for meshes and compounds. They know no concrete shape.
//!
//! Culling is conservative: a traversal may report a leaf that only nearly qualifies, and never loses one
//! that does. The depth is bounded whatever the input, so traversals use a fixed stack and allocate nothing.
#![no_std]

extern crate alloc;

mod build;
mod edit;
#[doc(hidden)]
pub mod fixed;
mod many_probes;
mod morton;
mod node;
mod ordered;
mod overlap;
mod pair_search;
mod refit;
mod regroup;
mod renewal;
mod renewal_stage;
#[doc(hidden)]
pub mod threads;
mod tree;
mod upkeep;

pub use tree::{Bvh, LeafId};
