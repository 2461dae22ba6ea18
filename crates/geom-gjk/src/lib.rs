//! Distance and penetration of convex sets that are known only by their support maps.
//!
//! Everything works on the Minkowski difference `A - B`, in `f64`, near the origin and at a moderate
//! scale. Moving `B` by `t` makes the sets meet exactly when `t` is in that difference.
//!
//! This crate serves `geom-engine`'s other crates. Only what `geom-engine` re-exports is stable.
#![no_std]

extern crate alloc;

mod descent;
mod exact;
mod hull;
mod penetration;
mod polish;
mod polyhedron;
mod simplex;

pub use descent::Descent;
pub use exact::{ExactDifference, ExactVertex, Nearest, nearest, reaches};
pub use hull::{Hull, hull};
pub use simplex::{Projection, project_on_triangle};

use geom_core::internal::V;

/// A point of `A - B`, with the point of `A` that it came from.
#[derive(Debug, Clone, Copy, Default)]
pub struct Vertex {
    /// The point of the difference.
    pub point: V,
    /// The point of `A`.
    pub on_a: V,
}

/// The Minkowski difference of two bounded convex sets.
pub trait Difference {
    /// The point farthest along `direction`, which is not zero.
    fn support(&self, direction: &V) -> Vertex;
}

impl<F: Fn(&V) -> Vertex> Difference for F {
    #[inline(always)]
    fn support(&self, direction: &V) -> Vertex {
        self(direction)
    }
}

/// The signed gap between two convex sets, with its witnesses.
#[derive(Debug, Clone, Copy)]
pub struct Gap {
    /// The distance, or minus the penetration depth.
    pub width: f64,
    /// A unit vector from `A` towards `B`.
    pub normal: V,
    /// The witness on `A`.
    pub on_a: V,
    /// The witness on `B`: `on_a + normal * width`.
    pub on_b: V,
}

impl Gap {
    /// The gap with `A` and `B` swapped.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self { width: self.width, normal: -self.normal, on_a: self.on_b, on_b: self.on_a }
    }
}
