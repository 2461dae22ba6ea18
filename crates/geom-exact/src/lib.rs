//! Deciding the sign of a polynomial in floats, exactly.
//!
//! A float filter answers first, with a [`Verdict`]. What it leaves unsure is a [`Computation`], written
//! once over any [`Number`] and run by [`evaluate`]: first in [`Wide`], which does not allocate, then in
//! [`Dyadic`], which always answers. The scheme is that of CGAL's filtered predicates.
//!
//! This crate serves `geom-engine`'s other crates. Only what `geom-engine` re-exports is stable.
#![no_std]

mod dyadic;
mod number;
mod predicates;
mod vec3;
mod verdict;
mod wide;

pub use dyadic::Dyadic;
pub use number::{Computation, Lane, Number, Ring, evaluate};
pub use predicates::{compare_gap, orientation, triangle_normal};
pub use vec3::{Rotation, Vec3};
pub use verdict::{Estimate, Verdict};
pub use wide::Wide;
