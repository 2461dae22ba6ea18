//! Everything, for the precision of the `rapier` that the parent module names.

mod casts;
mod convex;
mod dispatcher;
mod engine_shape;
mod excerpt;
mod manifolds;
mod numbers;
mod overshadowed;
mod standing;

use super::rapier;

pub use dispatcher::{Dispatcher, narrow_phase};
pub use engine_shape::{EngineShape, collider};
