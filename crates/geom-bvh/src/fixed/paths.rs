//! The leaves along a ray, or in the way of a moving box.

use super::best_first::{Scores, best_first};
use super::cells::{FARTHEST, TILT, TINY};
use super::near::Order;
use super::node::{Node, Run};
use super::tree::FixedTree;
use core::ops::ControlFlow::{self, Continue};
use geom_core::Bounds;
use geom_core::internal::simd::{
    Simd, SimdBase, SimdFloat, SimdMask, f32x8, lanes, on_wide_lanes, quad, splat,
};
use geom_core::internal::{V, greater, lesser, max_norm, normalizer, sum_norm};

/// The relative error of a slab's parameter: a cast, a tilt, an inverse, a difference and two products, doubled.
const PARAMETER_ERROR: f32 = 6.0 * f32::EPSILON;
/// The relative error of a coordinate that is cast, and shifted by a sum of three.
const CAST_ERROR: f64 = 3.0 * f32::EPSILON as f64;
/// The relative error of a parameter or a position in `f64`.
const WIDE_ERROR: f64 = 8.0 * f64::EPSILON;
/// A path that starts farther away than this, in the tree's units, is first brought up to it in `f64`.
const FAR: f64 = 16.0;

/// Where a box of these `half` extents goes: from `start`, by multiples of `direction`.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the type's own comment names the fields")]
pub struct Path {
    pub start: V,
    pub direction: V,
    pub half: V,
}

impl Path {
    /// A multiple at which it has not yet entered `bounds`. `None` if it never does.
    #[cold]
    fn time_before(&self, bounds: &Bounds<f64>) -> Option<f64> {
        let (mut entry, mut exit) = (0.0, f64::INFINITY);
        for axis in 0..3 {
            let offsets = [bounds.min[axis] - self.start[axis], bounds.max[axis] - self.start[axis]];
            let reach =
                self.half[axis] + WIDE_ERROR * (offsets[0].abs() + offsets[1].abs() + self.half[axis]);
            let times = [offsets[0] - reach, offsets[1] + reach].map(|end| end / self.direction[axis]);
            let first = usize::from(self.direction[axis].is_sign_negative());
            // A NaN, from a level path that is on a side, changes nothing.
            entry = greater(times[first], entry);
            exit = lesser(times[1 - first], exit);
        }
        (entry <= exit).then_some(entry)
    }
}

/// A path in the tree's units, thickened enough to cover every rounding in the test against a node.
struct Slabs {
    /// On each axis, the side that it enters by.
    entry_sides: [usize; 3],
    /// The start as it is compared with the entry side, and with the exit side.
    starts: [[f32; 4]; 2],
    /// The inverse direction for the same two, the second a little longer.
    inverses: [[f32; 4]; 2],
}

impl Slabs {
    /// The direction has a size of about 1.
    #[inline(always)]
    fn new(Path { start, direction, half }: &Path) -> Self {
        let single = |v: &V| quad(&[v.x as f32, v.y as f32, v.z as f32, 0.0]);
        let stray = TINY * (1.0 + sum_norm(start) + sum_norm(half)) as f32;
        let (start, heading, half) = (single(start), single(direction), single(half));
        let shift = (half + (half + start.abs()) * CAST_ERROR as f32 + stray).copysign(heading);
        let inverse = splat(1.0_f32) / (heading + splat(TILT as f32).copysign(heading));
        let side = |axis: usize| usize::from(direction[axis].is_sign_negative());
        Self {
            entry_sides: [side(0), side(1), side(2)],
            starts: [lanes(start + shift), lanes(start - shift)],
            inverses: [lanes(inverse * (1.0 - PARAMETER_ERROR)), lanes(inverse * (1.0 + PARAMETER_ERROR))],
        }
    }

    /// When the path crosses each child's entry or exit side.
    #[inline(always)]
    fn crossings<S: Simd>(&self, simd: S, node: &Node, end: usize, axis: usize) -> f32x8<S> {
        (node.side(simd, self.entry_sides[axis] ^ end, axis) - self.starts[end][axis])
            * self.inverses[end][axis]
    }

    /// An unused lane is entered after it is left.
    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> Scores {
        let entry = (self.crossings(simd, node, 0, 0).max(self.crossings(simd, node, 0, 1)))
            .max(self.crossings(simd, node, 0, 2).max(0.0));
        let exit = (self.crossings(simd, node, 1, 0).min(self.crossings(simd, node, 1, 1)))
            .min(self.crossings(simd, node, 1, 2).min(limit));
        Scores { keys: entry.to_array(), found: entry.simd_le(exit).to_bitmask() }
    }
}

impl FixedTree {
    /// Visits at least the leaves that a path meets up to a limit, nearer ones first. The limit starts as `max_t`,
    /// and becomes whatever `visit` returns.
    #[inline(never)]
    pub fn along(
        &self,
        path: &Path,
        max_t: f64,
        visit: &mut dyn FnMut(Run) -> ControlFlow<(), f64>,
    ) -> ControlFlow<()> {
        let scale = self.units.scale;
        let shrink = normalizer(max_norm(&path.direction));
        let mut own = Path {
            start: self.units.of(&path.start),
            direction: path.direction * shrink,
            half: path.half * scale,
        };
        let speed = scale / shrink;
        let mut skipped = 0.0;
        if !(sum_norm(&own.start) < FAR) {
            let Some(time) = path.time_before(&self.bounds) else { return Continue(()) };
            skipped = time;
            own.half.add_scalar_mut(WIDE_ERROR * (sum_norm(&own.start) + time * speed));
            own.start += own.direction * (time * speed);
        }
        let is_ordinary = sum_norm(&own.start) + sum_norm(&own.half) < FARTHEST
            && speed.is_normal()
            && (0.5..8.0).contains(&sum_norm(&own.direction));
        if !is_ordinary {
            return self.near(&Bounds::everything().into(), 0.0, Order::Any, visit);
        }

        let slabs = Slabs::new(&own);
        let to_limit = |t: f64| ((t - skipped) * (speed * (1.0 + CAST_ERROR))) as f32 + TINY;
        on_wide_lanes!(self.level, simd => best_first(
            &self.nodes,
            to_limit(max_t),
            #[inline(always)]
            |index, limit| self.with_node(index, #[inline(always)] |node| slabs.score(simd, node, limit)),
            #[inline(always)]
            |run| visit(run).map_continue(to_limit),
        ))
    }
}
