//! Work on whole meshes, for `geom-engine`, which shows it as `geom_engine::mesh`.
//!
//! | module | job |
//! |---|---|
//! | `points`, `paths` | a mesh's vertices as this crate works on them; edges joined end to end |
//! | `fill` | triangles for an outline, in a plane or in space |
//! | `repair`, `shells`, `slice`, `decompose`, `tessellate` | the functions of those names |
//!
//! Only what `geom-engine` re-exports is stable.

mod decompose;
mod fill;
mod paths;
mod points;
mod repair;
mod shells;
mod slice;
mod tessellate;

pub use decompose::{DecomposeOptions, Progress, decompose, decompose_with_progress};
pub use repair::{Repair, RepairOptions, repair, repair_with};
pub use shells::{Shell, shells};
pub use slice::{Halves, Polyline, section, split};
pub use tessellate::{Tessellation, tessellate};
