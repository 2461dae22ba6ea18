//! What the `serde` feature adds.

use geom_engine::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

fn stored_types<T: Real>() {
    implements!(Bounds<T>: Serialize + DeserializeOwned);
    implements!(ClosestPoints<T>: Serialize + DeserializeOwned);
    implements!(Contact<T>: Serialize + DeserializeOwned);
    implements!(Impact<T>: Serialize + DeserializeOwned);
    implements!(Manifold<T>: Serialize + DeserializeOwned);
    implements!(ManifoldPoint<T>: Serialize + DeserializeOwned);
    implements!(RayHit<T>: Serialize + DeserializeOwned);
    implements!(SweepOptions<T>: Serialize + DeserializeOwned);
    implements!(Aabb<T>: Serialize + DeserializeOwned);
    implements!(AnyShape<T>: Serialize + DeserializeOwned);
    implements!(Capsule<T>: Serialize + DeserializeOwned);
    implements!(Circle<T>: Serialize + DeserializeOwned);
    implements!(CommonSet<T>: Serialize + DeserializeOwned);
    implements!(Compound<T>: Serialize + DeserializeOwned);
    implements!(Cone<T>: Serialize + DeserializeOwned);
    implements!(ConvexHull<T>: Serialize + DeserializeOwned);
    implements!(Cylinder<T>: Serialize + DeserializeOwned);
    implements!(Ellipsoid<T>: Serialize + DeserializeOwned);
    implements!(HalfSpace<T>: Serialize + DeserializeOwned);
    implements!(Line<T>: Serialize + DeserializeOwned);
    implements!(MassProperties<T>: Serialize + DeserializeOwned);
    implements!(Obb<T>: Serialize + DeserializeOwned);
    implements!(Plane<T>: Serialize + DeserializeOwned);
    implements!(Ray<T>: Serialize + DeserializeOwned);
    implements!(Rounded<T>: Serialize + DeserializeOwned);
    implements!(Segment<T>: Serialize + DeserializeOwned);
    implements!(ShapeRef<'_, T>: Serialize);
    implements!(Side: Serialize + DeserializeOwned);
    implements!(Sphere<T>: Serialize + DeserializeOwned);
    implements!(TriMesh<T>: Serialize + DeserializeOwned);
    implements!(Triangle<T>: Serialize + DeserializeOwned);
}

fn custom_shapes<T: Real, Saved: SupportMap<T> + Serialize, Loaded: SupportMap<T> + DeserializeOwned>() {
    implements!(Convex<T, Saved>: Serialize);
    implements!(Convex<T, Loaded>: DeserializeOwned);
}
