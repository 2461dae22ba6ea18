//! Keeping the tree good under single edits, with a little work in each and never much in one.

use crate::Bvh;
use crate::node::NO_SLOT;
use crate::regroup::Aim;
use alloc::vec::Vec;
use geom_core::Real;

/// One edit in this many regroups a treelet above it.
const PERIOD: usize = 8;
/// Treelets are regrouped for height from this many levels under the limit on.
const HEADROOM: usize = 3;

/// How deep a tree of `count` leaves may be. One that gets deeper all the same is rebuilt.
pub(crate) const fn depth_limit(count: usize) -> usize {
    (count | 1).ilog2() as usize + 6
}

impl<T: Real> Bvh<T> {
    /// After a leaf was put in a node, or taken from it.
    pub(crate) fn keep_up(&mut self, index: usize) {
        self.edits = self.edits.wrapping_add(1);
        let usual_height = depth_limit(self.len()) - HEADROOM;
        if usize::from(self.nodes[0].height()) > usual_height {
            self.lower(0);
            if usize::from(self.nodes[0].height()) > depth_limit(self.len()) {
                self.rebuild(Vec::new());
            }
        } else if self.edits.is_multiple_of(PERIOD) {
            // Each level has half as many turns as the one below, and a third as many nodes.
            let levels_up = 1 + (self.edits / PERIOD).trailing_zeros() as usize;
            let top = self.ancestors(index).take(levels_up + 1).last().unwrap_or(0);
            let depth = self.ancestors(top).count() - 1;
            self.regroup(top, Aim::Tighter { most_height: usual_height.saturating_sub(depth + 1) as u8 });
        }
    }

    /// From a node up to the root.
    fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(index), |&index| {
            Some(self.nodes[index].parent).filter(|slot| *slot != NO_SLOT).map(|slot| slot as usize / 4)
        })
    }

    /// Regroups the first treelet on a longest way down that gets lower by it, and says whether there was one.
    fn lower(&mut self, index: usize) -> bool {
        let node = &self.nodes[index];
        let tallest = node.lanes().max_by_key(|&lane| node.heights[lane]).map(|lane| node.entry(lane));
        let Some(tallest) = tallest.filter(|entry| entry.height > 0) else { return false };
        self.regroup(index, Aim::Lower) || self.lower(tallest.child as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LeafId;
    use crate::node::{LEAF, extent_sum};
    use geom_core::Bounds;
    use nalgebra::{Point3, Vector3};

    fn cube(center: Point3<f64>, half: f64) -> Bounds<f64> {
        Bounds::new(center, center).expanded(half)
    }

    fn depth(tree: &Bvh<f64>, index: usize) -> usize {
        let inner = tree.nodes[index]
            .lanes()
            .map(|lane| tree.nodes[index].children[lane])
            .filter(|child| child & LEAF == 0);
        1 + inner.map(|child| depth(tree, child as usize)).max().unwrap_or(0)
    }

    /// The total surface of the nodes, to which the cost of a traversal is proportional.
    fn cost(tree: &Bvh<f64>) -> f64 {
        tree.nodes.iter().filter(|node| node.used != 0).map(|node| extent_sum(&node.union()).powi(2)).sum()
    }

    #[test]
    fn no_input_makes_the_tree_deep() {
        let families: [fn(f64) -> Bounds<f64>; 5] = [
            |_| cube(Point3::origin(), 1.0),
            |i| cube(Point3::new(i, 0.0, 0.0), 0.0),
            |i| cube(Point3::new(2.0_f64.powi(i as i32 / 10 - 1000), 0.0, 0.0), 0.0),
            |i| cube(Point3::new(i % 100.0, i / 100.0, 0.0), if i == 7.0 { 1e30 } else { 1e-3 }),
            |i| cube(Point3::origin(), 1.0 + i),
        ];
        for family in families {
            let leaves = (0..20_000).map(f64::from).map(family);
            let mut grown = Bvh::new();
            leaves.clone().for_each(|bounds| _ = grown.insert(bounds));
            assert_eq!(grown.edits, 20_000, "an edit rebuilt the tree");
            assert_eq!(depth(&grown, 0), grown.nodes[0].height().into());
            assert!(depth(&leaves.collect(), 0) <= crate::build::depth_budget(20_000) as usize);
            assert!(depth(&grown, 0) <= depth_limit(20_000) && grown.nodes.len() <= 20_000);
            for left in (0..20_000).rev() {
                grown.remove(LeafId(left * 7_919 % 20_000)).unwrap();
                assert!(left % 500 != 0 || depth(&grown, 0) <= depth_limit(left as usize));
            }
        }
    }

    #[test]
    fn a_tree_that_is_grown_leaf_by_leaf_is_about_as_good_as_a_built_one() {
        let mut rng = fastrand::Rng::with_seed(3);
        let scattered = (0..27_000).map(|_| cube(Vector3::from_fn(|_, _| 30.0 * rng.f64()).into(), 0.4));
        let in_rows = (0..27_000).map(|i| cube([i % 30, i / 30 % 30, i / 900].map(f64::from).into(), 0.4));
        let on_a_floor = (0..27_000).map(|i| cube([i % 150, 0, i / 150].map(f64::from).into(), 0.5));
        for leaves in [scattered.collect::<Vec<_>>(), in_rows.collect(), on_a_floor.collect()] {
            let mut grown = Bvh::new();
            leaves.iter().for_each(|bounds| _ = grown.insert(*bounds));
            let ratio = cost(&grown) / cost(&leaves.into_iter().collect());
            assert!(ratio < 1.3 && grown.edits == 27_000, "{ratio}");
        }
    }

    #[test]
    fn the_tree_stays_good_while_everything_drifts() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut random = || Vector3::from_fn(|_, _| rng.f64() - 0.5);
        let paths: Vec<_> = (0..500).map(|_| (random() * 100.0, random() * 0.02)).collect();
        let at = |step: i32| {
            paths.iter().map(move |(phase, speed)| {
                cube((phase + speed * f64::from(step)).map(|x| 10.0 * x.sin()).into(), 0.4)
            })
        };
        let (mut together, mut singly): (Bvh<f64>, Bvh<f64>) = (at(0).collect(), at(0).collect());
        for step in 1..=3_000 {
            let changes = (0..).map(LeafId).zip(at(step));
            together.update_many(changes.clone()).unwrap();
            changes.for_each(|(id, bounds)| singly.update(id, bounds).unwrap());
            if step % 100 == 0 {
                let fresh = cost(&at(step).collect());
                assert!(cost(&together) < 1.5 * fresh && cost(&singly) < 1.5 * fresh, "step {step}");
            }
        }
    }
}
