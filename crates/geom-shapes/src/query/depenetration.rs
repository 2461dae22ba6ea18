//! A translation that frees one shape from another.

use super::{general, intersects};
use crate::shapes::AsShapeRef;
use geom_core::internal::{greater, is_finite, narrow};
use geom_core::{Real, Transform};
use nalgebra::Vector3;

/// From the rounding of the smallest position to beyond the largest float, in steps of four.
const MAX_TRIES: usize = 1100;

/// Freeing a shape that is stuck in another. Every shape of the engine that can be moved has this.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let floor = Aabb::new(Point3::new(-5.0, -1.0, -5.0), Point3::new(5.0, 0.0, 5.0))?;
/// let wall = Aabb::new(Point3::new(1.0, 0.0, -5.0), Point3::new(2.0, 3.0, 5.0))?;
/// let room = Compound::new([floor, wall])?;
/// let ball = Sphere::new(Point3::new(0.75, 0.375, 0.0), 0.5)?;
///
/// let push = ball.depenetration(&room).unwrap();
/// assert!(!ball.translated(&push).intersects(&room));
/// assert!((push - Vector3::new(-0.25, 0.125, 0.0)).norm() < 1e-3);
/// # Ok::<(), Error>(())
/// ```
pub trait Depenetrate<T: Real>: AsShapeRef<T> + Transform<Scalar = T> {
    /// A short translation after which this shape does not intersect `other`: zero if it does not now.
    ///
    /// It frees the shape from all triangles or parts at once, and is checked with `translated` and `intersects`.
    /// For two convex shapes it is the shortest. Otherwise it is within about 0.2% of the best of several local
    /// minima, and it leaves a [`OneSidedMesh`](crate::OneSidedMesh) at the front.
    ///
    /// `None` if no translation frees the shape, as for two planes that cross.
    fn depenetration(&self, other: &impl AsShapeRef<T>) -> Option<Vector3<T>> {
        let other = other.as_shape_ref();
        if !intersects::intersects(self.as_shape_ref(), other) {
            return Some(Vector3::zeros());
        }
        let (direction, distance) = general::way_out(self.as_shape_ref(), other)?;

        // Touching counts as meeting, and moving the shape rounds it.
        let position = self.as_shape_ref().view().with_envelope(|envelope| envelope.magnitude())?;
        let mut extra = greater(T::widen(T::EPSILON) * (distance + position), T::widen(T::SMALLEST_NORMAL));
        for _ in 0..MAX_TRIES {
            let translation: Vector3<T> = narrow(&(direction * (distance + extra)));
            let moved = self.translated(&translation);
            if !is_finite(&translation) || moved.bounds().is_empty() {
                break;
            }
            if !intersects::intersects(moved.as_shape_ref(), other) {
                return Some(translation);
            }
            extra *= 4.0;
        }
        None
    }
}

impl<T: Real, S: AsShapeRef<T> + Transform<Scalar = T>> Depenetrate<T> for S {}
