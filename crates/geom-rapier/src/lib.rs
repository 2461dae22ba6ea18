//! `geom-engine` as the narrow phase of the Rapier physics engine.
//!
//! ```
//! use geom_engine::{Cone, nalgebra::Point3};
//! use rapier3d::prelude::*;
//!
//! let mut world = PhysicsWorld::new();
//! world.narrow_phase = geom_rapier::narrow_phase();
//! let cone = Cone::new(Point3::origin(), Point3::new(0.0, 1.0, 0.0), 0.5)?;
//! world.insert(RigidBodyBuilder::dynamic(), geom_rapier::collider(cone)?);
//! world.step();
//! # Ok::<(), geom_engine::Error>(())
//! ```
//!
//! The page on Rapier in the engine's manual says what each collider becomes, and which of Rapier's features do not
//! go through the engine.
#![allow(
    clippy::duplicate_mod,
    reason = "Rapier is one crate for each precision, so the bridge is compiled for each"
)]

#[path = "."]
mod single {
    use rapier3d as rapier;

    pub mod bridge;
}

pub use single::bridge::{Dispatcher, EngineShape, collider, narrow_phase};

/// The same for `rapier3d-f64`, with the feature `f64`.
#[cfg(feature = "f64")]
#[path = "."]
pub mod f64 {
    use rapier3d_f64 as rapier;

    mod bridge;

    pub use bridge::{Dispatcher, EngineShape, collider, narrow_phase};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rapier.md")]
mod manual {}
