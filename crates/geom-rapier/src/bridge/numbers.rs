//! Between Rapier's vectors and nalgebra's. No number changes.

use super::rapier::math::{Pose, Real, Vector};
use geom_engine::nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};

pub fn vector(v: Vector) -> Vector3<Real> {
    v.to_array().into()
}

pub fn point(v: Vector) -> Point3<Real> {
    v.to_array().into()
}

pub fn isometry(pose: &Pose) -> Isometry3<Real> {
    let rotation = UnitQuaternion::new_unchecked(Quaternion::from(pose.rotation.to_array()));
    Isometry3::from_parts(vector(pose.translation).into(), rotation)
}

pub fn to_rapier(v: impl Into<[Real; 3]>) -> Vector {
    Vector::from_array(v.into())
}
