//! Building the top of one subtree again, over a few of its descendants: a *treelet*, as in Karras and Aila.
//!
//! It takes a few microseconds whatever the size of the subtree.

use crate::Bvh;
use crate::node::{Entry, LEAF, Node, extent_sum};
use arrayvec::ArrayVec;
use core::ops::Range;
use geom_core::internal::{lesser, widen};
use geom_core::{Bounds, Real};

/// As many descendants as two full levels have.
const MOST_ITEMS: usize = 16;
/// Each level of nodes multiplies the leaves under a subtree by about this.
const BRANCHING: f64 = 3.0;

/// What a treelet is regrouped for.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    /// Smaller nodes, in a subtree of no more than this height.
    Tighter {
        most_height: u8,
    },
    Lower,
}

/// A descendant, which stays as it is.
#[derive(Clone, Copy)]
struct Item<T: Real> {
    entry: Entry<T>,
    /// About how many leaves it has.
    weight: f64,
}

/// New nodes, each after its children. A child that is not marked as a leaf is the place of another, and one that is
/// marked the place of an item.
struct Plan<T: Real> {
    aim: Aim,
    items: ArrayVec<Item<T>, MOST_ITEMS>,
    nodes: ArrayVec<Node<T>, MOST_ITEMS>,
}

/// To this, the chance that a search opens a node is about proportional.
fn cost<T: Real>(bounds: &Bounds<T>) -> f64 {
    let size = T::widen(extent_sum(bounds));
    // Overflow gives a NaN, whose place in an order depends on the platform.
    lesser(size * size, f64::MAX)
}

impl<T: Real> Bvh<T> {
    /// Says whether that changed the subtree under a node.
    pub(crate) fn regroup(&mut self, top: usize, aim: Aim) -> bool {
        let (items, opened) = self.treelet(top, aim);
        if opened.is_empty() {
            return false;
        }
        let mut plan = Plan { aim, items, nodes: ArrayVec::new() };
        let height = plan.group(0..plan.items.len()).height;
        let old_height = self.nodes[top].height();
        let is_better = match aim {
            Aim::Lower => height < old_height,
            Aim::Tighter { most_height } => {
                let old_cost: f64 = opened.iter().map(|entry| cost(&entry.bounds)).sum();
                let new_cost: f64 = plan.nodes.iter().rev().skip(1).map(|node| cost(&node.union())).sum();
                new_cost < old_cost && height <= most_height.max(old_height)
            }
        };
        if is_better {
            opened.iter().for_each(|entry| self.give_back(entry.child as usize));
            self.adopt(top, &plan);
        }
        is_better
    }

    /// The descendants, and the nodes between them and `top`. The largest or the tallest are opened first.
    fn treelet(
        &self,
        top: usize,
        aim: Aim,
    ) -> (ArrayVec<Item<T>, MOST_ITEMS>, ArrayVec<Entry<T>, MOST_ITEMS>) {
        let children = |index: usize| {
            let node = &self.nodes[index];
            node.lanes().map(|lane| node.entry(lane)).map(|entry| Item {
                entry,
                weight: (0..entry.height).fold(1.0, |weight, _| weight * BRANCHING),
            })
        };
        let mut items: ArrayVec<_, MOST_ITEMS> = children(top).collect();
        let mut opened = ArrayVec::new();
        loop {
            let urge = |item: &Item<T>| match aim {
                Aim::Tighter { .. } => cost(&item.entry.bounds),
                Aim::Lower => item.weight,
            };
            let inner = items.iter().enumerate().filter(|(_, item)| item.entry.child & LEAF == 0);
            let next =
                inner.max_by(|a, b| urge(a.1).total_cmp(&urge(b.1))).map(|(place, item)| (place, item.entry));
            let fits = |entry: &Entry<T>| {
                self.nodes[entry.child as usize].used.count_ones() as usize <= items.remaining_capacity() + 1
            };
            let Some((place, entry)) = next.filter(|(_, entry)| fits(entry)) else { return (items, opened) };
            items.swap_remove(place);
            items.extend(children(entry.child as usize));
            opened.push(entry);
        }
    }

    fn adopt(&mut self, top: usize, plan: &Plan<T>) {
        let old = self.nodes[top];
        self.nodes[top] = Node::new(old.parent);
        let mut indices = ArrayVec::<usize, MOST_ITEMS>::new();
        for (place, node) in plan.nodes.iter().enumerate() {
            let is_top = place + 1 == plan.nodes.len();
            let index = if is_top { top } else { self.take_spare() };
            for lane in node.lanes() {
                let child = match node.children[lane] {
                    item if item & LEAF != 0 => plan.items[(item & !LEAF) as usize].entry.child,
                    new => indices[new as usize] as u32,
                };
                self.link(4 * index + lane, &Entry { child, ..node.entry(lane) });
            }
            self.nodes[index].fresh_extent_sum =
                if is_top { old.fresh_extent_sum } else { extent_sum(&node.union()) };
            indices.push(index);
        }
        self.refit_above(top);
    }
}

impl<T: Real> Plan<T> {
    /// What holds some items.
    fn group(&mut self, range: Range<usize>) -> Entry<T> {
        if range.len() == 1 {
            return Entry { child: range.start as u32 | LEAF, ..self.items[range.start].entry };
        }
        let mut runs = ArrayVec::<Range<usize>, 4>::new();
        if range.len() <= 4 {
            runs.extend(range.map(|item| item..item + 1));
        } else {
            runs.push(range);
            while !runs.is_full() {
                let urges = runs.iter().enumerate().filter(|(_, run)| run.len() > 1);
                let urges = urges.map(|(place, run)| (place, self.urge(&self.items[run.clone()])));
                let Some((place, _)) = urges.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
                let Range { start, end } = runs[place];
                let middle = start + self.cut(start..end);
                runs[place] = start..middle;
                runs.push(middle..end);
            }
        }
        let mut node = Node::new(0);
        for (lane, run) in runs.into_iter().enumerate() {
            node.set(lane, &self.group(run));
        }
        self.nodes.push(node);
        node.as_entry(self.nodes.len() - 1)
    }

    fn urge(&self, items: &[Item<T>]) -> f64 {
        let weight: f64 = items.iter().map(|item| item.weight).sum();
        let bounds = items.iter().fold(Bounds::empty(), |all, item| all.union(&item.entry.bounds));
        self.score(&bounds, weight)
    }

    /// The surface area heuristic, or for a lower tree one that evens out the weights.
    fn score(&self, bounds: &Bounds<T>, weight: f64) -> f64 {
        weight * if let Aim::Lower = self.aim { weight } else { cost(bounds) }
    }

    /// Sorts some items along the axis on which they spread most, and says how many of them go left.
    fn cut(&mut self, range: Range<usize>) -> usize {
        let center = |item: &Item<T>| {
            widen(&item.entry.bounds.min.coords) * 0.25 + widen(&item.entry.bounds.max.coords) * 0.25
        };
        let centers = self.items[range.clone()].iter().map(center);
        let spread = centers
            .fold(Bounds::empty(), |all, center| all.union(&Bounds::new(center.into(), center.into())));
        let axis = (spread.max - spread.min).imax();
        // No two items have one child, so the order does not depend on how the sort goes about it.
        self.items[range.clone()].sort_unstable_by(|a, b| {
            center(a)[axis].total_cmp(&center(b)[axis]).then(a.entry.child.cmp(&b.entry.child))
        });

        let items = &self.items[range];
        let scores = |items: &mut dyn Iterator<Item = &Item<T>>| -> ArrayVec<f64, MOST_ITEMS> {
            let (mut bounds, mut weight) = (Bounds::empty(), 0.0);
            let add = |item: &Item<T>| {
                bounds = bounds.union(&item.entry.bounds);
                weight += item.weight;
                self.score(&bounds, weight)
            };
            items.map(add).collect()
        };
        let (left, right) = (scores(&mut items.iter()), scores(&mut items.iter().rev()));
        let total = |count: usize| left[count - 1] + right[items.len() - count - 1];
        // Of equal cuts, as among items that are all alike, the one nearest to the middle.
        let off_middle = |count: usize| (2 * count).abs_diff(items.len());
        let order =
            |a: &usize, b: &usize| total(*a).total_cmp(&total(*b)).then(off_middle(*a).cmp(&off_middle(*b)));
        (1..items.len()).min_by(order).unwrap_or(1)
    }
}
