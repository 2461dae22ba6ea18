use super::movers::Movers;
use super::path::sweep_path;
use super::rigid_motion::{OTHER, RigidMotion, between_poses};
use super::turning::sweep_turning;
use crate::shapes::AsShapeRef;
use geom_convex::Pose;
use geom_core::internal::{V, check, sum_norm, widen};
use geom_core::{Error, Impact, Real, SweepOptions};
use nalgebra::Isometry3;

/// Sweeping a bounded shape along a motion that turns it. Every shape of the engine has this.
///
/// The time of an impact is never later than the true one. The shapes are then within the margin and a millionth of this
/// one's size, besides the rounding of the motion's length. If the steps run out first, the result
/// [is only a lower bound](Impact::is_lower_bound).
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
    /// way round.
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
        let shapes = [self.as_shape_ref(), other.as_shape_ref()];
        let bounds = check::bounded("shape", &shapes[0])?;
        [from, to].into_iter().try_for_each(check::pose)?;
        let reach = sum_norm(&widen(&bounds.min.coords.abs().sup(&bounds.max.coords.abs())));
        let pose = Pose::identity(V::zeros()).replaced(from, reach);
        let motions = [between_poses([from, to]), RigidMotion::<T>::still().checked(OTHER)?];
        let options = SweepOptions::default().with_margin(margin);
        Ok(Movers { pose: Some(&pose), motions }.first_impact(shapes, options, f64::INFINITY))
    }

    /// The first impact as both shapes move and turn, each from where it is. The point and the normal are in the world, at
    /// that time.
    ///
    /// With `ignore_leaving`, a touch counts only if the shapes go on to come nearer than they started, or than the margin if
    /// they started beyond it. So a body may slide, roll or spin on what it rests on. It may dip by 2e-6 of its size and
    /// the rounding of its position and motion, and stop that much late.
    ///
    /// ```
    /// use geom_engine::prelude::*;
    ///
    /// // A paddle turns about the origin while a ball drops towards it.
    /// let paddle = Aabb::new(Point3::new(0.0, -0.1, -0.5), Point3::new(2.0, 0.0, 0.5))?;
    /// let ball = Sphere::new(Point3::new(1.0, 2.0, 0.0), 0.1)?;
    /// let swing = RigidMotion::new(Point3::origin(), Vector3::zeros(), Vector3::z());
    /// let fall = RigidMotion::new(ball.center(), Vector3::new(0.0, -1.0, 0.0), Vector3::zeros());
    /// let impact = paddle.sweep_turning(&swing, &ball, &fall, SweepOptions::default())?.unwrap();
    ///
    /// let gap = paddle.transformed(&swing.at(impact.time)).distance(&ball.transformed(&fall.at(impact.time)));
    /// assert!(gap > 0.0 && gap < 1e-6);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If this shape is unbounded or not finite, if a motion is not finite, or if one turns by over a million radians.
    fn sweep_turning(
        &self,
        motion: &RigidMotion<T>,
        other: &impl AsShapeRef<T>,
        other_motion: &RigidMotion<T>,
        options: SweepOptions<T>,
    ) -> Result<Option<Impact<T>>, Error> {
        sweep_turning(
            [self.as_shape_ref(), other.as_shape_ref()],
            [motion, other_motion],
            options,
            f64::INFINITY,
        )
    }

    /// The first impact as this shape, taken to be in its own frame, follows any path. `None` proves that the whole path
    /// is farther than `margin` from `other`.
    ///
    /// `pose_at` gives the pose at a time from 0 to 1. No point of the shape may move farther than `max_speed` times the time
    /// that passes. The proof rests on that. The work grows as `max_speed` over the clearance beyond the margin, and after
    /// 131,072 poses the result is only a lower bound. If `other` moves too, leave it in its own frame,
    /// and give the poses and the speed relative to that.
    ///
    /// ```
    /// use geom_engine::prelude::*;
    ///
    /// // A ball is thrown in an arc, at up to 9 m for each unit of time.
    /// let ball = Sphere::new(Point3::origin(), 0.1)?;
    /// let arc = |time: f64| Isometry3::translation(4.0 * time, 8.0 * time * (1.0 - time), 0.0);
    /// let wall = |height: f64| Aabb::new(Point3::new(1.9, 0.0, -1.0), Point3::new(2.1, height, 1.0));
    /// assert_eq!(ball.sweep_path(arc, 9.0, &wall(1.8)?, 0.05)?, None);
    /// assert!(ball.sweep_path(arc, 9.0, &wall(1.9)?, 0.05)?.unwrap().time < 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If this shape is unbounded or not finite, if `max_speed` is negative or not finite, or if a pose is not finite.
    fn sweep_path(
        &self,
        mut pose_at: impl FnMut(T) -> Isometry3<T>,
        max_speed: T,
        other: &impl AsShapeRef<T>,
        margin: T,
    ) -> Result<Option<Impact<T>>, Error> {
        sweep_path([self.as_shape_ref(), other.as_shape_ref()], &mut pose_at, max_speed, margin)
    }
}

impl<T: Real, S: AsShapeRef<T> + ?Sized> RigidSweep<T> for S {}
