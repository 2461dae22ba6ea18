//! Every random number comes from here, so that one seed changes them all.

use fastrand::Rng;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

static SEED: AtomicU64 = AtomicU64::new(0);

/// Changes the inputs that are drawn from now on.
pub fn set(seed: u64) {
    SEED.store(seed, Relaxed);
}

/// Each purpose has its own stream, so a row's inputs do not depend on which other rows are run.
pub(crate) fn stream(purpose: &str) -> Rng {
    let mix = |state: u64, byte: u8| Rng::with_seed(state).u64(..) ^ u64::from(byte);
    Rng::with_seed(purpose.bytes().fold(SEED.load(Relaxed), mix))
}
