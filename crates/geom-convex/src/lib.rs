//! Queries on any two convex pieces. This crate knows no shape: a shape describes itself as a
//! [`ConvexPiece`], which holds its stored numbers exactly.
//!
//! Each module uses only those above it.
//!
//! | module | job |
//! |---|---|
//! | [`tolerance`] | the error bounds and tolerances that several modules share |
//! | [`filter`] | float tests with error bounds, which may be unsure but are never wrong |
//! | `pose`, `hull`, `piece` | what a piece is made of |
//! | [`stance`] | where a whole shape is, for a cache |
//! | [`exact`] | the tests that always answer |
//! | [`placed`] | a piece in floats, in the frame of its pair |
//! | [`pair`] | the verdict and the proximity of two pieces |
//! | [`ray`], [`manifold`], [`sweep`], `slide`, [`turning`] | the queries that build on those |
//! | [`region`] | a piece as the tree of a mesh or compound sees it |
//! | [`mass`] | volume and inertia |
//!
//! This crate serves `geom-engine`'s other crates. Only what `geom-engine` re-exports is stable.
#![no_std]
#![allow(missing_docs, reason = "nothing here is public API, so plain fields and accessors go without")]

extern crate alloc;

mod advance;
pub mod exact;
pub mod filter;
mod hull;
pub mod lanes;
pub mod manifold;
pub mod mass;
pub mod pair;
mod piece;
pub mod placed;
mod pose;
pub mod ray;
pub mod region;
mod slide;
pub mod stance;
pub mod sweep;
pub mod tolerance;
pub mod turning;

pub use geom_gjk::Proximity;
pub use hull::HullGeometry;
pub use piece::{ConvexPiece, Core, CustomCore, Profile};
pub use pose::{Pose, PoseChain};
