//! Each trait that a user may implement, with only its required items. A new required item, or a blanket
//! impl that overlaps one of these, would break this file.

use geom_engine::prelude::*;
use geom_engine::sat::{AxisSet, Interval, Polytope, Search};

/// A type that is generic over the precision.
struct Mine<T>(T);

impl<T: Real> Shape for Mine<T> {
    type Scalar = T;

    fn bounds(&self) -> Bounds<T> {
        unreachable!()
    }

    fn closest_point(&self, _: &Point3<T>) -> Point3<T> {
        unreachable!()
    }

    fn contains_point(&self, _: &Point3<T>) -> bool {
        unreachable!()
    }
}

impl<T: Real> SupportMap<T> for Mine<T> {
    fn support_point(&self, _: &Vector3<T>) -> Point3<T> {
        unreachable!()
    }
}

impl<T: Real> Surface for Mine<T> {
    fn signed_distance(&self, _: &Point3<T>) -> T {
        unreachable!()
    }

    fn closest_surface_point(&self, _: &Point3<T>) -> Point3<T> {
        unreachable!()
    }
}

impl<T: Real> RayCast for Mine<T> {
    fn ray_cast(&self, _: &Ray<T>, _: T) -> Option<RayHit<T>> {
        unreachable!()
    }
}

impl<T: Real> Transform for Mine<T> {
    type Output = Self;

    fn translated(&self, _: &Vector3<T>) -> Self {
        unreachable!()
    }

    fn transformed(&self, _: &Isometry3<T>) -> Self {
        unreachable!()
    }
}

impl<T: Real> ToPrecision for Mine<T> {
    type Output<U: Real> = Mine<U>;

    fn to_precision<U: Real>(&self) -> Result<Mine<U>, Error> {
        unreachable!()
    }
}

impl<T: Real> Intersect for Mine<T> {
    fn intersects(&self, _: &Self) -> bool {
        unreachable!()
    }
}

impl<T: Real> Intersect<Sphere<T>> for Mine<T> {
    fn intersects(&self, _: &Sphere<T>) -> bool {
        unreachable!()
    }
}

mirror_intersect!(<T> Mine<T>, Sphere<T>);

impl<T: Real> Intersect<Point3<T>> for Mine<T> {
    fn intersects(&self, _: &Point3<T>) -> bool {
        unreachable!()
    }
}

mirror_intersect!(<T> Mine<T>, Point3<T>);

impl<T: Real> Distance<Sphere<T>> for Mine<T> {
    fn distance(&self, _: &Sphere<T>) -> T {
        unreachable!()
    }

    fn closest_points(&self, _: &Sphere<T>) -> ClosestPoints<T> {
        unreachable!()
    }
}

impl<T: Real> Collide<Sphere<T>> for Mine<T> {
    fn contact(&self, _: &Sphere<T>, _: T) -> Option<Contact<T>> {
        unreachable!()
    }
}

impl<T: Real> Manifolds<Sphere<T>> for Mine<T> {
    fn manifolds(&self, _: &Sphere<T>, _: T, _: &mut Vec<Manifold<T>>) {
        unreachable!()
    }
}

impl<T: Real> Sweep<Sphere<T>> for Mine<T> {
    fn sweep_with(&self, _: &Vector3<T>, _: &Sphere<T>, _: SweepOptions<T>) -> Option<Impact<T>> {
        unreachable!()
    }
}

impl<T: Real> Intersection<Sphere<T>> for Mine<T> {
    type Output = u8;

    fn intersection(&self, _: &Sphere<T>) -> u8 {
        unreachable!()
    }
}

impl<T: Real> Distance<Mine<T>> for Sphere<T> {
    fn distance(&self, _: &Mine<T>) -> T {
        unreachable!()
    }

    fn closest_points(&self, _: &Mine<T>) -> ClosestPoints<T> {
        unreachable!()
    }
}

impl<T: Real> Collide<Mine<T>> for Sphere<T> {
    fn contact(&self, _: &Mine<T>, _: T) -> Option<Contact<T>> {
        unreachable!()
    }
}

impl<T: Real> Manifolds<Mine<T>> for Sphere<T> {
    fn manifolds(&self, _: &Mine<T>, _: T, _: &mut Vec<Manifold<T>>) {
        unreachable!()
    }
}

impl<T: Real> Sweep<Mine<T>> for Sphere<T> {
    fn sweep_with(&self, _: &Vector3<T>, _: &Mine<T>, _: SweepOptions<T>) -> Option<Impact<T>> {
        unreachable!()
    }
}

impl<T: Real> Intersection<Mine<T>> for Sphere<T> {
    type Output = u8;

    fn intersection(&self, _: &Mine<T>) -> u8 {
        unreachable!()
    }
}

impl<T> AxisSet<T> for Mine<T> {
    type Axis = u8;

    fn offer(&self, _: &mut impl Search<T, u8>) {
        unreachable!()
    }
}

impl<T, Axis> Search<T, Axis> for Mine<T> {
    fn axis(&mut self, _: Axis, _: T) {
        unreachable!()
    }
}

impl<T: Real> Polytope<T> for Mine<T> {
    fn face_normals(&self) -> impl Iterator<Item = Vector3<T>> {
        core::iter::empty()
    }

    fn edge_directions(&self) -> impl Iterator<Item = Vector3<T>> {
        core::iter::empty()
    }

    fn project(&self, _: &Vector3<T>) -> Interval<T> {
        unreachable!()
    }
}

/// A type of one precision.
struct Single;

impl Shape for Single {
    type Scalar = f32;

    fn bounds(&self) -> Bounds<f32> {
        unreachable!()
    }

    fn closest_point(&self, _: &Point3<f32>) -> Point3<f32> {
        unreachable!()
    }

    fn contains_point(&self, _: &Point3<f32>) -> bool {
        unreachable!()
    }
}

impl Intersect<Obb<f32>> for Single {
    fn intersects(&self, _: &Obb<f32>) -> bool {
        unreachable!()
    }
}

geom_engine::mirror_intersect!(Single, Obb<f32>);
