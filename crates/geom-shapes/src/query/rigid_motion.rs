use geom_convex::turning::{Spin, SteadyMotion};
use geom_core::internal::{Motion, check, narrow, widen};
use geom_core::{Error, Real};
use nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};

/// The most radians in one motion. The rounding of a larger angle would show in where the shape is.
const GREATEST_TURN: u64 = 1_000_000;

/// What an error calls the centre, the displacement, the turn and its angle.
type Names = [&'static str; 4];
pub(super) const OWN: Names =
    ["motion.center", "motion.displacement", "motion.turn", "the angle of motion.turn"];
pub(super) const OTHER: Names = [
    "other_motion.center",
    "other_motion.displacement",
    "other_motion.turn",
    "the angle of other_motion.turn",
];

/// How a shape moves from where it is, as time goes from 0 to 1. A centre goes in a straight line, and the shape turns
/// about it at a steady rate. Everything is in world space.
///
/// ```
/// use geom_engine::prelude::*;
///
/// // A wheel of radius 0.5 rolls 2 m along x.
/// let hub = Point3::new(0.0, 0.5, 0.0);
/// let roll = RigidMotion::new(hub, Vector3::new(2.0, 0.0, 0.0), Vector3::new(0.0, 0.0, -4.0));
/// assert!((roll.at(0.5) * hub - Point3::new(1.0, 0.5, 0.0)).norm() < 1e-15);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct RigidMotion<T: Real> {
    /// The point that the shape turns about, at the start. For a free body it is the centre of mass.
    pub center: Point3<T>,
    /// How far the centre moves: its velocity times the time step.
    pub displacement: Vector3<T>,
    /// The axis times the angle in radians: the angular velocity times the time step. It may be many turns.
    pub turn: Vector3<T>,
}

impl<T: Real> RigidMotion<T> {
    /// A motion from its fields.
    pub fn new(center: Point3<T>, displacement: Vector3<T>, turn: Vector3<T>) -> Self {
        Self { center, displacement, turn }
    }

    /// No motion. This is the default.
    pub fn still() -> Self {
        Self::default()
    }

    /// The motion of a shape that is at pose `from` and ends at `to`. It turns about the pose's origin, the short way round.
    pub fn between(from: &Isometry3<T>, to: &Isometry3<T>) -> Self {
        let SteadyMotion { center, velocity, spin } = between_poses([from, to]);
        Self::new(narrow(&center).into(), narrow(&velocity), narrow(&spin.vector()))
    }

    /// What takes the shape from its start to where it is at `time`, by `transformed`.
    pub fn at(&self, time: T) -> Isometry3<T> {
        let (motion, time) = (self.widened(), T::widen(time));
        let rotation = Quaternion::from(motion.spin.rotation(time).coords.map(T::of));
        let translation = narrow(&motion.shift_of(&Vector3::zeros(), time));
        Isometry3::from_parts(translation.into(), UnitQuaternion::new_unchecked(rotation))
    }

    fn widened(&self) -> SteadyMotion {
        SteadyMotion {
            center: widen(&self.center.coords),
            velocity: widen(&self.displacement),
            spin: Spin::new(&widen(&self.turn)),
        }
    }

    pub(super) fn checked(&self, [center, displacement, turn, angle]: Names) -> Result<SteadyMotion, Error> {
        check::point(center, &self.center)?;
        check::point(displacement, &self.displacement.into())?;
        check::point(turn, &self.turn.into())?;
        let motion = self.widened();
        if motion.spin.rate > GREATEST_TURN as f64 {
            return Err(check::too_many(angle, GREATEST_TURN));
        }
        Ok(motion)
    }
}

pub fn between_poses<T: Real>(poses: [&Isometry3<T>; 2]) -> SteadyMotion {
    let [from, to] = poses.map(|pose| Motion::new(pose).isometry::<f64>(&Isometry3::identity()));
    SteadyMotion {
        center: from.translation.vector,
        velocity: to.translation.vector - from.translation.vector,
        spin: Spin::of_rotation(&(to.rotation * from.rotation.inverse())),
    }
}
