//! The vocabulary of `geom-engine`: the scalar, the query traits, their results and the error type.
#![no_std]

extern crate alloc;

mod bounds;
mod error;
#[doc(hidden)]
pub mod internal;
mod point;
mod queries;
mod real;
mod results;
mod shape;

pub use bounds::Bounds;
pub use error::{Error, Field};
pub use queries::{Collide, Distance, Intersect, Intersection, Surface, ToPrecision, Transform};
pub use real::Real;
pub use results::{ClosestPoints, Contact, RayHit};
pub use shape::{Shape, SupportMap};
