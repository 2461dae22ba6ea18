use crate::query::Circle;
use geom_core::serde_by_fields;
use nalgebra::{Point3, Vector3};

serde_by_fields!(Circle as "Circle" { center: Point3<T>, normal: Vector3<T>, radius: T });
