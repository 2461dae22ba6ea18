//! Exact 3D collision and geometry queries, generic over `f32` and `f64`.
//!
//! ```
//! use geom_engine::prelude::*;
//!
//! let floor = Aabb::new(Point3::new(-5.0, -1.0, -5.0), Point3::new(5.0, 0.0, 5.0))?;
//! let ball = Sphere::new(Point3::new(0.0, 0.5, 0.0), 0.5)?;
//! assert!(ball.intersects(&floor));
//! assert_eq!(ball.translated(&Vector3::y()).distance(&floor), 1.0);
//! # Ok::<(), Error>(())
//! ```
//!
//! Every pair of shapes has [`Intersect`], [`Distance`], [`Collide`], [`Manifolds`] and [`Sweep`]. Every
//! shape has [`Shape`], [`Surface`] and [`RayCast`]. For a shape of your own see [`Convex`] and [`Concave`], and for many
//! shapes [`Scene`] and [`Batch`]. The [`manual`] starts with a
//! [walk-through](manual::walkthrough).
//!
//! Mixing precisions does not compile:
//!
//! ```compile_fail,E0277
//! use geom_engine::prelude::*;
//!
//! let ball = Sphere::<f32>::new(Point3::origin(), 1.0).unwrap();
//! ball.intersects(&Point3::<f64>::origin());
//! ```
//!
//! What this crate exports is the stable API. The crates behind it have further items, which only they may use.
#![no_std]

#[cfg(any(doc, doctest))]
pub mod manual;

pub use geom_bvh::{Bvh, LeafId};
pub use geom_core::{
    Bounds, ClosestPoints, Collide, Contact, Distance, Error, FeatureId, Field, Impact, Intersect,
    Intersection, Manifold, ManifoldPoint, Manifolds, PairCache, Part, RayHit, Real, Shape, SupportMap,
    Surface, Sweep, SweepOptions, ToPrecision, Transform, mirror_intersect,
};
pub use geom_scene::{
    Batch, BatchShape, ContactOptions, ContactPair, Contacts, Filter, NearestPair, Scene, SceneHit,
    SceneIter, ShapeId,
};
pub use geom_shapes::built_in::*;
pub use geom_shapes::{
    AnyShape, AsShapeRef, Circle, CommonSet, ConvertedMap, Convex, ConvexParts, CustomRef, Depenetrate,
    HullFace, Mass, MassProperties, RayCast, RayOptions, RigidMotion, RigidSweep, Scale, ShapeRef, Side,
    SurfaceRayCast, Tagged, TriangleHit, merge_manifolds,
};
pub use {approx, nalgebra};

/// Repairing, decomposing and slicing meshes, and triangles for drawing any shape. It needs the feature `std`.
#[cfg(feature = "std")]
pub mod mesh {
    pub use geom_mesh::{
        DecomposeOptions, Halves, Polyline, Progress, Repair, RepairOptions, Shell, Tessellation, decompose,
        decompose_with_progress, repair, repair_with, section, shells, split, tessellate,
    };
}

/// The separating-axis solver, for polytopes of your own.
pub mod sat {
    pub use geom_sat::{
        AxisGap, AxisSet, Interval, Polytope, Search, Separation, Verdict, is_separated, separation, settle,
        verdict, widest_axis,
    };
}

/// Everything that a typical program needs: `use geom_engine::prelude::*;`.
pub mod prelude {
    pub use crate::{
        AnyShape, AsShapeRef, Batch, Bounds, Circle, ClosestPoints, Collide, CommonSet, Contact,
        ContactOptions, ContactPair, Contacts, Convex, ConvexParts, Depenetrate, Distance, Error, FeatureId,
        Filter, Impact, Intersect, Intersection, Manifold, ManifoldPoint, Manifolds, Mass, MassProperties,
        NearestPair, PairCache, Part, RayCast, RayHit, RayOptions, Real, RigidMotion, RigidSweep, Scale,
        Scene, SceneHit, Shape, ShapeId, ShapeRef, Side, SupportMap, Surface, SurfaceRayCast, Sweep,
        SweepOptions, Tagged, ToPrecision, Transform, TriangleHit, merge_manifolds, mirror_intersect,
    };
    pub use geom_shapes::built_in::*;
    pub use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector2, Vector3};
}
