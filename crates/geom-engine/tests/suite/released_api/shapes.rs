//! The shapes' own methods. Their queries are in `impls`.

use core::fmt::Debug;
use core::panic::{RefUnwindSafe, UnwindSafe};
use geom_engine::CustomRef;
use geom_engine::approx::{AbsDiffEq, RelativeEq, UlpsEq};
use geom_engine::prelude::*;

fn aabb<T: Real>() {
    let _: fn(Point3<T>, Point3<T>) -> Result<Aabb<T>, Error> = Aabb::<T>::new;
    let _: fn(Point3<T>, Vector3<T>) -> Result<Aabb<T>, Error> = Aabb::<T>::from_center_half_extents;
    let _: fn(&[Point3<T>]) -> Result<Aabb<T>, Error> = Aabb::<T>::from_points;
    let _: fn(&Aabb<T>) -> Point3<T> = Aabb::<T>::min;
    let _: fn(&Aabb<T>) -> Point3<T> = Aabb::<T>::max;
    let _: fn(&Aabb<T>) -> Point3<T> = Aabb::<T>::center;
    let _: fn(&Aabb<T>) -> Vector3<T> = Aabb::<T>::half_extents;
    implements!(Aabb<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Aabb<T>: RelativeEq + UlpsEq);
    implements!(Aabb<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn any_shape<T: Real>() {
    implements!(AnyShape<T>: Debug + Clone + PartialEq + Send + Sync);
    implements!(AnyShape<f64>: Unpin);
}

fn capsule<T: Real>() {
    let _: fn(Point3<T>, Point3<T>, T) -> Result<Capsule<T>, Error> = Capsule::<T>::new;
    let _: fn(&Capsule<T>) -> Point3<T> = Capsule::<T>::a;
    let _: fn(&Capsule<T>) -> Point3<T> = Capsule::<T>::b;
    let _: fn(&Capsule<T>) -> T = Capsule::<T>::radius;
    implements!(Capsule<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Capsule<T>: RelativeEq + UlpsEq);
    implements!(Capsule<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn compound<T: Real>() {
    let _: usize = Compound::<T>::MAX_DEPTH;
    let _: fn(&Compound<T>) -> &[AnyShape<T>] = Compound::<T>::parts;
    let _: fn(&Compound<T>) -> Isometry3<T> = Compound::<T>::pose;
    let _: fn(&Compound<T>, &Isometry3<T>) -> Compound<T> = Compound::<T>::with_pose;
    implements!(Compound<T>: Debug + Clone + PartialEq + Send + Sync);
    implements!(Compound<f64>: Unpin);
}

fn compound_new<T: Real>(
    parts: impl IntoIterator<Item = impl Into<AnyShape<T>>>,
) -> Result<Compound<T>, Error> {
    Compound::<T>::new(parts)
}

fn cone<T: Real>() {
    let _: fn(Point3<T>, Point3<T>, T) -> Result<Cone<T>, Error> = Cone::<T>::new;
    let _: fn(&Cone<T>) -> Point3<T> = Cone::<T>::base;
    let _: fn(&Cone<T>) -> Point3<T> = Cone::<T>::apex;
    let _: fn(&Cone<T>) -> T = Cone::<T>::radius;
    implements!(Cone<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Cone<T>: RelativeEq + UlpsEq);
    implements!(Cone<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn convex<T: Real, S: SupportMap<T>>() {
    let _: fn(S) -> Result<Convex<T, S>, Error> = Convex::<T, S>::new;
    let _: fn(&Convex<T, S>) -> &S = Convex::<T, S>::support_map;
    let _: fn(&Convex<T, S>) -> Isometry3<T> = Convex::<T, S>::pose;
    let _: fn(Convex<T, S>, &Isometry3<T>) -> Convex<T, S> = Convex::<T, S>::with_pose;
    implements!(Convex<T, Sphere<T>>: Debug + Clone + Copy + PartialEq + Send + Sync);
    implements!(Convex<f64, Sphere<f64>>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn convex_hull<T: Real>() {
    let _: fn(&[Point3<T>]) -> Result<ConvexHull<T>, Error> = ConvexHull::<T>::new;
    let _: fn(&ConvexHull<T>) -> &[Point3<T>] = ConvexHull::<T>::vertices;
    let _: fn(&ConvexHull<T>) -> &[[u32; 3]] = ConvexHull::<T>::triangles;
    let _: fn(&ConvexHull<T>) -> Isometry3<T> = ConvexHull::<T>::pose;
    let _: fn(&ConvexHull<T>, &Isometry3<T>) -> ConvexHull<T> = ConvexHull::<T>::with_pose;
    let _: fn(&ConvexHull<T>, &Vector3<T>) -> Result<ConvexHull<T>, Error> = ConvexHull::<T>::scaled;
    implements!(ConvexHull<T>: Debug + Clone + PartialEq + Send + Sync);
    implements!(ConvexHull<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn custom_ref<T: Real>() {
    implements!(CustomRef<'_, T>: Debug + Clone + Copy + Send + Sync);
    implements!(CustomRef<'_, f64>: Unpin);
}

fn cylinder<T: Real>() {
    let _: fn(Point3<T>, Point3<T>, T) -> Result<Cylinder<T>, Error> = Cylinder::<T>::new;
    let _: fn(&Cylinder<T>) -> Point3<T> = Cylinder::<T>::a;
    let _: fn(&Cylinder<T>) -> Point3<T> = Cylinder::<T>::b;
    let _: fn(&Cylinder<T>) -> T = Cylinder::<T>::radius;
    implements!(Cylinder<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Cylinder<T>: RelativeEq + UlpsEq);
    implements!(Cylinder<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn ellipsoid<T: Real>() {
    let _: fn(Point3<T>, Vector3<T>, UnitQuaternion<T>) -> Result<Ellipsoid<T>, Error> = Ellipsoid::<T>::new;
    let _: fn(&Ellipsoid<T>) -> Point3<T> = Ellipsoid::<T>::center;
    let _: fn(&Ellipsoid<T>) -> Vector3<T> = Ellipsoid::<T>::radii;
    let _: fn(&Ellipsoid<T>) -> UnitQuaternion<T> = Ellipsoid::<T>::rotation;
    implements!(Ellipsoid<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Ellipsoid<T>: RelativeEq + UlpsEq);
    implements!(Ellipsoid<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn half_space<T: Real>() {
    let _: fn(Point3<T>, Vector3<T>) -> Result<HalfSpace<T>, Error> = HalfSpace::<T>::new;
    let _: fn(&HalfSpace<T>) -> Point3<T> = HalfSpace::<T>::point;
    let _: fn(&HalfSpace<T>) -> Vector3<T> = HalfSpace::<T>::normal;
    let _: fn(&HalfSpace<T>) -> Vector3<T> = HalfSpace::<T>::unit_normal;
    let _: fn(&HalfSpace<T>) -> Plane<T> = HalfSpace::<T>::boundary;
    implements!(HalfSpace<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(HalfSpace<T>: RelativeEq + UlpsEq);
    implements!(HalfSpace<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn line<T: Real>() {
    let _: fn(Point3<T>, Vector3<T>) -> Result<Line<T>, Error> = Line::<T>::new;
    let _: fn(&Line<T>) -> Point3<T> = Line::<T>::point;
    let _: fn(&Line<T>) -> Vector3<T> = Line::<T>::direction;
    implements!(Line<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Line<T>: RelativeEq + UlpsEq);
    implements!(Line<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn obb<T: Real>() {
    let _: fn(&[Point3<T>]) -> Result<Obb<T>, Error> = Obb::<T>::enclosing;
    let _: fn(Point3<T>, Vector3<T>, UnitQuaternion<T>) -> Result<Obb<T>, Error> = Obb::<T>::new;
    let _: fn(Point3<T>, Vector3<T>, [Vector3<T>; 3]) -> Result<Obb<T>, Error> = Obb::<T>::from_axes;
    let _: fn(&Obb<T>) -> Point3<T> = Obb::<T>::center;
    let _: fn(&Obb<T>) -> Vector3<T> = Obb::<T>::half_extents;
    let _: fn(&Obb<T>) -> UnitQuaternion<T> = Obb::<T>::rotation;
    let _: fn(&Obb<T>) -> [Vector3<T>; 3] = Obb::<T>::axes;
    implements!(Obb<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T> + RelativeEq);
    implements!(Obb<T>: UlpsEq);
    implements!(Obb<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn plane<T: Real>() {
    let _: fn(&Plane<T>, &Plane<T>, &Plane<T>) -> CommonSet<T> = Plane::<T>::intersection_of_three;
    let _: fn(Point3<T>, Vector3<T>) -> Result<Plane<T>, Error> = Plane::<T>::new;
    let _: fn(Point3<T>, Point3<T>, Point3<T>) -> Result<Plane<T>, Error> = Plane::<T>::from_points;
    let _: fn(Vector3<T>, T) -> Result<Plane<T>, Error> = Plane::<T>::from_normal_distance;
    let _: fn(&Plane<T>) -> Point3<T> = Plane::<T>::point;
    let _: fn(&Plane<T>) -> Vector3<T> = Plane::<T>::normal;
    let _: fn(&Plane<T>) -> Vector3<T> = Plane::<T>::unit_normal;
    let _: fn(&Plane<T>, &Point3<T>) -> Option<Side> = Plane::<T>::side;
    implements!(Plane<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Plane<T>: RelativeEq + UlpsEq);
    implements!(Plane<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn ray<T: Real>() {
    let _: fn(Point3<T>, Vector3<T>) -> Result<Ray<T>, Error> = Ray::<T>::new;
    let _: fn(&Ray<T>) -> Point3<T> = Ray::<T>::origin;
    let _: fn(&Ray<T>) -> Vector3<T> = Ray::<T>::direction;
    let _: fn(&Ray<T>, T) -> Point3<T> = Ray::<T>::point_at;
    implements!(Ray<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T> + RelativeEq);
    implements!(Ray<T>: UlpsEq);
    implements!(Ray<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn rounded<T: Real>() {
    let _: fn(&Rounded<T>) -> &AnyShape<T> = Rounded::<T>::shape;
    let _: fn(&Rounded<T>) -> T = Rounded::<T>::radius;
    implements!(Rounded<T>: Debug + Clone + PartialEq + Send + Sync);
    implements!(Rounded<f64>: Unpin);
}

fn rounded_new<T: Real>(shape: impl Into<AnyShape<T>>, radius: T) -> Result<Rounded<T>, Error> {
    Rounded::<T>::new(shape, radius)
}

fn segment<T: Real>() {
    let _: fn(Point3<T>, Point3<T>) -> Result<Segment<T>, Error> = Segment::<T>::new;
    let _: fn(&Segment<T>) -> Point3<T> = Segment::<T>::a;
    let _: fn(&Segment<T>) -> Point3<T> = Segment::<T>::b;
    implements!(Segment<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Segment<T>: RelativeEq + UlpsEq);
    implements!(Segment<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn shape_ref<'a, T: Real>(_: &'a T) {
    let _: fn(&'a Point3<T>) -> ShapeRef<'a, T> = ShapeRef::Point;
    let _: fn(&'a Segment<T>) -> ShapeRef<'a, T> = ShapeRef::Segment;
    let _: fn(&'a Ray<T>) -> ShapeRef<'a, T> = ShapeRef::Ray;
    let _: fn(&'a Line<T>) -> ShapeRef<'a, T> = ShapeRef::Line;
    let _: fn(&'a Plane<T>) -> ShapeRef<'a, T> = ShapeRef::Plane;
    let _: fn(&'a HalfSpace<T>) -> ShapeRef<'a, T> = ShapeRef::HalfSpace;
    let _: fn(&'a Sphere<T>) -> ShapeRef<'a, T> = ShapeRef::Sphere;
    let _: fn(&'a Capsule<T>) -> ShapeRef<'a, T> = ShapeRef::Capsule;
    let _: fn(&'a Aabb<T>) -> ShapeRef<'a, T> = ShapeRef::Aabb;
    let _: fn(&'a Obb<T>) -> ShapeRef<'a, T> = ShapeRef::Obb;
    let _: fn(&'a Triangle<T>) -> ShapeRef<'a, T> = ShapeRef::Triangle;
    let _: fn(&'a ConvexHull<T>) -> ShapeRef<'a, T> = ShapeRef::ConvexHull;
    let _: fn(&'a Cylinder<T>) -> ShapeRef<'a, T> = ShapeRef::Cylinder;
    let _: fn(&'a Cone<T>) -> ShapeRef<'a, T> = ShapeRef::Cone;
    let _: fn(&'a Ellipsoid<T>) -> ShapeRef<'a, T> = ShapeRef::Ellipsoid;
    let _: fn(&'a Rounded<T>) -> ShapeRef<'a, T> = ShapeRef::Rounded;
    let _: fn(&'a TriMesh<T>) -> ShapeRef<'a, T> = ShapeRef::TriMesh;
    let _: fn(&'a Compound<T>) -> ShapeRef<'a, T> = ShapeRef::Compound;
    let _: fn(CustomRef<'a, T>) -> ShapeRef<'a, T> = ShapeRef::Custom;
    implements!(ShapeRef<'_, T>: Debug + Clone + Copy + Send + Sync);
    implements!(ShapeRef<'_, f64>: Unpin);
}

fn sphere<T: Real>() {
    let _: fn(&[Point3<T>]) -> Result<Sphere<T>, Error> = Sphere::<T>::enclosing;
    let _: fn(Point3<T>, T) -> Result<Sphere<T>, Error> = Sphere::<T>::new;
    let _: fn(&Sphere<T>) -> Point3<T> = Sphere::<T>::center;
    let _: fn(&Sphere<T>) -> T = Sphere::<T>::radius;
    implements!(Sphere<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Sphere<T>: RelativeEq + UlpsEq);
    implements!(Sphere<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn tri_mesh<T: Real>() {
    let _: fn(Vec<Point3<T>>, Vec<[u32; 3]>) -> Result<TriMesh<T>, Error> = TriMesh::<T>::new;
    let _: fn(Vec<Point3<T>>, Vec<[u32; 3]>) -> Result<TriMesh<T>, Error> = TriMesh::<T>::new_solid;
    let _: fn(&TriMesh<T>) -> Result<TriMesh<T>, Error> = TriMesh::<T>::to_solid;
    let _: fn(&TriMesh<T>, T) -> Result<TriMesh<T>, Error> = TriMesh::<T>::welded;
    let _: fn(&TriMesh<T>, &Vector3<T>) -> Result<TriMesh<T>, Error> = TriMesh::<T>::scaled;
    let _: fn(&TriMesh<T>) -> &[Point3<T>] = TriMesh::<T>::vertices;
    let _: fn(&TriMesh<T>) -> &[[u32; 3]] = TriMesh::<T>::triangles;
    let _: fn(&TriMesh<T>) -> bool = TriMesh::<T>::is_solid;
    let _: fn(&TriMesh<T>) -> Isometry3<T> = TriMesh::<T>::pose;
    let _: fn(&TriMesh<T>, &Isometry3<T>) -> TriMesh<T> = TriMesh::<T>::with_pose;
    implements!(TriMesh<T>: Debug + Clone + PartialEq + Send + Sync);
    implements!(TriMesh<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn triangle<T: Real>() {
    let _: fn(Point3<T>, Point3<T>, Point3<T>) -> Result<Triangle<T>, Error> = Triangle::<T>::new;
    let _: fn(&Triangle<T>) -> Point3<T> = Triangle::<T>::a;
    let _: fn(&Triangle<T>) -> Point3<T> = Triangle::<T>::b;
    let _: fn(&Triangle<T>) -> Point3<T> = Triangle::<T>::c;
    implements!(Triangle<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Triangle<T>: RelativeEq + UlpsEq);
    implements!(Triangle<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}
