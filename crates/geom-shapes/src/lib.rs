//! The shapes of `geom-engine`, and the queries on every pair of them.
//!
//! A query goes down through these layers and leaves at the first that can answer:
//!
//! | module | job |
//! |---|---|
//! | `route` | the table that sends a pair of shapes to its method |
//! | `filter` | float tests with error bounds |
//! | `pair` | any two convex pieces, placed in one frame in `f64`: the general tests and all measurements |
//! | `composite` | meshes and compounds, opened into pairs of convex pieces |
//! | `exact` | the tests that always answer |
#![no_std]

extern crate alloc;

mod common_set;
mod composite;
mod exact;
#[doc(hidden)]
pub mod filter;
mod fit;
mod impls;
mod mass;
mod pair;
mod piece;
mod pose;
mod route;
mod shapes;
#[cfg(feature = "serde")]
mod stored;

pub use common_set::{Circle, CommonSet};
pub use composite::RigidSweep;
pub use mass::{Mass, MassProperties};
pub use shapes::*;

/// What nearly every module uses.
mod base {
    pub use geom_core::internal::*;
    pub use geom_core::*;
    pub use nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};
}
