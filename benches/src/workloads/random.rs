//! Random numbers, vectors and poses.

use super::T;
use super::math::{PI, Point, Pose, Rotation, Vector, pose};
use crate::seed;
use geom_engine::nalgebra::Quaternion;

pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(purpose: &str) -> Self {
        Self(seed::stream(purpose))
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.0.usize(..len)
    }

    pub fn between(&mut self, low: T, high: T) -> T {
        low + (high - low) * self.0.f64() as T
    }

    pub fn angle(&mut self) -> T {
        self.between(-PI, PI)
    }

    /// A vector with every coordinate within `reach` of zero.
    pub fn vector(&mut self, reach: T) -> Vector {
        Vector::from_fn(|_, _| self.between(-reach, reach))
    }

    pub fn half_extents(&mut self) -> Vector {
        Vector::from_fn(|_, _| self.between(0.25, 1.0))
    }

    pub fn rotation(&mut self) -> Rotation {
        loop {
            let quaternion = Quaternion::from([(); 4].map(|()| self.between(-1.0, 1.0)));
            if (0.01..1.0).contains(&quaternion.norm()) {
                return Rotation::new_normalize(quaternion);
            }
        }
    }

    pub fn direction(&mut self) -> Vector {
        self.rotation() * Vector::x()
    }

    /// Points on an ellipsoid, so that all are vertices of their hull.
    pub fn hull_points(&mut self) -> [Point; 32] {
        let radii = self.half_extents().add_scalar(0.25);
        std::array::from_fn(|_| Point::from(self.direction().component_mul(&radii)))
    }

    /// A turn about the y axis, which points up.
    pub fn yaw(&mut self) -> Rotation {
        Rotation::from_axis_angle(&Vector::y_axis(), self.angle())
    }

    pub fn pose(&mut self, reach: T) -> Pose {
        pose(self.vector(reach), self.rotation())
    }
}
