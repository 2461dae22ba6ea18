use crate::query::{Circle, MassProperties};
use geom_core::serde_by_fields;
use nalgebra::{Matrix3, Point3, Vector3};

serde_by_fields!(Circle as "Circle" { center: Point3<T>, normal: Vector3<T>, radius: T });
serde_by_fields!(MassProperties as "MassProperties" { volume: T, mass: T, center_of_mass: Point3<T>, inertia: Matrix3<T> });
