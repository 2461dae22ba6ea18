//! The sweep between two poses, by conservative advancement (Mirtich).

use super::general;
use super::sweep::to_impact;
use crate::parts::PartImpact;
use crate::shapes::{AsShapeRef, ShapeRef};
use geom_convex::Pose;
use geom_convex::tolerance::PLACEMENT;
use geom_core::internal::{Motion, V, atan2, check, greater, length, lesser, sin_cos, sum_norm, unit, widen};
use geom_core::{Error, Impact, Real};
use nalgebra::{Isometry3, Quaternion, UnitQuaternion};

/// A turning shape counts as touching at this distance, relative to its radius about its own origin.
const TOUCH: f64 = 1e-6;
/// Only a shape that turns a long way while almost touching needs more than a few dozen.
const MAX_STEPS: usize = 4096;

/// Sweeping a bounded shape along a motion that turns it. Every shape of the engine has this.
///
/// ```
/// use geom_engine::prelude::*;
///
/// // A bat swings a quarter turn about the origin, and meets a ball half way.
/// let bat = Segment::new(Point3::origin(), Point3::new(2.0, 0.0, 0.0))?;
/// let ball = Sphere::new(Point3::new(1.0, 1.0, 0.0), 0.01)?;
/// let swung = Isometry3::rotation(Vector3::z() * std::f64::consts::FRAC_PI_2);
/// let impact = bat.sweep_rigid(&Isometry3::identity(), &swung, &ball, 0.0)?.unwrap();
/// assert!((0.49..0.5).contains(&impact.time));
/// # Ok::<(), Error>(())
/// ```
pub trait RigidSweep<T: Real>: AsShapeRef<T> {
    /// The first impact as this shape, taken to be in its own frame, goes from pose `from` to pose `to`.
    ///
    /// The frame's origin moves in a straight line, and the shape turns about it at a steady rate, the short
    /// way round. The time is conservative: never later than the true one. The shapes are then within
    /// `margin` and a millionth of this one's radius, unless 4,096 steps ran out; `depth` says how near.
    ///
    /// # Errors
    /// If this shape is unbounded or not finite, or a pose is not finite.
    fn sweep_rigid(
        &self,
        from: &Isometry3<T>,
        to: &Isometry3<T>,
        other: &impl AsShapeRef<T>,
        margin: T,
    ) -> Result<Option<Impact<T>>, Error> {
        sweep_rigid(self.as_shape_ref(), [from, to], other.as_shape_ref(), greater(T::widen(margin), 0.0))
    }
}

impl<T: Real, S: AsShapeRef<T> + ?Sized> RigidSweep<T> for S {}

/// A steady motion from one pose to another.
struct RigidMotion {
    start: Isometry3<f64>,
    travel: V,
    /// The axis of the whole turn, times its angle.
    spin: V,
}

impl RigidMotion {
    fn between<T: Real>(poses: [&Isometry3<T>; 2]) -> Self {
        let [start, end] = poses.map(|pose| Motion::new(pose).isometry::<f64>(&Isometry3::identity()));
        Self {
            start,
            travel: end.translation.vector - start.translation.vector,
            spin: spin_of(&(end.rotation * start.rotation.inverse())),
        }
    }

    fn at(&self, time: f64) -> Isometry3<f64> {
        let translation = self.start.translation.vector + self.travel * time;
        Isometry3::from_parts(translation.into(), rotation_by(&(self.spin * time)) * self.start.rotation)
    }

    /// How fast a point within `radius` of the origin can move.
    fn speed(&self, radius: f64) -> f64 {
        length(&self.travel) + radius * length(&self.spin)
    }

    /// The same along one direction.
    fn speed_along(&self, normal: &V, radius: f64) -> f64 {
        self.travel.dot(normal) + radius * length(&self.spin.cross(normal))
    }
}

/// The axis times the angle, the short way round. nalgebra's `scaled_axis` uses the platform's trigonometry.
fn spin_of(rotation: &UnitQuaternion<f64>) -> V {
    let along_axis = if rotation.w < 0.0 { -rotation.imag() } else { rotation.imag() };
    let angle = 2.0 * atan2(length(&along_axis), rotation.w.abs());
    unit(&along_axis).map_or(V::zeros(), |axis| axis * angle)
}

/// The inverse of [`spin_of`].
fn rotation_by(spin: &V) -> UnitQuaternion<f64> {
    let Some(axis) = unit(spin) else { return UnitQuaternion::identity() };
    let (sin, cos) = sin_cos(0.5 * length(spin));
    UnitQuaternion::new_unchecked(Quaternion::from_parts(cos, axis * sin))
}

fn sweep_rigid<T: Real>(
    shape: ShapeRef<T>,
    poses: [&Isometry3<T>; 2],
    other: ShapeRef<T>,
    margin: f64,
) -> Result<Option<Impact<T>>, Error> {
    let bounds = check::bounded("shape", &shape)?;
    poses.into_iter().try_for_each(check::pose)?;
    let radius = length(&widen(&bounds.min.coords.abs().sup(&bounds.max.coords.abs())));
    let motion = RigidMotion::between(poses);
    let tolerance = TOUCH * radius + PLACEMENT * f64::EPSILON * (sum_norm(&motion.travel) + margin);
    // One plane separates a convex pair, so only motion across it counts.
    let has_one_plane = shape.is_convex() && other.is_convex();

    let unmoved = Pose::identity(V::zeros());
    let mut pose = unmoved.replaced(poses[0], radius);
    let mut time = 0.0;
    let mut steps = 0;
    loop {
        let Some(contact) = general::posed_proximity(shape, &pose, other) else { return Ok(None) };
        let remaining = contact.distance() - margin;
        if remaining <= tolerance || steps == MAX_STEPS {
            return Ok(Some(to_impact(&PartImpact { time, contact })));
        }
        let speed = if has_one_plane {
            motion.speed_along(&contact.proximity.normal, radius)
        } else {
            motion.speed(radius)
        };
        if !(remaining <= speed * (1.0 - time)) {
            return Ok(None);
        }
        time = lesser(time + remaining / speed, 1.0);
        pose = unmoved.replaced(&motion.at(time), radius);
        steps += 1;
    }
}
