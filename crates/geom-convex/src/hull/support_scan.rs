//! The farthest vertex of a small hull, by a SIMD scan.
//!
//! It reads a few cache lines in order and nothing else, which beats any index until the hull is large.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;
use geom_core::internal::simd::{Select, SimdBase, lanes, quad, splat};
use geom_core::internal::{V, greater};

/// The most vertices for which a scan is used.
pub(super) const MOST: usize = 64;

pub(super) struct SupportScan {
    /// Four vertices at a time, by coordinate. The last is repeated to fill its group.
    groups: Vec<[[f64; 4]; 3]>,
}

impl SupportScan {
    pub fn new(offsets: &[V]) -> Self {
        let group =
            |four: &[V]| [0, 1, 2].map(|axis| [0, 1, 2, 3].map(|i: usize| four[i.min(four.len() - 1)][axis]));
        Self { groups: offsets.chunks(4).map(group).collect() }
    }

    /// The index and the offset of a vertex that is farthest along `direction`.
    #[inline(always)]
    pub fn farthest(&self, direction: &V) -> (usize, V) {
        let (x, y, z) = (splat(direction.x), splat(direction.y), splat(direction.z));
        let mut greatest = splat(f64::NEG_INFINITY);
        let mut winners = splat(0.0_f64);
        let mut group = splat(0.0_f64);
        for [xs, ys, zs] in &self.groups {
            let heights = quad(xs) * x + quad(ys) * y + quad(zs) * z;
            winners = winners.max(heights.simd_gt(greatest).select(group, splat(0.0_f64)));
            greatest = greatest.max(heights);
            group += splat(1.0_f64);
        }
        let [a, b, c, d] = lanes::<f64>(greatest);
        let lane = select(greater(c, d) > greater(a, b), 2 + usize::from(d > c), usize::from(b > a));
        let group = lanes::<f64>(winners)[lane] as i32 as usize;
        let [xs, ys, zs] = &self.groups[group];
        (4 * group + lane, V::new(xs[lane], ys[lane], zs[lane]))
    }
}
