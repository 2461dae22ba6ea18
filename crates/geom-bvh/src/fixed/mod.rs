//! An eight-wide tree for items that never change, such as the triangles of a mesh.
//!
//! Its bounds are `f32` in both precisions, relative to the middle of the items and scaled to about 1. Only culling
//! depends on them, and every test leaves room for their rounding. A leaf is a run of up to four items, which the
//! caller stores in the tree's order.
//!
//! Where those bounds hold triangles too loosely, each child also gets a turned box (`fitted`).

mod best_first;
mod breadth_first;
mod build;
mod cells;
mod fitted;
mod fitting;
mod near;
mod node;
mod pairs;
mod paths;
mod ranking;
mod split;
mod stretch;
#[cfg(test)]
mod tests;
mod tree;

pub use fitting::Corners;
pub use near::{Envelope, Order, Support, TurnedBox};
pub use node::Run;
pub use pairs::{PairSearch, RelativeMotion, RelativePose};
pub use paths::Path;
pub use ranking::{Rank, Ranking};
pub use tree::FixedTree;
