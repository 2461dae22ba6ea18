//! Keeping the tree good under single edits, with a little work in each and never much in one.

use crate::build::SHORT_RUN;
use crate::node::LEAF;
use crate::{Bvh, LeafId};
use alloc::vec::Vec;
use geom_core::Real;

/// A tree is built afresh after half as many edits as it has leaves, and this many.
const GRACE: usize = 16;
/// Treelets are regrouped from this many levels under the limit on.
const HEADROOM: usize = 2;
/// That loosens the tree, and so counts as this many edits.
const WEAR_OF_REGROUPING: usize = 8;

/// How deep a tree of `count` leaves may be. One that gets deeper all the same is rebuilt at once.
pub(crate) const fn depth_limit(count: usize) -> usize {
    (count | 1).ilog2() as usize + 6
}

impl<T: Real> Bvh<T> {
    /// After a leaf was put in or taken out.
    pub(crate) fn keep_up(&mut self, id: LeafId) {
        self.edits += 1;
        if self.has_had_many_edits() && self.len() <= SHORT_RUN {
            self.rebuild(Vec::new());
        } else if self.has_had_many_edits()
            && !self.renewal.as_ref().is_some_and(|renewal| renewal.is_running())
        {
            let mut renewal = self.renewal.take().unwrap_or_default();
            renewal.start(self);
            self.renewal = Some(renewal);
        }
        self.step_renewal(id);
        self.keep_low();
    }

    pub(crate) fn has_had_many_edits(&self) -> bool {
        2 * self.edits > self.len() + GRACE
    }

    /// After any change to a leaf.
    #[inline]
    pub(crate) fn step_renewal(&mut self, id: LeafId) {
        if let Some(mut renewal) = self.renewal.take_if(|renewal| renewal.is_running()) {
            renewal.step(self, id);
            self.renewal = Some(renewal);
        }
    }

    pub(crate) fn cancel_renewal(&mut self) {
        self.renewal.iter_mut().for_each(|renewal| renewal.cancel());
    }

    pub(crate) fn keep_low(&mut self) {
        self.lower_if_tall();
        if usize::from(self.nodes[0].height()) > depth_limit(self.len()) {
            self.rebuild(Vec::new());
        }
    }

    pub(crate) fn lower_if_tall(&mut self) {
        if usize::from(self.nodes[0].height()) > depth_limit(self.len()) - HEADROOM {
            self.edits += WEAR_OF_REGROUPING;
            self.lower(0);
        }
    }

    /// Regroups the lowest treelet on a longest way down that gets lower by it, and says whether there was one.
    fn lower(&mut self, index: usize) -> bool {
        let node = &self.nodes[index];
        let tallest = node.lanes().max_by_key(|&lane| node.heights[lane]).map(|lane| node.children[lane]);
        tallest.is_some_and(|child| child & LEAF == 0 && (self.lower(child as usize) || self.regroup(index)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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

    /// The count of edits may start again only as a renewal ends, unless the tree is small.
    fn without_a_stall(tree: &mut Bvh<f64>, edit: impl FnOnce(&mut Bvh<f64>)) {
        let was_renewing = tree.renewal.as_ref().is_some_and(|renewal| renewal.is_running());
        let (edits, nodes) = (tree.edits, tree.nodes.as_ptr());
        let spare = tree.renewal.as_ref().map(|renewal| renewal.nodes().as_ptr());
        edit(tree);
        let has_swapped = was_renewing && Some(tree.nodes.as_ptr()) == spare && spare != Some(nodes);
        assert!(tree.edits > edits || has_swapped || tree.len() <= 2 * SHORT_RUN, "at {} leaves", tree.len());
    }

    #[test]
    fn edits_during_a_renewal_are_kept() {
        let mut rng = fastrand::Rng::with_seed(7);
        let (mut tree, mut model, mut renewals) = (Bvh::new(), alloc::collections::BTreeMap::new(), 0);
        for step in 0..60_000 {
            let bounds = match rng.usize(..200) {
                0 => Bounds::everything(),
                _ => cube(Vector3::from_fn(|_, _| 20.0 * rng.f64()).into(), 0.5),
            };
            let (id, edits) = (LeafId(rng.u32(..2_000)), tree.edits);
            match (rng.usize(..1_000), model.get(&id).copied()) {
                (0, Some(_)) => tree.update_many(model.iter().map(|(id, bounds)| (*id, *bounds))).unwrap(),
                (..300, Some(_)) => assert_eq!(tree.remove(id).ok(), model.remove(&id)),
                (kind, Some(old)) => {
                    // A smaller leaf is changed where it is.
                    let bounds = if kind < 600 { old.expanded(-0.01) } else { bounds };
                    tree.update(id, bounds).unwrap();
                    model.insert(id, bounds);
                }
                (_, None) => drop(model.insert(tree.insert(bounds), bounds)),
            }
            if tree.edits < edits || step % 1_000 == 0 {
                renewals += usize::from(tree.edits < edits);
                assert_eq!(tree.len(), model.len());
                assert!(model.iter().all(|(id, bounds)| tree.get(*id) == Some(*bounds)));
                let (region, mut found) = (cube(Point3::new(10.0, 10.0, 10.0), 5.0), Vec::new());
                let _ = tree.overlapping::<()>(&region, |id| {
                    found.push(id);
                    core::ops::ControlFlow::Continue(())
                });
                found.sort_unstable();
                assert!(
                    found.iter().eq(model.iter().filter(|(_, own)| own.overlaps(&region)).map(|(id, _)| id))
                );
            }
        }
        assert!(renewals > 30 && tree.nodes.capacity() < 8_000, "{renewals}");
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
            leaves.clone().for_each(|bounds| without_a_stall(&mut grown, |tree| _ = tree.insert(bounds)));
            assert_eq!(depth(&grown, 0), grown.nodes[0].height().into());
            assert!(depth(&leaves.collect(), 0) <= crate::build::depth_budget(20_000) as usize);
            assert!(depth(&grown, 0) <= depth_limit(20_000) && grown.nodes.len() <= 20_000);
            for left in (0..20_000).rev() {
                without_a_stall(&mut grown, |tree| _ = tree.remove(LeafId(left * 7_919 % 20_000)).unwrap());
                assert!(left % 500 != 0 || depth(&grown, 0) <= depth_limit(left as usize));
            }
        }
    }

    #[test]
    fn a_tree_that_is_grown_leaf_by_leaf_is_about_as_good_as_a_built_one() {
        let mut rng = fastrand::Rng::with_seed(3);
        let leaves: Vec<_> =
            (0..27_000).map(|_| cube(Vector3::from_fn(|_, _| 30.0 * rng.f64()).into(), 0.4)).collect();
        let mut grown = Bvh::new();
        leaves.iter().for_each(|bounds| without_a_stall(&mut grown, |tree| _ = tree.insert(*bounds)));
        let ratio = cost(&grown) / cost(&leaves.into_iter().collect());
        assert!(ratio < 1.3, "{ratio}");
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
