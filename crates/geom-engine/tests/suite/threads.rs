//! The `parallel` feature.

use crate::helpers::ball;
use geom_engine::prelude::*;
use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

/// How long the first thread waits for a second. It waits so long only if the test is about to fail.
const PATIENCE: Duration = Duration::from_secs(30);

/// Builds a scene and finds its pairs in a pool of `threads`. Also returns how many threads tested a pair.
fn search<T: Real>(threads: usize) -> (Vec<(ShapeId, ShapeId)>, usize) {
    let seen = Mutex::new(HashSet::new());
    let arrival = Condvar::new();
    // Holding the first thread up keeps it from doing all the work before another is scheduled.
    let keep = |_, _| {
        let mut seen = seen.lock().unwrap();
        if seen.insert(thread::current().id()) {
            arrival.notify_all();
            drop(arrival.wait_timeout_while(seen, PATIENCE, |seen| seen.len() < threads.min(2)).unwrap());
        }
        true
    };
    let mut pairs = Vec::new();
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut scene = Scene::new();
        scene.insert_many((0..30_000).map(|_| ball::<T>([(); 3].map(|()| 60.0 * rng.f64()), 0.6))).unwrap();
        scene.intersecting_pairs_into(keep, &mut pairs);
    });
    (pairs, seen.into_inner().unwrap().len())
}

fn threads_change_nothing<T: Real>() {
    let (alone, one_thread) = search::<T>(1);
    let (shared, several_threads) = search::<T>(3);
    assert!(one_thread == 1 && several_threads > 1, "{one_thread} and {several_threads} threads took part");
    assert!(alone.len() > 10_000 && alone == shared);
}

fn threads_change_no_contact<T: Real>() {
    let steps = |threads: usize| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut rng = fastrand::Rng::with_seed(3);
            let mut scene = Scene::new();
            let ids = scene
                .insert_many((0..4_000).map(|_| ball::<T>([(); 3].map(|()| 20.0 * rng.f64()), 0.6)))
                .unwrap();
            let step = |_| {
                for &id in &ids {
                    let nudge = Vector3::from_fn(|_, _| T::of(0.1 * rng.f64()));
                    scene.edit(id, |bead| *bead = bead.translated(&nudge)).unwrap();
                }
                let contacts = scene.update_contacts(ContactOptions::default());
                let manifolds: Vec<_> =
                    contacts.iter().map(|pair| (pair.a, pair.b, pair.manifolds.to_vec())).collect();
                (manifolds, contacts.began().to_vec(), contacts.ended().to_vec())
            };
            (0..3).map(step).collect::<Vec<_>>()
        })
    };
    let alone = steps(1);
    assert!(alone[2].0.len() > 4_000 && alone[2].2.len() > 100 && alone == steps(3));
}

in_both_precisions!(threads_change_nothing, threads_change_no_contact);
