//! The shapes of `geom-engine`, and the queries on every pair of them.
//!
//! Each module uses only those above it.
//!
//! | module | job |
//! |---|---|
//! | `parts` | the trait for shapes made of parts, and the walk down to their convex pieces; names no shape |
//! | `shapes` | one file for each shape, and the one list of them |
//! | `query` | one file for each query: a fast row if there is one, or else a match on the two views |
//! | `fit` | shapes around a point cloud |
//! | `serialization` | the stored form |
#![no_std]

extern crate alloc;

#[macro_use]
mod shapes;

mod fit;
mod parts;
mod query;
#[cfg(feature = "serde")]
mod serialization;

pub use geom_convex::manifold::merge_manifolds;
pub use query::{Circle, CommonSet, Depenetrate, Mass, MassProperties, RayCast, RigidSweep};
pub use shapes::built_in::*;
pub use shapes::{AnyShape, AsShapeRef, Convex, CustomRef, ShapeRef, Side, built_in};
