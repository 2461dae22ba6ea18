//! Building the top of one subtree again, over a few of its descendants: a *treelet*, as in Karras and Aila.
//!
//! It takes a few microseconds whatever the size of the subtree.

use crate::Bvh;
use crate::node::{Entry, LEAF, Node, extent_sum};
use arrayvec::ArrayVec;
use core::ops::Range;
use geom_core::{Bounds, Real};

/// As many descendants as two full levels have.
const MOST_ITEMS: usize = 16;
/// The weights of sixteen such subtrees still fit in a `u64`.
const MOST_HEIGHT: u8 = 28;

/// A descendant, which stays as it is.
#[derive(Clone, Copy)]
struct Item<T: Real> {
    entry: Entry<T>,
    /// How many leaves a full subtree of its height has.
    weight: u64,
}

struct Treelet<T: Real> {
    items: ArrayVec<Item<T>, MOST_ITEMS>,
    /// The nodes between those and the top.
    opened: ArrayVec<usize, MOST_ITEMS>,
}

/// New nodes, each after its children. A child that is not marked as a leaf is the place of another, and one that is
/// marked the place of an item.
struct Plan<T: Real> {
    items: ArrayVec<Item<T>, MOST_ITEMS>,
    nodes: ArrayVec<Node<T>, MOST_ITEMS>,
}

impl<T: Real> Bvh<T> {
    /// Makes the subtree under a node lower, and says whether it could.
    pub(crate) fn regroup(&mut self, top: usize) -> bool {
        let Treelet { items, opened } = self.treelet(top);
        let old_height = self.nodes[top].height();
        if items.iter().any(|item| item.entry.height + 1 >= old_height) {
            return false;
        }
        let mut plan = Plan { items, nodes: ArrayVec::new() };
        let is_lower = plan.group(0..plan.items.len()).height < old_height;
        if is_lower {
            opened.into_iter().for_each(|index| self.give_back(index));
            self.adopt(top, &plan);
        }
        is_lower
    }

    /// The tallest descendants are opened first.
    fn treelet(&self, top: usize) -> Treelet<T> {
        let children = |index: usize| {
            let node = &self.nodes[index];
            node.lanes()
                .map(|lane| node.entry(lane))
                .map(|entry| Item { entry, weight: 1 << (2 * entry.height.min(MOST_HEIGHT)) })
        };
        let mut treelet = Treelet { items: children(top).collect(), opened: ArrayVec::new() };
        loop {
            let Treelet { items, opened } = &mut treelet;
            let tallest = (0..items.len()).max_by_key(|&place| items[place].entry.height);
            let fits = |&place: &usize| {
                let child = items[place].entry.child;
                child & LEAF == 0
                    && self.nodes[child as usize].used.count_ones() as usize <= items.remaining_capacity() + 1
            };
            let Some(place) = tallest.filter(fits) else { return treelet };
            let index = items.swap_remove(place).entry.child as usize;
            items.extend(children(index));
            opened.push(index);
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
                let divisible = (0..runs.len()).filter(|&place| runs[place].len() > 1);
                let Some(place) = divisible.max_by_key(|&place| self.weight(runs[place].clone())) else {
                    break;
                };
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

    fn weight(&self, range: Range<usize>) -> u64 {
        self.items[range].iter().map(|item| item.weight).sum()
    }

    /// Sorts some items along the longest side of their bounds, and says how many of them weigh as much as the rest.
    fn cut(&mut self, range: Range<usize>) -> usize {
        let all =
            self.items[range.clone()].iter().fold(Bounds::empty(), |all, item| all.union(&item.entry.bounds));
        let axis = (all.max - all.min).imax();
        let center = |Item { entry, .. }: &Item<T>| {
            0.5 * T::widen(entry.bounds.min[axis]) + 0.5 * T::widen(entry.bounds.max[axis])
        };
        // No two items have one child, so the order does not depend on how the sort goes about it.
        self.items[range.clone()]
            .sort_unstable_by(|a, b| center(a).total_cmp(&center(b)).then(a.entry.child.cmp(&b.entry.child)));
        let whole = self.weight(range.clone());
        (1..range.len())
            .min_by_key(|count| (2 * self.weight(range.start..range.start + count)).abs_diff(whole))
            .unwrap_or(1)
    }
}
