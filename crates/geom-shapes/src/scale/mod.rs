//! Stretching any shape along three axes.

mod affine;
mod posed;
mod unposed;

use crate::shapes::AnyShape;
use affine::Affine;
use geom_core::internal::{check, widen};
use geom_core::{Error, Real};
use nalgebra::{Matrix3, Vector3};

/// Scaling by a factor of its own along each axis. Every shape of the engine has this.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ball = Sphere::new(Point3::new(0.0, 1.0, 0.0), 1.0)?;
/// let egg = ball.scaled(&Vector3::new(1.0, 2.0, 1.0))?;
/// let ShapeRef::Ellipsoid(egg) = egg.as_shape_ref() else { unreachable!() };
/// assert_eq!((egg.center().y, egg.radii().y), (2.0, 2.0));
/// # Ok::<(), Error>(())
/// ```
pub trait Scale<T: Real>: Clone + Into<AnyShape<T>> {
    /// The shape with each coordinate multiplied by its factor. A negative factor mirrors it.
    ///
    /// A shape that has a `with_pose` keeps its pose, and is scaled in its own frame. Any other is scaled in the world,
    /// about the origin. So scale a collider first, and then move it to its body's pose.
    ///
    /// The result is of the same kind if that can hold it. The manual has a table of what each kind becomes otherwise.
    ///
    /// # Errors
    /// If a factor is zero or not finite, if the result is too large for `T`, or if a rounded ray or line is not scaled
    /// alike in all directions.
    fn scaled(&self, factors: &Vector3<T>) -> Result<AnyShape<T>, Error> {
        check::factors("factors", factors)?;
        let shape: AnyShape<T> = self.clone().into();
        let linear = Matrix3::from_diagonal(&widen(factors));
        match posed::pose_of(&shape) {
            Some(pose) => posed::in_own_frame(&shape, &linear, &pose, image),
            None => image(&shape, &Affine::linear(linear)),
        }
    }
}

impl<T: Real, S: Clone + Into<AnyShape<T>> + crate::AsShapeRef<T>> Scale<T> for S {}

/// The image of any shape under a map of the world.
fn image<T: Real>(shape: &AnyShape<T>, map: &Affine) -> Result<AnyShape<T>, Error> {
    match posed::pose_of(shape) {
        Some(pose) => {
            let (linear, pose) = map.after(&pose)?;
            posed::in_own_frame(shape, &linear, &pose, image)
        }
        None => unposed::image(shape, map, image),
    }
}
