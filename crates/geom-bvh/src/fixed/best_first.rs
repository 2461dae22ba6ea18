//! The walk that goes to the child with the least key first, and gives up on those past a shrinking limit.

use super::node::{Child, MAX_DEPTH, Node, Run, WIDTH};
use arrayvec::ArrayVec;
use core::hint::select_unpredictable;
use core::ops::ControlFlow::{self, Continue};
use geom_core::internal::greater;
use geom_core::internal::simd::set_bits;

/// Each level leaves all children but one waiting.
pub(super) const MOST_WAITING: usize = (WIDTH - 1) * MAX_DEPTH;

/// How near the children of a node are.
pub(super) struct Scores {
    /// They are not negative.
    pub keys: [f32; WIDTH],
    /// One bit for each that is within the limit.
    pub found: u64,
}

impl Scores {
    /// What two tests say together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let keys = core::array::from_fn(|lane| greater(self.keys[lane], other.keys[lane]));
        Self { keys, found: self.found & other.found }
    }

    /// The entry of the nearest child, if any was found. The others join `waiting`, the nearest on top.
    #[inline(always)]
    pub fn sort_into<E: Copy + Ord, const N: usize>(
        &self,
        waiting: &mut ArrayVec<E, N>,
        entry: impl Fn(u32, usize) -> E,
    ) -> Option<E> {
        // Without their sign, which a zero can have, the bits of such floats are in their order.
        let mut entries =
            set_bits(self.found).map(|lane| entry(self.keys[lane % WIDTH].abs().to_bits(), lane % WIDTH));
        let mut nearest = entries.next()?;
        let floor = waiting.len();
        for other in entries {
            let is_nearer = other < nearest;
            let farther = select_unpredictable(is_nearer, nearest, other);
            nearest = select_unpredictable(is_nearer, other, nearest);
            let mut place = waiting.len();
            waiting.push(farther);
            while place > floor && waiting[place - 1] < farther {
                waiting.swap(place - 1, place);
                place -= 1;
            }
        }
        Some(nearest)
    }
}

#[inline(always)]
pub(super) fn best_first(
    nodes: &[Node],
    mut limit: f32,
    score: impl Fn(usize, f32) -> Scores,
    mut visit: impl FnMut(Run) -> ControlFlow<(), f32>,
) -> ControlFlow<()> {
    // A key above a child.
    let mut waiting = ArrayVec::<u64, MOST_WAITING>::new();
    let mut child = Child::ROOT;
    loop {
        if child.is_leaf() {
            limit = visit(child.run())?;
        } else {
            let node = &nodes[child.0 as usize];
            let entry = |key: u32, lane: usize| u64::from(key) << 32 | u64::from(node.children[lane].0);
            let scores = score(child.0 as usize, limit);
            // An only child need not wait for its key.
            if scores.found.is_power_of_two() {
                child = node.children[scores.found.trailing_zeros() as usize % WIDTH];
                continue;
            }
            if let Some(nearest) = scores.sort_into(&mut waiting, entry) {
                child = Child(nearest as u32);
                continue;
            }
        }
        child = loop {
            let Some(entry) = waiting.pop() else { return Continue(()) };
            if f32::from_bits((entry >> 32) as u32) <= limit {
                break Child(entry as u32);
            }
        };
    }
}
