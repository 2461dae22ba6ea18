//! The serde form of the results. Field names and their order are the format, and never change.

use super::form::field;
use crate::{
    Bounds, ClosestPoints, Contact, Error, FeatureId, Impact, Manifold, ManifoldPoint, MassProperties, Part,
    RayHit, SweepOptions, check, serde_by_fields,
};
use alloc::vec::Vec;
use nalgebra::{Matrix3, Point3, Vector3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

serde_by_fields!(Bounds as "Bounds" |bounds| Ok::<(), Error>(()), { min: Point3<T> = bounds.min, max: Point3<T> = bounds.max } => Ok::<_, Error>(Self::new(min, max)));
serde_by_fields!(ClosestPoints as "ClosestPoints" { point_a: Point3<T>, point_b: Point3<T>, part_a: Part, part_b: Part });
serde_by_fields!(Contact as "Contact" {
    point_a: Point3<T>, point_b: Point3<T>, normal: Vector3<T>, depth: T, part_a: Part, part_b: Part
});
serde_by_fields!(RayHit as "RayHit" { t: T, point: Point3<T>, normal: Vector3<T>, part: Part });
serde_by_fields!(Impact as "Impact" {
    time: T, point: Point3<T>, normal: Vector3<T>, depth: T, part_a: Part, part_b: Part
});
serde_by_fields!(MassProperties as "MassProperties" { volume: T, mass: T, center_of_mass: Point3<T>, inertia: Matrix3<T> });
serde_by_fields!(SweepOptions as "SweepOptions" { margin: T, ignore_leaving: bool });
serde_by_fields!(ManifoldPoint as "ManifoldPoint" { point_a: Point3<T>, point_b: Point3<T>, depth: T, id: FeatureId });
serde_by_fields!(Manifold as "Manifold" |manifold| Ok::<(), Error>(()), {
    normal: Vector3<T> = manifold.normal,
    points: Vec<ManifoldPoint<T>> = manifold.points().to_vec(),
    part_a: Part = manifold.part_a,
    part_b: Part = manifold.part_b
} => check::index("the number of points", points.len(), 5).map(|()| {
    let mut manifold = Self::new(normal, points);
    (manifold.part_a, manifold.part_b) = (part_a, part_b);
    manifold
}));

/// Gives types on their own the form that they have in a result.
macro_rules! as_in_a_result {
    ($($name:ident),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                field::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                field::deserialize(deserializer)
            }
        }
    )*};
}

as_in_a_result!(Part, FeatureId);
