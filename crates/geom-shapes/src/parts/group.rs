//! Some separate shapes, taken as the parts of one for a moment.

use super::region::{Flow, Region};
use super::view::{Parts, View, Visit};
use core::ops::ControlFlow::Continue;
use geom_convex::Pose;
use geom_convex::mass::Moments;
use geom_core::{Bounds, Error, Real};

/// The few shapes of a scene that are around a body. They are bounded.
pub struct Group<'a, T: Real> {
    members: &'a [View<'a, T>],
    bounds: Bounds<T>,
    pose: Pose,
    reach: f64,
}

impl<'a, T: Real> Group<'a, T> {
    pub fn new(members: &'a [View<'a, T>]) -> Self {
        let bounds = members.iter().fold(Bounds::empty(), |bounds, member| bounds.union(&member.bounds()));
        let (pose, reach) = Pose::around(&bounds);
        Self { members, bounds, pose, reach }
    }
}

impl<T: Real> Parts<T> for Group<'_, T> {
    fn pose(&self) -> &Pose {
        &self.pose
    }

    fn reach(&self) -> f64 {
        self.reach
    }

    fn local_bounds(&self) -> Bounds<T> {
        self.bounds
    }

    fn part_count(&self) -> Option<u32> {
        Some(self.members.len() as u32)
    }

    fn search(&self, _: &Region, _: f64, visit: Visit) -> Flow {
        for index in 0..self.members.len() {
            visit(index as u64)?;
        }
        Continue(())
    }

    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow {
        visit(self.members[key as usize])
    }

    fn moments(&self, _: f64) -> Result<Moments, Error> {
        Ok(Moments::none(self.pose.pivot))
    }
}
