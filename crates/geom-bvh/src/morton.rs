//! How to split: sort the leaves along a Morton curve, and cut where the codes first differ.
//!
//! Leaves that share a code are coded again on their own grid, so clusters and outliers cost no quality.

use crate::LeafId;
use alloc::vec;
use geom_core::internal::{V, clamp, greater, lesser, max_norm, widen};
use geom_core::{Bounds, Real};

pub(crate) type Leaf<T> = (LeafId, Bounds<T>);

/// A Morton code above the position of its leaf.
pub(crate) type Key = u64;

/// The bits of a code for each axis.
const BITS: u32 = 10;
/// With fewer keys than its tables have entries, a radix sort is the slower.
const FEWEST_FOR_RADIX: usize = 1 << BITS;

const SPREAD: [u32; 1 << BITS] = {
    let mut table = [0; 1 << BITS];
    let mut i = 1;
    while i < table.len() {
        table[i] = table[i / 2] << 3 | (i as u32 & 1);
        i += 1;
    }
    table
};

/// Gives `keys` the codes of a grid around their leaves, and sorts them.
pub(crate) fn sort<T: Real>(keys: &mut [Key], leaves: &[Leaf<T>]) {
    let center = |key: Key| {
        let bounds = &leaves[key as u32 as usize].1;
        widen(&bounds.min.coords) * 0.25 + widen(&bounds.max.coords) * 0.25
    };
    let (mut low, mut high) = (V::repeat(f64::INFINITY), V::repeat(f64::NEG_INFINITY));
    for point in keys.iter().map(|&key| center(key)) {
        (low, high) = (low.zip_map(&point, lesser), high.zip_map(&point, greater));
    }
    let cells = f64::from(1 << BITS);
    let scale = cells / max_norm(&(high - low));
    for key in keys.iter_mut() {
        let at = (center(*key) - low) * scale;
        let spread = |x: f64| SPREAD[clamp(x, 0.0, cells - 1.0) as i32 as usize & (SPREAD.len() - 1)];
        *key = u64::from(spread(at.x) << 2 | spread(at.y) << 1 | spread(at.z)) << 32 | (*key & 0xffff_ffff);
    }
    if keys.len() < FEWEST_FOR_RADIX { keys.sort_unstable() } else { radix_sort(keys) }
}

fn radix_sort(keys: &mut [Key]) {
    let digit = |key: Key, pass: u32| (key >> (32 + pass * BITS)) as usize & ((1 << BITS) - 1);
    let mut starts = vec![[0_u32; 1 << BITS]; 3];
    keys.iter().for_each(|&key| (0..3).for_each(|pass| starts[pass as usize][digit(key, pass)] += 1));
    let mut spare = keys.to_vec();
    let (mut from, mut to) = (&mut spare[..], keys);
    for (pass, starts) in (0..).zip(&mut starts) {
        starts.iter_mut().fold(0, |total, start| total + core::mem::replace(start, total));
        for &key in from.iter() {
            let next = &mut starts[digit(key, pass)];
            to[*next as usize] = key;
            *next += 1;
        }
        core::mem::swap(&mut from, &mut to);
    }
}

/// Where to cut more than one key in two.
#[inline]
pub(crate) fn cut<T: Real>(keys: &mut [Key], leaves: &[Leaf<T>]) -> usize {
    let difference = |keys: &[Key]| (keys[0] ^ keys[keys.len() - 1]) >> 32;
    if difference(keys) == 0 {
        sort(keys, leaves);
    }
    match difference(keys).checked_ilog2() {
        Some(bit) => keys.partition_point(|key| key >> (32 + bit) & 1 == 0),
        None => keys.len() / 2,
    }
}
