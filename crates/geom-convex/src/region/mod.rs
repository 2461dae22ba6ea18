//! The world as the tree of a mesh or compound sees it.

mod frame;
mod local_body;
mod query_region;
mod sieve;

pub use frame::{FrameMap, LocalFrame, RelativePoint, SUM_ERROR};
pub use local_body::{LocalBody, Sighting, Sightings};
pub use query_region::QueryRegion;
pub use sieve::{SweptSieve, TriangleSieve};
