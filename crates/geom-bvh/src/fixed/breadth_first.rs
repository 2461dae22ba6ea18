//! The walk for a search that wants every leaf within its limit.
//!
//! Nodes of one level do not wait for each other, and no branch depends on which children were found. So the CPU tests
//! several at once.

use super::node::{Child, MAX_DEPTH, Node, Run, WIDTH};
use core::ops::ControlFlow::{self, Continue};
use geom_core::internal::simd::{Simd, set_bits};

/// With this many broods waiting, the walk goes down instead of across. That bounds the queue, and the work before the
/// first leaf.
const CROWDED: usize = 8;
/// Going down adds one brood for each level.
const QUEUE: usize = (CROWDED + MAX_DEPTH + 1).next_power_of_two();
/// Leaves are visited once this many broods of them are known.
const BATCH: usize = 4;

/// Some children of a node.
#[derive(Clone, Copy, Default)]
struct Brood {
    node: u32,
    lanes: u32,
}

#[inline(always)]
pub(super) fn breadth_first<S: Simd>(
    simd: S,
    nodes: &[Node],
    mut limit: f32,
    find: impl Fn(usize, f32) -> u64,
    mut visit: impl FnMut(Run) -> ControlFlow<(), f32>,
) -> ControlFlow<()> {
    let mut queue = [Brood::default(); QUEUE];
    let mut batch = [Brood::default(); BATCH];
    let (mut head, mut tail, mut batched) = (0, 0, 0);
    let mut index = Child::ROOT.0;
    loop {
        let node = &nodes[index as usize];
        let (found, leaves) = (find(index as usize, limit) as u32, node.leaves(simd) as u32);
        queue[tail % QUEUE] = Brood { node: index, lanes: found & !leaves };
        tail += usize::from(found & !leaves != 0);
        batch[batched % BATCH] = Brood { node: index, lanes: found & leaves };
        batched += usize::from(found & leaves != 0);

        if batched == BATCH || head == tail {
            for Brood { node, lanes } in &batch[..batched] {
                for lane in set_bits((*lanes).into()) {
                    limit = visit(nodes[*node as usize].children[lane % WIDTH].run())?;
                }
            }
            if head == tail {
                return Continue(());
            }
            batched = 0;
        }

        let mut take_from = |place: usize| {
            let Brood { node, lanes } = &mut queue[place % QUEUE];
            index = nodes[*node as usize].children[lanes.trailing_zeros() as usize % WIDTH].0;
            *lanes &= lanes.wrapping_sub(1);
            usize::from(*lanes == 0)
        };
        if tail - head < CROWDED {
            head += take_from(head);
        } else {
            tail -= take_from(tail - 1);
        }
    }
}
