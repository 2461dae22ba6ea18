//! The only place that knows about threads. The results are in the same order with or without them.

use alloc::vec::Vec;

/// Less work than this takes about as long as waking a thread.
const FEWEST_ITEMS: usize = 4096;

/// Whether it pays to share out work on `items` things.
#[inline]
pub fn are_useful(items: usize) -> bool {
    #[cfg(feature = "parallel")]
    use rayon::current_num_threads as threads;
    #[cfg(not(feature = "parallel"))]
    let threads = || 1;
    items >= FEWEST_ITEMS && threads() > 1
}

/// Works on each item, on any thread.
pub fn map<I: Send, R: Send>(items: Vec<I>, work: impl Fn(I) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "parallel")]
    {
        use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
        items.into_par_iter().with_max_len(1).map(work).collect()
    }
    #[cfg(not(feature = "parallel"))]
    items.into_iter().map(work).collect()
}
