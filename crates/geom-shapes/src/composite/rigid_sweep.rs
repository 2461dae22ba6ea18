//! The sweep between two poses, by conservative advancement (Mirtich).

use super::{Member, gap};
use crate::AsShapeRef;
use crate::base::*;
use crate::pose::{Frame, Pose};
use crate::route::to_impact;

/// A turning shape counts as touching at this distance, relative to its radius about its own origin.
const TOUCH: f64 = 1e-6;
/// Only a shape that turns a long way while almost touching needs more than a few dozen.
const MAX_STEPS: usize = 4096;

/// Sweeping a bounded shape along a motion that turns it. Every shape of the engine has this.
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
        let (shape, other, margin) =
            (self.as_shape_ref(), Member::whole(other.as_shape_ref()), greater(T::widen(margin), 0.0));
        let bounds = check::bounded("shape", &shape)?;
        [from, to].into_iter().try_for_each(check::pose)?;
        let radius = length(&widen(&bounds.min.coords.abs().sup(&bounds.max.coords.abs())));
        let [start, end] = [from, to].map(|pose| Motion::new(pose).isometry::<f64>(&Isometry3::identity()));
        let (spin, travel) = (
            (end.rotation * start.rotation.inverse()).scaled_axis(),
            end.translation.vector - start.translation.vector,
        );
        let is_convex = !shape.is_composite() && !other.shape.is_composite();
        let (mut time, mut steps) = (0.0, 0);
        loop {
            let at = Isometry3::from_parts(
                (start.translation.vector + travel * time).into(),
                UnitQuaternion::new(spin * time) * start.rotation,
            );
            let pose = if steps == 0 {
                Pose::identity(V::zeros()).replaced(from, radius)
            } else {
                Pose::identity(V::zeros()).replaced(&at, radius)
            };
            let frame = Frame { pose: &pose, parent: None };
            let mut moving = Member::whole(shape);
            moving.frame = Some(&frame);
            let Some(found) = gap([moving, other], f64::INFINITY) else { return Ok(None) };
            let (remaining, normal) = (found.gap.width - margin, found.gap.normal);
            if remaining
                <= TOUCH * radius + tolerance::PLACEMENT * f64::EPSILON * (sum_norm(&travel) + margin)
                || steps == MAX_STEPS
            {
                return Ok(Some(to_impact(time, &found)));
            }
            // One plane separates a convex pair, so only motion across it counts.
            let speed = if is_convex {
                travel.dot(&normal) + radius * length(&spin.cross(&normal))
            } else {
                length(&travel) + radius * length(&spin)
            };
            if !(remaining <= speed * (1.0 - time)) {
                return Ok(None);
            }
            (time, steps) = (lesser(time + remaining / speed, 1.0), steps + 1);
        }
    }
}

impl<T: Real, S: AsShapeRef<T> + ?Sized> RigidSweep<T> for S {}
