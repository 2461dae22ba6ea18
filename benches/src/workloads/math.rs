//! Short names for the types that most rows use.

use super::T;
use geom_engine::prelude::*;

pub type Point = Point3<T>;
pub type Vector = Vector3<T>;
pub type Rotation = UnitQuaternion<T>;
pub type Pose = Isometry3<T>;

pub const PI: T = std::f64::consts::PI as T;
pub const TAU: T = 2.0 * PI;
pub const FRAC_PI_2: T = PI / 2.0;

pub fn pose(translation: Vector, rotation: Rotation) -> Pose {
    Pose::from_parts(translation.into(), rotation)
}

pub fn shift(translation: Vector) -> Pose {
    pose(translation, Rotation::identity())
}

pub fn turn(rotation: Rotation) -> Pose {
    pose(Vector::zeros(), rotation)
}
