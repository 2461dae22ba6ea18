//! The farthest vertex of a small hull, by a SIMD scan.
//!
//! It reads a few cache lines in order and nothing else, which beats any index until the hull is large.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;
use geom_core::internal::simd::{Level, Select, Simd, SimdBase, best_level, f64x4, on_wide_lanes};
use geom_core::internal::{V, greater, lesser};

/// The most vertices for which a scan is used.
pub(super) const MOST: usize = 64;

pub(super) struct SupportScan {
    /// Four vertices at a time, by coordinate. The last is repeated to fill its group.
    groups: Vec<[[f64; 4]; 3]>,
    level: Level,
}

impl SupportScan {
    pub fn new(offsets: &[V]) -> Self {
        let group =
            |four: &[V]| [0, 1, 2].map(|axis| [0, 1, 2, 3].map(|i: usize| four[i.min(four.len() - 1)][axis]));
        Self { groups: offsets.chunks(4).map(group).collect(), level: best_level() }
    }

    /// The index and the offset of a vertex that is farthest along `direction`.
    #[inline(always)]
    pub fn farthest(&self, direction: &V) -> (usize, V) {
        on_wide_lanes!(self.level, simd => self.scan(simd, direction))
    }

    /// The least and the greatest height of a vertex along each of three directions.
    #[inline]
    pub fn heights(&self, directions: &[V; 3]) -> [V; 2] {
        on_wide_lanes!(self.level, simd => self.scan_heights(simd, directions))
    }

    #[inline(always)]
    fn scan_heights<S: Simd>(&self, simd: S, directions: &[V; 3]) -> [V; 2] {
        let load = |values: &[f64; 4]| f64x4::load_array_ref(simd, values);
        let mut lowest = [f64x4::splat(simd, f64::INFINITY); 3];
        let mut highest = [f64x4::splat(simd, f64::NEG_INFINITY); 3];
        for [xs, ys, zs] in &self.groups {
            for (i, direction) in directions.iter().enumerate() {
                let heights = load(xs) * direction.x + load(ys) * direction.y + load(zs) * direction.z;
                lowest[i] = lowest[i].min(heights);
                highest[i] = highest[i].max(heights);
            }
        }
        // Adding zero gives one sign to a zero that the lanes' minimum and maximum leave open.
        let across = |lanes: f64x4<S>, pick: fn(f64, f64) -> f64| {
            pick(pick(lanes[0], lanes[1]), pick(lanes[2], lanes[3])) + 0.0
        };
        [V::from_fn(|i, _| across(lowest[i], lesser)), V::from_fn(|i, _| across(highest[i], greater))]
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, direction: &V) -> (usize, V) {
        let splat = |value: f64| f64x4::splat(simd, value);
        let load = |values: &[f64; 4]| f64x4::load_array_ref(simd, values);
        let (x, y, z) = (splat(direction.x), splat(direction.y), splat(direction.z));
        let mut greatest = splat(f64::NEG_INFINITY);
        let (mut winners, mut group) = (splat(0.0), splat(0.0));
        for [xs, ys, zs] in &self.groups {
            let heights = load(xs) * x + load(ys) * y + load(zs) * z;
            winners = winners.max(heights.simd_gt(greatest).select(group, splat(0.0)));
            greatest = greatest.max(heights);
            group += 1.0;
        }
        let [a, b, c, d] = greatest.to_array();
        let lane = select(greater(c, d) > greater(a, b), 2 + usize::from(d > c), usize::from(b > a));
        let group = winners[lane] as i32 as usize;
        let [xs, ys, zs] = &self.groups[group];
        (4 * group + lane, V::new(xs[lane], ys[lane], zs[lane]))
    }
}
