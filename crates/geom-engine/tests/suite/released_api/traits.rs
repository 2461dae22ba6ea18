//! The traits as generic code sees them: methods, supertraits and trait objects.

use core::fmt::LowerExp;
use core::iter::Sum;
use geom_engine::BatchShape;
use geom_engine::nalgebra::RealField;
use geom_engine::prelude::*;
use geom_engine::sat::{AxisSet, Interval, Polytope, Search};

fn real<T: Real>() {
    let _: [T; 2] = [T::INFINITY, T::EPSILON];
    let _: fn(f64) -> T = T::of;
    let _: fn(T) -> f64 = T::widen;
    implements!(T: RealField + Copy + Default + Sum + LowerExp + Send + Sync + 'static);
    implements!(f32: Real);
    implements!(f64: Real);
}

fn shape<T: Real, S: Shape<Scalar = T> + ?Sized>() {
    let _: fn(&S) -> Bounds<T> = S::bounds;
    let _: fn(&S, &Point3<T>) -> Point3<T> = S::closest_point;
    let _: fn(&S, &Point3<T>) -> bool = S::contains_point;
    let _: fn(&S, &Point3<T>) -> T = S::distance_to_point;
    let _: fn(&S, &Point3<T>, T) -> bool = S::contains_point_within;
    let _: fn(&S, &Point3<T>) -> bool = S::contains_point_approx;
    implements!(S: ?Sized + Send + Sync);
}

fn scalars_are_real<S: Shape>() {
    real::<S::Scalar>();
}

fn support_map<T: Real, S: SupportMap<T> + ?Sized>() {
    let _: fn(&S, &Vector3<T>) -> Point3<T> = S::support_point;
    implements!(S: ?Sized + Send + Sync);
}

fn surface<T: Real, S: Surface<Scalar = T> + ?Sized>() {
    let _: fn(&S, &Point3<T>) -> T = S::signed_distance;
    let _: fn(&S, &Point3<T>) -> Point3<T> = S::closest_surface_point;
    shape::<T, S>();
}

fn ray_cast<T: Real, S: RayCast<Scalar = T> + ?Sized>() {
    let _: fn(&S, &Ray<T>, T) -> Option<RayHit<T>> = S::ray_cast;
    shape::<T, S>();
}

fn transform<T: Real, S: Transform<Scalar = T>>() {
    let _: fn(&S, &Vector3<T>) -> S = S::translated;
    let _: fn(&S, &Isometry3<T>) -> S::Output = S::transformed;
    implements!(S::Output: Shape<Scalar = T> + Transform);
    shape::<T, S>();
}

fn to_precision<T: Real, S: ToPrecision + ?Sized>() {
    let _: fn(&S) -> Result<S::Output<T>, Error> = S::to_precision::<T>;
    shape::<T, S::Output<T>>();
    shape::<S::Scalar, S>();
}

fn intersect<T: Real, A: Intersect<B, Scalar = T> + ?Sized, B: ?Sized>() {
    let _: fn(&A, &B) -> bool = A::intersects;
    shape::<T, A>();
}

fn distance<T: Real, A: Distance<B, Scalar = T> + ?Sized, B: ?Sized>() {
    let _: fn(&A, &B) -> T = A::distance;
    let _: fn(&A, &B) -> ClosestPoints<T> = A::closest_points;
    intersect::<T, A, B>();
}

fn collide<T: Real, A: Collide<B, Scalar = T> + ?Sized, B: ?Sized>() {
    let _: fn(&A, &B, T) -> Option<Contact<T>> = A::contact;
    distance::<T, A, B>();
}

fn manifolds<T: Real, A: Manifolds<B, Scalar = T> + ?Sized, B: ?Sized>() {
    let _: fn(&A, &B, T, &mut Vec<Manifold<T>>) = A::manifolds;
    collide::<T, A, B>();
}

fn sweep<T: Real, A: Sweep<B, Scalar = T> + ?Sized, B: ?Sized>() {
    let _: fn(&A, &Vector3<T>, &B, SweepOptions<T>) -> Option<Impact<T>> = A::sweep_with;
    let _: fn(&A, &Vector3<T>, &B) -> Option<Impact<T>> = A::sweep;
    collide::<T, A, B>();
}

fn intersection<T: Real, A: Intersection<B, Scalar = T> + ?Sized, B: ?Sized>() {
    let _: fn(&A, &B) -> A::Output = A::intersection;
    shape::<T, A>();
}

fn the_other_shape_defaults_to_self<T: Real>() {
    implements!(Sphere<T>: Intersect + Distance + Collide + Manifolds + Sweep + Intersection);
}

/// `AsShapeRef` alone brings mass and turning sweeps with it.
fn as_shape_ref<T: Real, S: AsShapeRef<T> + ?Sized, B: AsShapeRef<T>>() {
    let _: fn(&S) -> ShapeRef<'_, T> = S::as_shape_ref;
    let _: fn(&S, T) -> Result<MassProperties<T>, Error> = <S as Mass<T>>::mass_properties;
    let _: fn(&S, &Isometry3<T>, &Isometry3<T>, &B, T) -> Result<Option<Impact<T>>, Error> =
        <S as RigidSweep<T>>::sweep_rigid;
}

fn engine_shapes_by_another_bound<T: Real, M: Mass<T>, R: RigidSweep<T>, B: BatchShape<Scalar = T>>() {
    implements!(M: AsShapeRef<T>);
    implements!(R: AsShapeRef<T>);
    implements!(B: Shape<Scalar = T> + AsShapeRef<T> + Copy);
}

fn axis_set<T, P: AxisSet<T> + ?Sized, S: Search<T, P::Axis>>(axis: &P::Axis) {
    let _: fn(&P, &mut S) = P::offer;
    let _: P::Axis = *axis;
}

fn search<T, Axis, S: Search<T, Axis> + ?Sized>() {
    let _: fn(&mut S, Axis, T) = S::axis;
    let _: fn(&mut S, T) -> bool = S::sufficient;
}

fn polytope<T: Real, P: Polytope<T> + ?Sized>(polytope: &P) {
    let _: Option<Vector3<T>> = polytope.face_normals().next();
    let _: Option<Vector3<T>> = polytope.edge_directions().next();
    let _: fn(&P, &Vector3<T>) -> Interval<T> = P::project;
}

fn trait_objects<T: Real>() {
    shape::<T, dyn Shape<Scalar = T>>();
    support_map::<T, dyn SupportMap<T>>();
    surface::<T, dyn Surface<Scalar = T>>();
    ray_cast::<T, dyn RayCast<Scalar = T>>();
    intersect::<T, dyn Intersect<Obb<T>, Scalar = T>, _>();
    distance::<T, dyn Distance<Obb<T>, Scalar = T>, _>();
    collide::<T, dyn Collide<Obb<T>, Scalar = T>, _>();
    manifolds::<T, dyn Manifolds<Obb<T>, Scalar = T>, _>();
    sweep::<T, dyn Sweep<Obb<T>, Scalar = T>, _>();
    intersection::<T, dyn Intersection<Obb<T>, Scalar = T, Output = CommonSet<T>>, _>();
    as_shape_ref::<T, dyn AsShapeRef<T>, Obb<T>>();
    as_shape_ref::<T, dyn Mass<T>, Obb<T>>();
    search::<T, u8, dyn Search<T, u8>>();
}
