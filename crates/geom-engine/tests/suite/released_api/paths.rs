//! Every path by which an item can be named.

#![allow(unused_imports, reason = "that an import resolves is the check")]

mod root {
    use geom_engine::{
        Aabb, AnyShape, AsShapeRef, Batch, BatchShape, Bounds, Bvh, Capsule, Circle, ClosestPoints, Collide,
        CommonSet, Compound, Cone, Contact, Convex, ConvexHull, CustomRef, Cylinder, Distance, Ellipsoid,
        Error, FeatureId, Field, Filter, HalfSpace, Impact, Intersect, Intersection, LeafId, Line, Manifold,
        ManifoldPoint, Manifolds, Mass, MassProperties, Obb, Part, Plane, Ray, RayCast, RayHit, Real,
        RigidSweep, Rounded, Scene, SceneHit, Segment, Shape, ShapeId, ShapeRef, Side, Sphere, SupportMap,
        Surface, Sweep, SweepOptions, ToPrecision, Transform, TriMesh, Triangle, approx, mirror_intersect,
        nalgebra,
    };
    use geom_testkit::{laws, precision, proptest, strategies};
}

mod sat {
    use geom_engine::sat::{
        AxisGap, AxisSet, Interval, Polytope, Search, Separation, Verdict, is_separated, separation, settle,
        verdict, widest_axis,
    };
}

mod prelude {
    use geom_engine::prelude::{
        Aabb, AnyShape, AsShapeRef, Batch, Bounds, Capsule, Circle, ClosestPoints, Collide, CommonSet,
        Compound, Cone, Contact, Convex, ConvexHull, Cylinder, Distance, Ellipsoid, Error, FeatureId, Filter,
        HalfSpace, Impact, Intersect, Intersection, Isometry3, Line, Manifold, ManifoldPoint, Manifolds,
        Mass, MassProperties, Obb, Part, Plane, Point3, Ray, RayCast, RayHit, Real, RigidSweep, Rounded,
        Scene, SceneHit, Segment, Shape, ShapeId, ShapeRef, Side, Sphere, SupportMap, Surface, Sweep,
        SweepOptions, ToPrecision, Transform, TriMesh, Triangle, UnitQuaternion, Vector3, mirror_intersect,
    };
}

/// The examples in the API reference import from the crates behind the engine.
mod inner_crates {
    use geom_bvh::{Bvh, LeafId};
    use geom_core::{
        Bounds, ClosestPoints, Collide, Contact, Distance, Error, FeatureId, Field, Impact, Intersect,
        Intersection, Manifold, ManifoldPoint, Manifolds, Part, RayHit, Real, Shape, SupportMap, Surface,
        Sweep, SweepOptions, ToPrecision, Transform, mirror_intersect,
    };
    use geom_sat::{
        AxisGap, AxisSet, Interval, Polytope, Search, Separation, Verdict, is_separated, separation, settle,
        verdict, widest_axis,
    };
    use geom_scene::{Batch, BatchShape, Filter, Scene, SceneHit, ShapeId};
    use geom_shapes::{
        Aabb, AnyShape, AsShapeRef, Capsule, Circle, CommonSet, Compound, Cone, Convex, ConvexHull,
        CustomRef, Cylinder, Ellipsoid, HalfSpace, Line, Mass, MassProperties, Obb, Plane, Ray, RayCast,
        RigidSweep, Rounded, Segment, ShapeRef, Side, Sphere, TriMesh, Triangle,
    };
}

fn each_path_names_the_same_item<T: geom_engine::Real>() {
    let _: fn(geom_core::Bounds<T>) -> geom_engine::Bounds<T> = |same| same;
    let _: fn(geom_shapes::Sphere<T>) -> geom_engine::Sphere<T> = |same| same;
    let _: fn(geom_bvh::Bvh<T>) -> geom_engine::Bvh<T> = |same| same;
    let _: fn(geom_sat::Interval<T>) -> geom_engine::sat::Interval<T> = |same| same;
    let _: fn(geom_scene::Filter) -> geom_engine::Filter = |same| same;
    let _: fn(nalgebra::Point3<T>) -> geom_engine::nalgebra::Point3<T> = |same| same;
    let _: fn(nalgebra::Point3<T>) -> geom_engine::prelude::Point3<T> = |same| same;
    let _: fn(approx::Relative<T>) -> geom_engine::approx::Relative<T> = |same| same;
    let _: fn(proptest::strategy::Just<T>) -> geom_testkit::proptest::strategy::Just<T> = |same| same;
}
