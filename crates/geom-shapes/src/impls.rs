//! The `impl` lines that give every shape every query. All logic is in `route`.

use crate::base::*;
use crate::*;

/// The queries of `$shape` against `$other`. `$extra` is the generic parameters besides `T`.
macro_rules! pair_queries {
    ([$($extra:tt)*] $shape:ty, $other:ty) => {
        impl<T: Real, $($extra)*> Intersect<$other> for $shape {
            #[inline]
            fn intersects(&self, other: &$other) -> bool {
                route::intersects(self.as_shape_ref(), other.as_shape_ref())
            }
        }

        impl<T: Real, $($extra)*> Distance<$other> for $shape {
            #[inline]
            fn distance(&self, other: &$other) -> T {
                let (a, b) = (self.as_shape_ref(), other.as_shape_ref());
                route::distance(a, b, route::tabled(a, b))
            }

            fn closest_points(&self, other: &$other) -> ClosestPoints<T> {
                route::closest_points(self.as_shape_ref(), other.as_shape_ref(), None)
            }
        }

        impl<T: Real, $($extra)*> Manifolds<$other> for $shape {
            #[inline]
            fn manifolds(&self, other: &$other, margin: T, manifolds: &mut alloc::vec::Vec<Manifold<T>>) {
                let (a, b) = (self.as_shape_ref(), other.as_shape_ref());
                route::manifolds(a, b, route::tabled(a, b), margin, manifolds);
            }
        }

        impl<T: Real, $($extra)*> Sweep<$other> for $shape {
            fn sweep_with(&self, displacement: &Vector3<T>, other: &$other, options: SweepOptions<T>) -> Option<Impact<T>> {
                route::sweep(self.as_shape_ref(), displacement, other.as_shape_ref(), options)
            }
        }

        impl<T: Real, $($extra)*> Collide<$other> for $shape {
            #[inline]
            fn contact(&self, other: &$other, margin: T) -> Option<Contact<T>> {
                let (a, b) = (self.as_shape_ref(), other.as_shape_ref());
                route::contact(a, b, route::tabled(a, b), margin)
            }
        }
    };
}

macro_rules! all_queries {
    ($([$($extra:tt)*] $shape:ty),* $(,)?) => {$(
        pair_queries!([B: AsShapeRef<T> + EngineShape + ?Sized, $($extra)*] $shape, B);
        pair_queries!([$($extra)*] Point3<T>, $shape);

        impl<T: Real, $($extra)*> EngineShape for $shape {}

        impl<T: Real, $($extra)*> Shape for $shape {
            type Scalar = T;

            #[inline]
            fn bounds(&self) -> Bounds<T> {
                self.as_shape_ref().enclosure()
            }

            #[inline]
            fn closest_point(&self, point: &Point3<T>) -> Point3<T> {
                route::closest_point(self.as_shape_ref(), point, route::tabled(ShapeRef::Point(point), self.as_shape_ref()))
            }

            #[inline]
            fn contains_point(&self, point: &Point3<T>) -> bool {
                point.intersects(self)
            }

            fn distance_to_point(&self, point: &Point3<T>) -> T {
                point.distance(self)
            }

            fn contains_point_approx(&self, point: &Point3<T>) -> bool {
                route::contains_point_approx(self.as_shape_ref(), point)
            }
        }

        impl<T: Real, $($extra)*> Surface for $shape {
            fn signed_distance(&self, point: &Point3<T>) -> T {
                route::signed_distance(self.as_shape_ref(), point)
            }

            fn closest_surface_point(&self, point: &Point3<T>) -> Point3<T> {
                route::closest_surface_point(self.as_shape_ref(), point)
            }
        }

        ray_cast!([$($extra)*] $shape);
    )*};
}

macro_rules! ray_cast {
    ([$($extra:tt)*] $shape:ty) => {
        impl<T: Real, $($extra)*> RayCast for $shape {
            #[inline]
            fn ray_cast(&self, ray: &Ray<T>, max_t: T) -> Option<RayHit<T>> {
                route::ray_cast(self.as_shape_ref(), ray, max_t)
            }
        }
    };
}

/// `SupportMap` for the bounded shapes that have no shorter way.
macro_rules! support_map {
    ($([$($extra:tt)*] $shape:ty),* $(,)?) => {$(
        impl<T: Real, $($extra)*> SupportMap<T> for $shape {
            fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
                let point = self.as_shape_ref().piece().map(|piece| pair::support_point(&piece, &widen(direction)));
                point.map_or_else(nan_point, |point| saturate_point(&point))
            }
        }
    )*};
}

all_queries! {
    [] Segment<T>, [] Ray<T>, [] Line<T>, [] Plane<T>, [] HalfSpace<T>, [] Sphere<T>, [] Capsule<T>,
    [] Aabb<T>, [] Obb<T>, [] Triangle<T>, [] ConvexHull<T>, [] Cylinder<T>, [] Cone<T>, [] Ellipsoid<T>,
    [] Rounded<T>, [] TriMesh<T>, [] Compound<T>, [S: SupportMap<T>] Convex<T, S>, [] AnyShape<T>, [] ShapeRef<'_, T>,
}

ray_cast!([] Point3<T>);
impl<T: Real> EngineShape for Point3<T> {}

support_map! {
    [] Capsule<T>, [] ConvexHull<T>, [] Cylinder<T>, [] Cone<T>, [] Ellipsoid<T>, [S: SupportMap<T>] Convex<T, S>,
}
