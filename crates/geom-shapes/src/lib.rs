//! The shapes of `geom-engine`, and the queries on every pair of them.
//!
//! Each module uses only those above it.
//!
//! | module | job |
//! |---|---|
//! | `topology` | how indexed triangles hang together |
//! | `parts` | the trait for shapes made of parts, and the walk down to their convex pieces; names no shape |
//! | `shapes` | one file for each shape, and the one list of them |
//! | `query` | one file for each query: a fast row if there is one, or else a match on the two views |
//! | `scale` | stretching any shape |
//! | `fit` | shapes around a point cloud |
//! | `serialization` | the stored form |
#![no_std]

extern crate alloc;

#[macro_use]
mod shapes;

mod fit;
mod parts;
mod query;
mod scale;
#[cfg(feature = "serde")]
mod serialization;
mod topology;

pub use geom_convex::manifold::merge_manifolds;
pub use geom_core::MassProperties;
pub use query::{
    Circle, CommonSet, Depenetrate, Mass, RayCast, RayOptions, RigidMotion, RigidSweep, SurfaceRayCast,
    Tagged, TriangleHit,
};
pub use scale::Scale;
pub use shapes::built_in::*;
pub use shapes::{
    AnyShape, AsShapeRef, ConvertedMap, Convex, ConvexParts, CustomRef, HullFace, ShapeRef, Side, built_in,
};

/// What `geom-mesh` and `geom-scene` build on. Not part of the public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::parts::View;
    pub use crate::query::{check_mover, slide_among, sweep_turning};
    pub use crate::shapes::{Chord, FillRule, OwnFrame, Scanner};
    pub use crate::topology::{
        DisjointSets, EdgeTable, HalfEdge, Patches, ascending, balance, first_equal, has_three_corners,
        reversed,
    };

    pub fn view<T: geom_core::Real>(shape: crate::ShapeRef<'_, T>) -> View<'_, T> {
        shape.view()
    }

    /// Every id once, unless they are too many.
    pub fn all_ids<T: geom_core::Real>(
        shape: &crate::Concave<T>,
    ) -> Result<alloc::vec::Vec<u64>, geom_core::Error> {
        shape.all_ids()
    }
}
