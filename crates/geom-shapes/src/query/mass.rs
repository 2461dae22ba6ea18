//! Volume, centre of mass and inertia.

use crate::shapes::{AsShapeRef, ShapeRef};
use geom_convex::mass::Moments;
use geom_core::internal::{check, max_norm, normalizer, saturate, saturate_point, widen};
use geom_core::{Error, MassProperties, Real};
use nalgebra::Matrix3;

/// Mass properties. Every shape of the engine has this.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let block = Aabb::new(Point3::origin(), Point3::new(1.0, 2.0, 3.0))?.mass_properties(2.0)?;
/// assert_eq!(block.mass, 12.0);
/// assert!(f64::abs(block.inertia.m33 - 5.0) < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub trait Mass<T: Real>: AsShapeRef<T> {
    /// The properties of the shape filled with matter of `density`.
    ///
    /// Thin shapes, height fields and meshes that are surfaces have none. A compound or a `Concave` is the sum of its
    /// parts, overlaps included. A solid mesh whose shells cross is sampled, to 0.1%. Rounded cylinders, cones and
    /// ellipsoids, and support maps that do not know their own mass, are measured on a hull of 8,192 support points,
    /// which takes milliseconds and is good to about 0.3%.
    ///
    /// # Errors
    /// If the shape is unbounded or empty, if it is a `Concave` of more than 2²⁰ parts, or if the density is negative or not
    /// finite.
    fn mass_properties(&self, density: T) -> Result<MassProperties<T>, Error> {
        mass_properties(self.as_shape_ref(), density)
    }
}

impl<T: Real, S: AsShapeRef<T> + ?Sized> Mass<T> for S {}

fn mass_properties<T: Real>(shape: ShapeRef<T>, density: T) -> Result<MassProperties<T>, Error> {
    check::size("density", density)?;
    let bounds = check::bounded("shape", &shape)?;
    let density = T::widen(density);

    // In units of the shape's size, so that only the results can overflow.
    let half_extents = widen(&bounds.max.coords) * 0.5 - widen(&bounds.min.coords) * 0.5;
    // Positions are scaled too, so the unit is never far below their rounding.
    let spacing = f64::EPSILON * max_norm(&widen(&bounds.min.coords));
    let size = 1.0 / normalizer(max_norm(&half_extents).max(spacing));
    let Moments { volume, center, spread } = shape.view().moments(1.0 / size)?;
    let rescaled =
        |value: f64, powers: usize| saturate::<T>((0..powers).fold(value, |value, _| value * size));
    let unit_inertia = Matrix3::from_diagonal_element(spread.trace()) - spread;
    Ok(MassProperties::new(
        rescaled(volume, 3),
        rescaled(volume * density, 3),
        saturate_point(&center),
        unit_inertia.map(|entry| rescaled(entry * volume * density, 5)),
    ))
}
