//! What a row is, and how it is timed and shown. Nothing here knows a shape or a peer.

mod clock;
mod count;
pub(crate) mod heap;
mod race;
mod row;
mod side;
mod table;
mod workload;

pub use race::Race;
pub use row::{Plan, Runner};
pub use side::Side;
pub use table::Layout;
pub use workload::Workload;

pub(crate) use row::Row;
pub(crate) use side::Answer;
pub(crate) use workload::Workloads;
