//! Some separate shapes, taken as the parts of one for a moment.

use super::answer::PartImpact;
use super::name::PartName;
use super::node::Branch;
use super::region::{Flow, Region};
use super::tree::PartTree;
use super::view::{Parts, View, Visit};
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_convex::Pose;
use geom_convex::mass::Moments;
use geom_core::{Bounds, Error, Part, Real};

/// More members than this get a tree.
const FEW: usize = 8;

/// The shapes of a scene that are around a body, or in its way. They are bounded.
pub struct Group<'a, T: Real> {
    members: &'a [View<'a, T>],
    tree: Option<PartTree>,
    bounds: Bounds<T>,
    pose: Pose,
    reach: f64,
}

impl<'a, T: Real> Group<'a, T> {
    pub fn new(members: &'a [View<'a, T>]) -> Self {
        let of_members: Vec<Bounds<T>> = members.iter().map(View::bounds).collect();
        let bounds = of_members.iter().fold(Bounds::empty(), |bounds, member| bounds.union(member));
        let (pose, reach) = Pose::around(&bounds);
        let tree = (members.len() > FEW).then(|| PartTree::new(&of_members));
        Self { members, tree, bounds, pose, reach }
    }

    /// The place of the member that an impact on the group is on, and the impact as that names it.
    pub fn in_member(&self, mut impact: PartImpact) -> (usize, PartImpact) {
        let name = impact.contact.parts[1];
        impact.contact.parts[1] = self.name_in_member(name);
        (name.part.index as usize, impact)
    }

    /// What a member, taken alone, calls a piece that has this name in the group.
    fn name_in_member(&self, name: PartName) -> PartName {
        let View::Parts(parts) = self.members[name.part.index as usize] else { return PartName::default() };
        if parts.part_count().is_none() {
            return PartName::outermost(name.key);
        }
        let index = Branch::new(parts, None, Some(Part::new(name.part.index, 0))).key_of(name);
        PartName { part: Part::new(index as u32, name.part.inner - parts.pieces_before(index)), ..name }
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

    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        if let Some(tree) = &self.tree {
            return tree.search(region, limit, visit);
        }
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
