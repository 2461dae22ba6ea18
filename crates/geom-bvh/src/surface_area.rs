//! The careful way to split: the binned surface-area heuristic (Wald), on the longest axis.

use crate::key::{Key, Leaf};
use geom_core::internal::{clamp, widen};
use geom_core::{Bounds, Real};

const BINS: usize = 12;
/// Of a long run, about this many evenly spaced leaves stand for the rest.
const SAMPLES: usize = 96;

pub(crate) fn cut<T: Real>(keys: &mut [Key], leaves: &[Leaf<T>]) -> usize {
    let bounds = |key: Key| &leaves[key as u32 as usize].1;
    let stride = keys.len().div_ceil(SAMPLES);
    let samples = keys.iter().step_by(stride).map(|&key| bounds(key));
    let mut sums = Bounds::<T>::empty();
    for own in samples.clone() {
        let mut sum = *own;
        sum.min += own.max.coords;
        sum.max = sum.min;
        sums = sums.union(&sum);
    }
    let axis = (sums.max - sums.min).imax();
    let low = T::widen(sums.min[axis]);
    let scale = BINS as f64 / T::widen(sums.max[axis] - sums.min[axis]);
    let place = |own: &Bounds<T>| (T::widen(own.min[axis] + own.max[axis]) - low) * scale;

    let mut bins = [(Bounds::<T>::empty(), 0_usize); BINS];
    for own in samples {
        let (all, count) = &mut bins[clamp(place(own), 0.0, BINS as f64 - 0.5) as i32 as usize];
        (*all, *count) = (all.union(own), *count + stride);
    }
    // Leaves are counted by the nodes that they fill.
    let cost = |(all, count): &mut (Bounds<T>, usize), bin: &(Bounds<T>, usize)| {
        (*all, *count) = (all.union(&bin.0), *count + bin.1);
        let size = widen(&(all.max - all.min));
        (size.x * size.y + (size.x + size.y) * size.z) * count.div_ceil(4) as f64
    };
    let mut costs = [0.0; BINS];
    let [mut before, mut after] = [(Bounds::empty(), 0); 2];
    for edge in 1..BINS {
        costs[edge] += cost(&mut before, &bins[edge - 1]);
        costs[BINS - edge] += cost(&mut after, &bins[BINS - edge]);
    }
    let edge = (2..BINS).fold(1, |best, edge| if costs[edge] < costs[best] { edge } else { best });

    let mut front = 0;
    for next in 0..keys.len() {
        keys.swap(front, next);
        front += usize::from(place(bounds(keys[front])) < edge as f64);
    }
    if front == 0 || front == keys.len() { keys.len() / 2 } else { front }
}
