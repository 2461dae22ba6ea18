//! The `impl` lines that give every shape every query.

use super::ray::RayCast;
use super::tagged::Tagged;
use super::{cached, contact, distance, footing, intersects, manifolds, points, ray, seam, sweep};
use crate::shapes::built_in::Ray;
use crate::shapes::{AnyShape, AsShapeRef, Convex, EngineShape, ShapeRef, built_in};
use alloc::vec::Vec;
use geom_core::internal::{Footing, ShapeStance};
use geom_core::{
    Bounds, ClosestPoints, Collide, Contact, Distance, Impact, Intersect, Manifold, Manifolds, PairCache,
    RayHit, Real, Shape, SupportMap, Surface, Sweep, SweepOptions,
};
use nalgebra::{Point3, Vector3};

/// The queries of `$shape` against `$other`. `$extra` is the generic parameters besides `T`.
macro_rules! pair_queries {
    ([$($extra:tt)*] $shape:ty, $other:ty) => {
        impl<T: Real, $($extra)*> Intersect<$other> for $shape {
            #[inline]
            fn intersects(&self, other: &$other) -> bool {
                intersects::intersects(self.as_shape_ref(), other.as_shape_ref())
            }
        }

        impl<T: Real, $($extra)*> Distance<$other> for $shape {
            #[inline]
            fn distance(&self, other: &$other) -> T {
                distance::distance(self.as_shape_ref(), other.as_shape_ref())
            }

            #[inline]
            fn is_within(&self, other: &$other, distance: T) -> bool {
                distance::is_within(self.as_shape_ref(), other.as_shape_ref(), distance)
            }

            fn closest_points(&self, other: &$other) -> ClosestPoints<T> {
                distance::closest_points(self.as_shape_ref(), other.as_shape_ref())
            }
        }

        impl<T: Real, $($extra)*> Collide<$other> for $shape {
            #[inline]
            fn contact(&self, other: &$other, margin: T) -> Option<Contact<T>> {
                contact::contact(self.as_shape_ref(), other.as_shape_ref(), margin)
            }

            #[inline]
            fn contact_cached(&self, other: &$other, margin: T, cache: &mut PairCache<T>) -> Option<Contact<T>> {
                cached::contact([self.as_shape_ref(), other.as_shape_ref()], margin, cache)
            }
        }

        impl<T: Real, $($extra)*> Manifolds<$other> for $shape {
            #[inline]
            fn manifolds(&self, other: &$other, margin: T, manifolds: &mut Vec<Manifold<T>>) {
                manifolds::manifolds(self.as_shape_ref(), other.as_shape_ref(), margin, manifolds);
            }

            #[inline]
            fn manifolds_cached(
                &self,
                other: &$other,
                margin: T,
                cache: &mut PairCache<T>,
                manifolds: &mut Vec<Manifold<T>>,
            ) {
                cached::manifolds([self.as_shape_ref(), other.as_shape_ref()], margin, cache, manifolds);
            }
        }

        impl<T: Real, $($extra)*> Sweep<$other> for $shape {
            fn sweep_with(
                &self,
                displacement: &Vector3<T>,
                other: &$other,
                options: SweepOptions<T>,
            ) -> Option<Impact<T>> {
                sweep::sweep(self.as_shape_ref(), displacement, other.as_shape_ref(), options, &Footing::default())
            }

            fn footing_among(obstacles: &[&Self], moving: &$other, options: SweepOptions<T>) -> Footing {
                let obstacles = obstacles.iter().map(|obstacle| obstacle.as_shape_ref());
                footing::among(obstacles, moving.as_shape_ref(), options).unwrap_or_default()
            }

            fn swept_by(
                &self,
                moving: &$other,
                displacement: &Vector3<T>,
                options: SweepOptions<T>,
                footing: &Footing,
            ) -> Option<Impact<T>> {
                sweep::sweep(moving.as_shape_ref(), displacement, self.as_shape_ref(), options, footing)
            }

            fn swept_at_seam(
                obstacles: &[&Self],
                moving: &$other,
                displacement: &Vector3<T>,
                options: SweepOptions<T>,
                footing: &Footing,
                impact: Impact<T>,
            ) -> Option<(usize, Impact<T>)> {
                let obstacles: Vec<_> = obstacles.iter().map(|obstacle| obstacle.as_shape_ref()).collect();
                seam::sweep(&obstacles, moving.as_shape_ref(), displacement, options, footing, impact)
            }
        }
    };
}

macro_rules! ray_cast {
    ([$($extra:tt)*] $shape:ty) => {
        impl<T: Real, $($extra)*> RayCast for $shape {
            #[inline]
            fn ray_cast(&self, ray: &Ray<T>, max_t: T) -> Option<RayHit<T>> {
                ray::ray_cast(self.as_shape_ref(), ray, max_t)
            }
        }
    };
}

/// Every query of a shape, and those of a point against it.
macro_rules! all_queries {
    ([$($extra:tt)*] $shape:ty) => {
        pair_queries!([B: AsShapeRef<T> + EngineShape + ?Sized, $($extra)*] $shape, B);
        pair_queries!([$($extra)*] Point3<T>, $shape);
        ray_cast!([$($extra)*] $shape);

        impl<T: Real, $($extra)*> Shape for $shape {
            type Scalar = T;

            #[inline]
            fn bounds(&self) -> Bounds<T> {
                self.as_shape_ref().world_bounds()
            }

            #[inline]
            fn closest_point(&self, point: &Point3<T>) -> Point3<T> {
                points::closest_point(self.as_shape_ref(), point)
            }

            #[inline]
            fn contains_point(&self, point: &Point3<T>) -> bool {
                point.intersects(self)
            }

            fn distance_to_point(&self, point: &Point3<T>) -> T {
                point.distance(self)
            }

            fn contains_point_approx(&self, point: &Point3<T>) -> bool {
                points::contains_point_approx(self.as_shape_ref(), point)
            }

            fn vacant_at(&self) -> Option<Point3<T>> {
                points::vacant_at(self.as_shape_ref())
            }

            #[inline]
            fn shape_stance(&self) -> Option<ShapeStance> {
                self.as_shape_ref().stance().map(|stance| stance.plain())
            }
        }

        impl<T: Real, $($extra)*> Surface for $shape {
            fn signed_distance(&self, point: &Point3<T>) -> T {
                points::signed_distance(self.as_shape_ref(), point)
            }

            fn closest_surface_point(&self, point: &Point3<T>) -> Point3<T> {
                points::closest_surface_point(self.as_shape_ref(), point)
            }
        }
    };
}

macro_rules! built_in_queries {
    ($($file:ident::$shape:ident: $form:ident, $storage:ident;)*) => {
        $(all_queries!([] built_in::$shape<T>);)*
    };
}

with_kinds!(built_in_queries);
all_queries!([S: SupportMap<T>] Convex<T, S>);
all_queries!([] AnyShape<T>);
all_queries!([] ShapeRef<'_, T>);
pair_queries!([S: AsShapeRef<T>, D] Point3<T>, Tagged<S, D>);
// A point's other queries are in `geom-core`, because of the orphan rule.
ray_cast!([] Point3<T>);
