use crate::{Real, approx_by_fields};
use nalgebra::{Matrix3, Point3};

/// How a solid of uniform density resists being moved and turned.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct MassProperties<T: Real> {
    /// The volume.
    pub volume: T,
    /// The volume times the density.
    pub mass: T,
    /// The centre of mass, in the world.
    pub center_of_mass: Point3<T>,
    /// The inertia tensor about the centre of mass, along the world's axes.
    pub inertia: Matrix3<T>,
}

impl<T: Real> MassProperties<T> {
    /// A result from its fields.
    pub fn new(volume: T, mass: T, center_of_mass: Point3<T>, inertia: Matrix3<T>) -> Self {
        Self { volume, mass, center_of_mass, inertia }
    }
}

approx_by_fields!(MassProperties: volume, mass, center_of_mass, inertia);
