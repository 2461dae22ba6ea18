//! Exact 3D collision and geometry queries, generic over `f32` and `f64`.
#![no_std]

pub use geom_bvh::{Bvh, LeafId};
pub use geom_core::{
    Bounds, ClosestPoints, Collide, Contact, Distance, Error, Field, Intersect, Intersection, RayHit, Real,
    Shape, SupportMap, Surface, ToPrecision, Transform, mirror_intersect,
};
pub use geom_scene::{Batch, BatchShape, Filter, Scene, SceneHit, ShapeId};
pub use geom_shapes::{
    Aabb, AnyShape, AsShapeRef, Capsule, Circle, CommonSet, Cone, Convex, ConvexHull, CustomRef, Cylinder,
    Ellipsoid, HalfSpace, Line, Obb, Plane, Ray, RayCast, Rounded, Segment, ShapeRef, Side, Sphere, Triangle,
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
        Aabb, AnyShape, AsShapeRef, Batch, Bounds, Capsule, Circle, ClosestPoints, Collide, CommonSet, Cone,
        Contact, Convex, ConvexHull, Cylinder, Distance, Ellipsoid, Error, Filter, HalfSpace, Intersect,
        Intersection, Line, Obb, Plane, Ray, RayCast, RayHit, Real, Rounded, Scene, SceneHit, Segment, Shape,
        ShapeId, ShapeRef, Side, Sphere, SupportMap, Surface, ToPrecision, Transform, Triangle,
        mirror_intersect,
    };
    pub use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector3};
}
