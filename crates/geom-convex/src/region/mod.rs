//! The world as the tree of a mesh or compound sees it.

mod frame;
mod query_region;
mod sieve;

pub use frame::{FrameMap, LocalFrame, RelativePoint, SUM_ERROR};
pub use query_region::QueryRegion;
pub use sieve::TriangleSieve;
