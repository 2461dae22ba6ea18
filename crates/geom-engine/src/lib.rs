//! Exact 3D collision and geometry queries, generic over `f32` and `f64`.
#![no_std]

pub use geom_bvh::{Bvh, LeafId};
pub use geom_core::{
    Bounds, ClosestPoints, Collide, Contact, Distance, Error, FeatureId, Field, Impact, Intersect,
    Intersection, Manifold, ManifoldPoint, Manifolds, Part, RayHit, Real, Shape, SupportMap, Surface, Sweep,
    SweepOptions, ToPrecision, Transform, mirror_intersect,
};
pub use geom_scene::{Batch, BatchShape, Filter, Scene, SceneHit, ShapeId};
pub use geom_shapes::{
    Aabb, AnyShape, AsShapeRef, Capsule, Circle, CommonSet, Compound, Cone, Convex, ConvexHull, CustomRef,
    Cylinder, Ellipsoid, HalfSpace, Line, Mass, MassProperties, Obb, Plane, Ray, RayCast, RigidSweep,
    Rounded, Segment, ShapeRef, Side, Sphere, TriMesh, Triangle,
};
pub use {approx, nalgebra};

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
        Aabb, AnyShape, AsShapeRef, Batch, Bounds, Capsule, Circle, ClosestPoints, Collide, CommonSet,
        Compound, Cone, Contact, Convex, ConvexHull, Cylinder, Distance, Ellipsoid, Error, FeatureId, Filter,
        HalfSpace, Impact, Intersect, Intersection, Line, Manifold, ManifoldPoint, Manifolds, Mass,
        MassProperties, Obb, Part, Plane, Ray, RayCast, RayHit, Real, RigidSweep, Rounded, Scene, SceneHit,
        Segment, Shape, ShapeId, ShapeRef, Side, Sphere, SupportMap, Surface, Sweep, SweepOptions,
        ToPrecision, Transform, TriMesh, Triangle, mirror_intersect,
    };
    pub use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector3};
}
