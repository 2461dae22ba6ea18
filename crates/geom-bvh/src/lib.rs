//! A four-wide bounding-volume hierarchy over [`Bounds`](geom_core::Bounds). It knows no concrete shape.
//!
//! Culling is conservative: a traversal may report a leaf that only nearly qualifies, and never loses one
//! that does. The depth is bounded whatever the input, so traversals use a fixed stack and allocate nothing.
#![no_std]

extern crate alloc;

mod build;
mod edit;
mod key;
mod morton;
mod node;
mod ordered;
mod overlap;
mod pair_search;
mod placed;
mod surface_area;
mod threads;
mod tree;

#[doc(hidden)]
pub use placed::RelativePose;
pub use tree::{Bvh, LeafId};
