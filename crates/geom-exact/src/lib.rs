//! Deciding the sign of a polynomial in floats, exactly.
//!
//! A float filter answers first, with a [`Verdict`]. What it leaves unsure is a [`Computation`], written
//! once over any [`Number`] and run by [`evaluate`]: first in [`DoubleDouble`], which does not
//! allocate, then in [`Dyadic`], which always answers. The scheme is that of CGAL's filtered predicates.
//!
//! This crate serves `geom-engine`'s other crates. Only what `geom-engine` re-exports is stable.
#![no_std]

mod computation;
mod double_double;
mod dyadic;
mod number;
mod predicates;
mod vec3;
mod verdict;

pub use computation::{Computation, evaluate};
pub use double_double::DoubleDouble;
pub use dyadic::Dyadic;
pub use number::{Lane, Number, Ring};
pub use predicates::{compare_gap, orientation, triangle_normal};
pub use vec3::{Rotation, Vec3};
pub use verdict::{Estimate, Verdict};
