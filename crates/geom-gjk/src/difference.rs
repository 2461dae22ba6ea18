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

    /// Whether the difference is known to have finitely many corners, so that a search of it needs no cap.
    fn is_polytope(&self) -> bool {
        false
    }
}

impl<F: Fn(&V) -> Vertex> Difference for F {
    #[inline(always)]
    fn support(&self, direction: &V) -> Vertex {
        self(direction)
    }
}
