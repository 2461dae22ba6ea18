//! One tree against another that is turned and moved, and may be on the move.

use super::best_first::{MOST_WAITING, Scores};
use super::cells::{Cells, Directions, ERROR, Intervals, TILT, TINY, squared_limit};
use super::fitted::{BoxPairs, FittedBox, FittedNode};
use super::fitting::Corners;
use super::node::{Child, Node, Run, WIDTH};
use super::tree::FixedTree;
use alloc::borrow::Cow;
use arrayvec::ArrayVec;
use core::ops::ControlFlow::{self, Continue};
use geom_core::internal::simd::{Simd, SimdBase, SimdMask, f32x8, on_wide_lanes};
use geom_core::internal::{Axes, V, is_moderate, narrow, normalizer, sum_norm};
use nalgebra::Vector3;

/// A search that has taken this many steps for each triangle has cost about what it does to fit boxes to them.
const STEPS_PER_FIT: u64 = 2;

/// A rigid motion `x ↦ axes x + offset`, which is within `error` of the true one on the trees concerned.
#[allow(missing_docs, reason = "the type's own comment names the fields")]
pub struct RelativePose {
    pub axes: Axes,
    pub offset: V,
    pub error: f64,
}

/// How the second tree moves in the frame of the first, by time 1, and how near counts as meeting.
#[allow(missing_docs, reason = "the type's own comment names the fields")]
pub struct RelativeMotion {
    pub displacement: V,
    pub margin: f64,
}

/// The other tree, as one of the two sees it. Lengths are in units that both share.
struct Viewpoint {
    /// What takes this tree's own units to those.
    factor: f32,
    axes: Axes<f32>,
    magnitudes: Axes<f32>,
    directions: Directions,
    offset: Vector3<f32>,
    /// The offset along the other's axes.
    own_offset: Vector3<f32>,
    velocity: Vector3<f32>,
    /// One over its velocity, along this tree's axes and along its own.
    slowness: [[f32; 3]; 2],
}

impl Viewpoint {
    fn new(factor: f64, axes: &Axes, offset: &V, velocity: &V) -> Self {
        let inverse = |velocity: V| velocity.map(|x| (1.0 / (x + TILT.copysign(x))) as f32).into();
        Self {
            factor: factor as f32,
            axes: axes.cast(),
            magnitudes: Axes(axes.0.map(|axis| axis.abs())).cast(),
            directions: axes.into(),
            offset: narrow(offset),
            own_offset: narrow(&axes.to_local(offset)),
            velocity: narrow(velocity),
            slowness: [inverse(*velocity), inverse(axes.to_local(velocity))],
        }
    }
}

/// One child's bounds.
struct Cell {
    child: Child,
    center: Vector3<f32>,
    half: Vector3<f32>,
}

/// A key, and then a node's index times the width plus a lane, for each tree.
type Entry = (u32, [u32; 2]);

/// A search for the pairs of leaves of triangles that are near each other, or that meet during a motion.
pub struct PairSearch<'a> {
    trees: [&'a FixedTree; 2],
    corners: [Corners<'a>; 2],
    viewpoints: [Viewpoint; 2],
    /// What takes lengths to the units that both share.
    scale: f64,
    /// The error of the pose, and the margin of a motion.
    padding: f32,
    is_timed: bool,
}

impl<'a> PairSearch<'a> {
    /// The second tree is at `pose` in the frame of the first. `None` if the numbers are extreme.
    pub fn new(
        trees: [&'a FixedTree; 2],
        corners: [Corners<'a>; 2],
        pose: &RelativePose,
        motion: Option<&RelativeMotion>,
    ) -> Option<Self> {
        let [first, second] = trees.map(|tree| tree.units);
        let offset = pose.offset + pose.axes.to_world(&second.origin) - first.origin;
        let (velocity, margin) =
            motion.map_or((V::zeros(), 0.0), |motion| (motion.displacement, motion.margin));
        let travel = sum_norm(&offset) + sum_norm(&velocity) + margin;
        let size = 1.0 / first.scale + 1.0 / second.scale + travel;
        let scale = normalizer(size);
        let origins = sum_norm(&first.origin) + sum_norm(&second.origin) + sum_norm(&pose.offset);
        let padding = pose.error + 8.0 * f64::EPSILON * origins + f64::from(ERROR) * travel + margin;

        let (offset, velocity) = (offset * scale, velocity * scale);
        let inverse = pose.axes.transposed();
        let viewpoints = [
            Viewpoint::new(scale / first.scale, &pose.axes, &offset, &velocity),
            Viewpoint::new(
                scale / second.scale,
                &inverse,
                &-inverse.to_world(&offset),
                &-inverse.to_world(&velocity),
            ),
        ];
        (is_moderate(size) && padding < size).then(|| Self {
            trees,
            corners,
            viewpoints,
            scale,
            padding: (padding * scale) as f32 + TINY,
            is_timed: motion.is_some(),
        })
    }

    /// Visits at least the pairs of leaves within a limit, nearer ones first. That is a distance, or with a motion a
    /// time. It starts as `limit`, and becomes whatever `visit` returns.
    #[inline(never)]
    pub fn run(
        &self,
        limit: f64,
        visit: &mut dyn FnMut([Run; 2]) -> ControlFlow<(), f64>,
    ) -> ControlFlow<()> {
        on_wide_lanes!(self.trees[0].level, simd => self.walk(simd, limit, visit))
    }

    #[inline(always)]
    fn walk<S: Simd>(
        &self,
        simd: S,
        limit: f64,
        visit: &mut dyn FnMut([Run; 2]) -> ControlFlow<(), f64>,
    ) -> ControlFlow<()> {
        let to_key = |limit: f64| {
            if self.is_timed {
                limit as f32 * (1.0 + ERROR) + TINY
            } else {
                squared_limit(limit * self.scale)
            }
        };
        let mut limit = to_key(limit);
        let mut waiting = ArrayVec::<Entry, { 2 * MOST_WAITING }>::new();
        let mut slots = [0; 2];
        let mut patience = self.patience();
        let mut fitted = None;
        loop {
            if patience == 0 {
                fitted = Some([self.fitted(0), self.fitted(1)]);
            }
            patience = patience.wrapping_sub(1);

            let cells = [self.cell(0, slots[0]), self.cell(1, slots[1])];
            let [is_first_leaf, is_second_leaf] = [cells[0].child.is_leaf(), cells[1].child.is_leaf()];
            if is_first_leaf & is_second_leaf {
                limit = to_key(visit([cells[0].child.run(), cells[1].child.run()])?);
            } else {
                // The larger is opened.
                let side = usize::from(
                    is_first_leaf | (!is_second_leaf & (cells[1].half.sum() > cells[0].half.sum())),
                );
                let index = cells[side].child.0;
                let mut scores = self.trees[side].with_node(
                    index as usize,
                    #[inline(always)]
                    |node| self.score(simd, &self.viewpoints[side], node, &cells[1 - side], limit),
                );
                if let Some(fitted) = &fitted
                    && scores.found != 0
                {
                    let slot = slots[1 - side] as usize;
                    let other = fitted[1 - side][slot / WIDTH].get(slot % WIDTH);
                    scores = scores.and(self.score_fitted(
                        simd,
                        side,
                        &fitted[side][index as usize],
                        &other,
                        limit,
                    ));
                }
                let entry = |key: u32, lane: usize| {
                    let slot = index * WIDTH as u32 + lane as u32;
                    (key, core::hint::select_unpredictable(side == 0, [slot, slots[1]], [slots[0], slot]))
                };
                if let Some((_, nearest)) = scores.sort_into(&mut waiting, entry) {
                    slots = nearest;
                    continue;
                }
            }
            slots = loop {
                let Some((key, slots)) = waiting.pop() else { return Continue(()) };
                if f32::from_bits(key) <= limit {
                    break slots;
                }
            };
        }
    }

    /// How many steps to take with the trees' own bounds alone. Most searches end long before.
    fn patience(&self) -> u64 {
        let unfitted = self.trees.iter().filter(|tree| tree.fitted.is_empty());
        unfitted.map(|tree| STEPS_PER_FIT * tree.len as u64).sum()
    }

    #[cold]
    fn fitted(&self, side: usize) -> Cow<'a, [FittedNode]> {
        let tree = self.trees[side];
        if tree.fitted.is_empty() { tree.fit(self.corners[side]).into() } else { tree.fitted[..].into() }
    }

    /// The boxes of a node on one `side` against a box of the other tree.
    #[inline(always)]
    fn score_fitted<S: Simd>(
        &self,
        simd: S,
        side: usize,
        node: &FittedNode,
        other: &FittedBox,
        limit: f32,
    ) -> Scores {
        let (view, factor) = (&self.viewpoints[side], self.viewpoints[1 - side].factor);
        let [x, y, z] = &other.axes.0;
        let center = other.center * factor;
        let other = FittedBox {
            center: view.axes.to_world(&center) + view.offset,
            axes: Axes([view.axes.to_world(x), view.axes.to_world(y), view.axes.to_world(z)]),
            half: other.half * factor,
        };
        let padding = self.padding + ERROR * sum_norm(&center);
        let pairs = BoxPairs::new(simd, node, view.factor, &other, padding, sum_norm(&view.velocity));
        if self.is_timed {
            return pairs.times(node, &view.velocity, limit);
        }
        let squares = pairs.squares();
        Scores { keys: squares.to_array(), found: squares.simd_le(limit).to_bitmask() }
    }

    #[inline(always)]
    fn cell(&self, side: usize, slot: u32) -> Cell {
        let lane = slot as usize % WIDTH;
        let corner = |[x, y, z]: &[[f32; WIDTH]; 3]| Vector3::new(x[lane], y[lane], z[lane]);
        let factor = 0.5 * self.viewpoints[side].factor;
        self.trees[side].with_node(
            slot as usize / WIDTH,
            #[inline(always)]
            |node| {
                let (low, high) = (corner(&node.sides[0]), corner(&node.sides[1]));
                Cell {
                    child: node.children[lane],
                    center: (high + low) * factor,
                    half: (high - low) * factor,
                }
            },
        )
    }

    /// The children of a node against a cell of the other tree.
    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, view: &Viewpoint, node: &Node, other: &Cell, limit: f32) -> Scores {
        let half = other.half.add_scalar(ERROR * (sum_norm(&other.center) + other.half.sum()) + self.padding);
        let around = |center: Vector3<f32>, half: Vector3<f32>| Intervals {
            low: (center - half).into(),
            high: (center + half).into(),
        };
        let aligned =
            around(view.axes.to_world(&other.center) + view.offset, view.magnitudes.to_world(&half));
        let turned = around(other.center + view.own_offset, half);
        let cells = Cells::new(simd, node, view.factor);
        if !self.is_timed {
            let squares = cells.squares_to_turned(simd, &view.directions, &turned);
            let squares = squares.max(cells.squares_to_aligned(simd, &aligned));
            return Scores {
                keys: squares.to_array(),
                found: squares.simd_le(limit).to_bitmask() & node.used(simd),
            };
        }

        let mut window = Window { entry: f32x8::splat(simd, 0.0), exit: f32x8::splat(simd, limit) };
        for axis in 0..3 {
            window.narrow([cells.center[axis], cells.half[axis]], &aligned, axis, view.slowness[0][axis]);
            window.narrow(cells.along(view.directions.0[axis]), &turned, axis, view.slowness[1][axis]);
        }
        let found = window.entry.simd_le(window.exit).to_bitmask() & node.used(simd);
        Scores { keys: window.entry.to_array(), found }
    }
}

/// The times between which a moving box overlaps each child on every axis so far.
struct Window<S: Simd> {
    entry: f32x8<S>,
    exit: f32x8<S>,
}

impl<S: Simd> Window<S> {
    #[inline(always)]
    fn narrow(&mut self, [place, reach]: [f32x8<S>; 2], moving: &Intervals, axis: usize, slowness: f32) {
        let first = (place - reach - moving.high[axis]) * slowness;
        let second = (place + reach - moving.low[axis]) * slowness;
        self.entry = self.entry.max(first.min(second));
        self.exit = self.exit.min(first.max(second));
    }
}
