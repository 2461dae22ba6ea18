//! The leaves of a small tree against a large one.
//!
//! Each goes down a different way, and would wait for memory at every level. So a handful go down side by side.

use crate::LeafId;
use crate::node::{LEAF, Node, Probe};
use crate::upkeep::depth_limit;
use arrayvec::ArrayVec;
use geom_core::Real;
use geom_core::internal::simd::set_bits;

const HANDFUL: usize = 32;
/// A round takes a handful of steps, and each leads to at most four more, one level down.
const MOST_WAITING: usize = HANDFUL * (3 * (depth_limit(1 << 30) + 1) + 4);
/// Pairs are handed over once there are this many.
const ENOUGH_PAIRS: usize = 128;

/// A node that one of the probes has yet to open.
#[derive(Clone, Copy)]
struct Step {
    probe: u32,
    node: u32,
}

/// Reports each pair of a leaf in `holders` and one of `tree` that are at most `margin` apart on every axis.
pub(crate) fn leaves_against<T: Real>(
    holders: &[Node<T>],
    tree: &[Node<T>],
    margin: T,
    mut report: impl FnMut(&mut [(LeafId, LeafId)]),
) {
    let mut leaves = holders.iter().flat_map(|node| {
        let lanes = node.lanes().filter(|&lane| node.children[lane & 3] & LEAF != 0);
        lanes.map(|lane| (LeafId::of(node.children[lane & 3]), Probe::new(&node.bounds(lane), margin)))
    });
    let mut probes = ArrayVec::<(LeafId, Probe<T>), HANDFUL>::new();
    let mut waiting = ArrayVec::<Step, MOST_WAITING>::new();
    let mut pairs = ArrayVec::<(LeafId, LeafId), { ENOUGH_PAIRS + 4 * HANDFUL }>::new();
    loop {
        if waiting.is_empty() {
            probes.clear();
            probes.extend(leaves.by_ref().take(HANDFUL));
            waiting.extend((0..probes.len() as u32).map(|probe| Step { probe, node: 0 }));
            if probes.is_empty() {
                return report(&mut pairs);
            }
        }
        // With no branch on what it reads, this pass has many nodes on their way from memory at once.
        let mut round = ArrayVec::<(Step, u64), HANDFUL>::new();
        for step in waiting.drain(waiting.len().saturating_sub(HANDFUL)..) {
            round.push((step, tree[step.node as usize].overlapping(&probes[step.probe as usize].1)));
        }
        for &(Step { probe, node }, found) in &round {
            for child in set_bits(found).map(|lane| tree[node as usize].children[lane & 3]) {
                if child & LEAF != 0 {
                    pairs.push((probes[probe as usize].0, LeafId::of(child)));
                } else {
                    waiting.push(Step { probe, node: child });
                }
            }
        }
        if pairs.len() >= ENOUGH_PAIRS {
            report(&mut pairs);
            pairs.clear();
        }
    }
}
