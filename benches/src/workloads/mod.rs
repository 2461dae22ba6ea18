//! The workloads of one precision.

mod basic;
mod convex;
pub mod peer;
pub mod random;

use super::{T, parry};
use crate::{Contest, Pass, Workload};
use std::hint::black_box;

const PAIRS: usize = 4096;
/// A fixed order would train the branch predictor, so each pass takes the next of this many.
const ORDERS: usize = 64;

/// Every workload of this precision.
pub fn all() -> Vec<Workload> {
    [basic::all(), convex::all()].into_iter().flatten().collect()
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

/// A pass that counts the items for which `query` holds, in a changing order.
fn shuffled<I: 'static>(items: Vec<I>, mut query: impl FnMut(&I) -> bool + 'static) -> Pass {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut order: Vec<u32> = (0..items.len() as u32).collect();
    let orders: Vec<Vec<u32>> = (0..ORDERS).map(|_| (rng.shuffle(&mut order), order.clone()).1).collect();
    let mut turn = 0;
    Box::new(move || {
        turn += 1;
        orders[turn % ORDERS].iter().map(|&index| usize::from(query(&items[index as usize]))).sum()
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
