//! The vocabulary of `geom-engine`: the scalar, the query traits, their results and the error type.
#![no_std]

// Its registers keep extra bits and round twice, which breaks the error bounds that exact answers rest on.
#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!("geom-engine does not support x87 floats: use an i686 target, or `-C target-feature=+sse2`");

extern crate alloc;

mod approximate;
mod bounds;
mod cache;
#[doc(hidden)]
pub mod check;
mod error;
mod footing;
#[doc(hidden)]
pub mod internal;
mod manifold;
mod mass;
mod memory;
#[doc(hidden)]
mod numeric;
mod point;
mod queries;
mod real;
mod results;
#[cfg(feature = "serde")]
#[doc(hidden)]
mod serialization;
mod shape;
mod stance;
mod sweep;

pub use bounds::Bounds;
pub use cache::PairCache;
pub use error::{Error, Field};
pub use manifold::{FeatureId, Manifold, ManifoldPoint, Manifolds};
pub use mass::MassProperties;
pub use queries::{Collide, Distance, Intersect, Intersection, Surface, ToPrecision, Transform};
pub use real::Real;
pub use results::{ClosestPoints, Contact, Part, RayHit};
pub use shape::{Shape, SupportMap};
pub use sweep::{Impact, Sweep, SweepOptions};
