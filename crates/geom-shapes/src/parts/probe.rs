//! The question that the neighbours of a piece are asked about a normal.

use geom_core::internal::V;
use geom_gjk::project_on_triangle;

/// Asks what rises from a point of a shape. A normal is the shape's own there only if nothing does.
#[derive(Clone, Copy)]
pub struct Probe {
    pub point: V,
    /// A unit vector.
    pub up: V,
    /// The sine of the least slope that counts.
    pub slope: f64,
    /// How far parts that are meant to meet at the point can be from it.
    pub near: f64,
}

impl Probe {
    /// Whether a part that goes from the point by `offset` rises.
    #[inline]
    pub fn sees(&self, offset: &V) -> bool {
        let height = offset.dot(&self.up) - self.near;
        height > 0.0 && height * height > self.slope * self.slope * offset.norm_squared()
    }

    /// Whether a triangle, whose corners are at these offsets from the point, holds it and rises.
    #[inline]
    pub fn sees_triangle(&self, corners @ [a, b, c]: &[V; 3]) -> bool {
        (self.sees(a) | self.sees(b) | self.sees(c))
            && project_on_triangle(a, b, c).combination(corners).norm_squared() <= self.near * self.near
    }
}
