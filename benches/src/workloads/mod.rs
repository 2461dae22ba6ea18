//! The workloads of one precision.

mod basic;
mod convex;
mod many;
mod meshes;
pub mod peer;
pub mod random;

use super::{T, parry};
use crate::{Contest, Pass, Workload};
use std::hint::black_box;

const PAIRS: usize = 4096;

/// Every workload of this precision.
pub fn all() -> Vec<Workload> {
    [basic::all(), convex::all(), many::all(), meshes::all()].into_iter().flatten().collect()
}

fn workload(
    name: &str,
    peer: &'static str,
    goal: Option<f64>,
    items: usize,
    prepare: impl Fn() -> Contest + 'static,
) -> Workload {
    Workload {
        name: name.into(),
        precision: std::any::type_name::<T>(),
        peer,
        goal,
        items,
        prepare: Box::new(prepare),
    }
}

/// A row of `PAIRS` queries against parry.
fn row(name: &str, goal: impl Into<Option<f64>>, prepare: impl Fn() -> Contest + 'static) -> Workload {
    workload(name, "parry", goal.into(), PAIRS, prepare)
}

/// A pass that counts the items for which `query` holds. A fixed order would train the branch predictor,
/// so each pass draws a new full-period congruential sequence, which needs no memory of its own.
fn shuffled<I: 'static>(items: Vec<I>, mut query: impl FnMut(&I) -> bool + 'static) -> Pass {
    assert!(items.len().is_power_of_two());
    let mut rng = fastrand::Rng::with_seed(7);
    Box::new(move || {
        let (factor, step, mask) = (rng.usize(..) & !7 | 5, rng.usize(..) | 1, items.len() - 1);
        let mut index = 0_usize;
        let mut next = |_| {
            index = index.wrapping_mul(factor).wrapping_add(step) & mask;
            usize::from(query(&items[index]))
        };
        (0..items.len()).map(&mut next).sum()
    })
}

fn our_pass<A: Clone + 'static, B: Clone + 'static>(
    pairs: &[(A, B)],
    mut query: impl FnMut(&A, &B) -> bool + 'static,
) -> Pass {
    shuffled(pairs.to_vec(), move |(a, b)| query(a, b))
}

/// The peer's pass, on its own form of the shapes, which is made beforehand.
fn peer_pass<A: peer::ToPeer, B: peer::ToPeer>(
    pairs: &[(A, B)],
    mut query: impl FnMut(&A::Peer, &B::Peer) -> bool + 'static,
) -> Pass {
    shuffled(pairs.iter().map(|(a, b)| (a.to_peer(), b.to_peer())).collect(), move |(a, b)| query(a, b))
}

/// Whether there is a result, which must be computed in full.
fn kept<R>(result: Option<R>) -> bool {
    black_box(&result);
    result.is_some()
}
