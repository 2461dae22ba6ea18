//! Which shape has which trait, and with which associated types.

use geom_engine::BatchShape;
use geom_engine::prelude::*;
use std::sync::Arc;

fn has_pair_queries<T: Real, A, B: ?Sized>()
where
    A: Intersect<B, Scalar = T> + Distance<B> + Collide<B> + Manifolds<B> + Sweep<B>,
{
}

/// A shape that has every query, against any type that is `AsShapeRef`.
macro_rules! has_every_query {
    ($($shape:ty),* $(,)?) => {$(
        implements!($shape: Shape<Scalar = T> + Surface + RayCast + AsShapeRef<T> + Mass<T> + RigidSweep<T>);
        has_pair_queries::<T, $shape, Other>();
        has_pair_queries::<T, Point3<T>, $shape>();
    )*};
}

/// Each shape is `AsShapeRef`, and so can stand for `Other`: this covers every pair.
fn every_pair<T: Real, S: SupportMap<T>, Other: AsShapeRef<T> + ?Sized>() {
    has_every_query!(Segment<T>, Ray<T>, Line<T>, Plane<T>, HalfSpace<T>, Sphere<T>, Capsule<T>, Aabb<T>);
    has_every_query!(Obb<T>, Triangle<T>, ConvexHull<T>, Cylinder<T>, Cone<T>, Ellipsoid<T>, Rounded<T>);
    has_every_query!(TriMesh<T>, Compound<T>, Convex<T, S>, AnyShape<T>, ShapeRef<'_, T>);
    implements!(Point3<T>: Shape<Scalar = T> + Surface + RayCast + AsShapeRef<T> + Mass<T> + RigidSweep<T>);
    has_pair_queries::<T, Point3<T>, Point3<T>>();
}

/// `$shape => $turned`: a shape that can be moved, converted and stored in an `AnyShape`.
macro_rules! is_owned_shape {
    ($($shape:ident => $turned:ident),* $(,)?) => {$(
        implements!($shape<T>: Transform<Output = $turned<T>>);
        let _: fn(&$shape<T>) -> Result<$shape<U>, Error> = ToPrecision::to_precision::<U>;
        let _: fn($shape<T>) -> AnyShape<T> = AnyShape::from;
    )*};
}

fn moves_and_conversions<T: Real, U: Real>() {
    is_owned_shape! {
        Point3 => Point3, Segment => Segment, Ray => Ray, Line => Line, Plane => Plane,
        HalfSpace => HalfSpace, Sphere => Sphere, Capsule => Capsule, Aabb => Obb, Obb => Obb,
        Triangle => Triangle, ConvexHull => ConvexHull, Cylinder => Cylinder, Cone => Cone,
        Ellipsoid => Ellipsoid, Rounded => Rounded, TriMesh => TriMesh, Compound => Compound,
        AnyShape => AnyShape,
    }
}

fn custom_shapes<T: Real, Cloned: SupportMap<T> + Clone, Owned: SupportMap<T> + 'static>() {
    let _: fn(&Convex<T, Cloned>, &Isometry3<T>) -> Convex<T, Cloned> = Transform::transformed;
    let _: fn(Convex<T, Owned>) -> AnyShape<T> = AnyShape::from;
}

fn support_maps<T: Real, S: SupportMap<T>>() {
    implements!(Point3<T>: SupportMap<T>);
    implements!(Segment<T>: SupportMap<T>);
    implements!(Sphere<T>: SupportMap<T>);
    implements!(Capsule<T>: SupportMap<T>);
    implements!(Aabb<T>: SupportMap<T>);
    implements!(Obb<T>: SupportMap<T>);
    implements!(Triangle<T>: SupportMap<T>);
    implements!(ConvexHull<T>: SupportMap<T>);
    implements!(Cylinder<T>: SupportMap<T>);
    implements!(Cone<T>: SupportMap<T>);
    implements!(Ellipsoid<T>: SupportMap<T>);
    implements!(Convex<T, S>: SupportMap<T>);
}

fn pointers<T: Real, S: Shape<Scalar = T> + ?Sized, Map: SupportMap<T> + ?Sized>() {
    implements!(&S: Shape<Scalar = T>);
    implements!(Box<S>: Shape<Scalar = T>);
    implements!(Arc<S>: Shape<Scalar = T>);
    implements!(&Map: SupportMap<T>);
    implements!(Box<Map>: SupportMap<T>);
    implements!(Arc<Map>: SupportMap<T>);
}

fn batch_shapes<T: Real>() {
    implements!(Sphere<T>: BatchShape);
    implements!(Aabb<T>: BatchShape);
    implements!(Obb<T>: BatchShape);
}

fn have_a_common_set<T: Real, A, B>()
where
    A: Intersection<B, Output = CommonSet<T>>,
    B: Intersection<A, Output = CommonSet<T>>,
{
}

macro_rules! are_clipped {
    ($($path:ty),*) => {$(
        have_a_common_set::<T, $path, Plane<T>>();
        have_a_common_set::<T, $path, Triangle<T>>();
        have_a_common_set::<T, $path, Sphere<T>>();
        have_a_common_set::<T, $path, Aabb<T>>();
        have_a_common_set::<T, $path, Obb<T>>();
    )*};
}

fn intersections<T: Real>() {
    are_clipped!(Segment<T>, Ray<T>, Line<T>);
    have_a_common_set::<T, Plane<T>, Plane<T>>();
    have_a_common_set::<T, Plane<T>, Sphere<T>>();
    have_a_common_set::<T, Sphere<T>, Sphere<T>>();
    implements!(Aabb<T>: Intersection<Output = Option<Aabb<T>>>);
}

#[cfg(feature = "glam")]
fn glam_conversions<T: Real>() {
    implements!(Point3<f32>: From<glam::Vec3> + Into<glam::Vec3>);
    implements!(Vector3<f64>: From<glam::DVec3> + Into<glam::DVec3>);
    implements!(UnitQuaternion<f32>: From<glam::Quat> + Into<glam::Quat>);
}

#[cfg(feature = "mint")]
fn mint_conversions<T: Real>() {
    implements!(Point3<T>: From<mint::Point3<T>> + Into<mint::Point3<T>>);
    implements!(Vector3<T>: From<mint::Vector3<T>> + Into<mint::Vector3<T>>);
}
