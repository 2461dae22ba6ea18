//! The leaves near a convex shape.

use super::best_first::{Scores, best_first};
use super::breadth_first::breadth_first;
use super::cells::{Cells, Directions, ERROR, FARTHEST, Intervals, squared_limit, squares_to_aligned};
use super::fitted::{BoxPairs, FittedBox, FittedNode};
use super::node::{Node, Run};
use super::tree::{FixedTree, Units};
use core::ops::ControlFlow;
use geom_core::Bounds;
use geom_core::internal::simd::{Simd, SimdBase, SimdMask, f32x8, on_wide_lanes};
use geom_core::internal::{Axes, V, clamp, narrow};

/// A node is tested against the shape itself if it is smaller than this share of it. A box around a larger node's
/// neighbour is nearly as good.
const SMALL_NODE: f64 = 0.25;
/// A region this many times as long as it is wide passes slivers that only an axis across both can show it to miss.
const LONG: f32 = 8.0;

/// The order in which a search visits leaves. Either is the same on every CPU.
#[derive(Clone, Copy)]
pub enum Order {
    /// For a limit that shrinks.
    NearestFirst,
    /// Faster, for a limit that stays.
    Any,
}

/// What a tree knows of a convex shape: that it is within `radius` of a core, and what that core is in.
#[derive(Clone, Copy)]
pub struct Envelope<'a> {
    /// Holds the core. It may be infinite.
    pub bounds: Bounds<f64>,
    /// Holds the core too.
    pub turned: Option<TurnedBox>,
    /// For a core that fills little of those.
    pub support: Option<&'a dyn Support>,
    /// How far the shape extends beyond the core.
    pub radius: f64,
}

/// The points whose offset from `origin` is between `low` and `high` on each axis. An end may be infinite.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the type's own comment names the fields")]
pub struct TurnedBox {
    pub origin: V,
    pub axes: Axes,
    pub low: V,
    pub high: V,
}

/// A convex core that finds planes between itself and a point.
pub trait Support {
    /// About its length.
    fn size(&self) -> f64;
    /// A unit vector from the core roughly towards `point`, and the core's farthest point along it. The gap should
    /// be within about `tolerance` of the widest.
    fn facing(&self, point: &V, tolerance: f64) -> Option<[V; 2]>;
}

impl From<Bounds<f64>> for Envelope<'_> {
    #[inline(always)]
    fn from(bounds: Bounds<f64>) -> Self {
        Self { bounds, turned: None, support: None, radius: 0.0 }
    }
}

/// An envelope in the tree's units.
pub(super) struct Probe<'a> {
    aligned: Intervals,
    turned: Option<(Directions, Intervals)>,
    support: Option<&'a dyn Support>,
    pub units: Units,
}

impl<'a> Probe<'a> {
    #[inline(always)]
    pub fn new(Envelope { bounds, turned, support, .. }: &Envelope<'a>, units: Units) -> Self {
        let turned = turned.as_ref().map(|TurnedBox { origin, axes, low, high }| {
            let offset = axes.to_local(&(origin - units.origin));
            (
                axes.into(),
                Intervals::around(&((low + offset) * units.scale), &((high + offset) * units.scale)),
            )
        });
        let aligned = Intervals::around(&units.of(&bounds.min.coords), &units.of(&bounds.max.coords));
        Self { aligned, turned, support: *support, units }
    }

    #[inline(always)]
    fn score_in<S: Simd>(&self, simd: S, tree: &FixedTree, index: usize, limit: f32) -> Scores {
        tree.with_node(
            index,
            #[inline(always)]
            |node| self.score(simd, node, tree.fitted.get(index), limit),
        )
    }

    #[inline(always)]
    pub fn score<S: Simd>(&self, simd: S, node: &Node, fitted: Option<&FittedNode>, limit: f32) -> Scores {
        let mut squares = squares_to_aligned(simd, node, &self.aligned);
        let mut found = squares.simd_le(limit).to_bitmask() & node.used(simd);
        if let Some((axes, intervals)) = &self.turned {
            let cells = Cells::new(simd, node, 1.0);
            squares = squares.max(cells.squares_to_turned(simd, axes, intervals));
            found &= squares.simd_le(limit).to_bitmask();
            if let Some(support) = self.support
                && found != 0
                && let Some(to_plane) = self.squares_to_core(simd, node, &cells, support)
            {
                squares = squares.max(to_plane);
                found &= squares.simd_le(limit).to_bitmask();
            }
        }
        if let Some(fitted) = fitted
            && let Some(around) = FittedBox::around(&self.aligned)
        {
            let pairs = BoxPairs::new(simd, fitted, 1.0, &around, 0.0, 0.0);
            let is_long = around.half.max() > LONG * around.half.min() + ERROR;
            squares = squares.max(if is_long { pairs.squares() } else { pairs.squares_by_own_faces() });
            found &= squares.simd_le(limit).to_bitmask();
        }
        Scores { keys: squares.to_array(), found }
    }

    /// A bound from the plane between the core and the node's middle, if the node is small enough to need one.
    #[inline(always)]
    fn squares_to_core<S: Simd>(
        &self,
        simd: S,
        node: &Node,
        cells: &Cells<S>,
        support: &dyn Support,
    ) -> Option<f32x8<S>> {
        let Units { origin, scale } = self.units;
        let (mut low, mut high) = (V::zeros(), V::zeros());
        for axis in 0..3 {
            low[axis] = node.side(simd, 0, axis).reduce_min().into();
            high[axis] = node.side(simd, 1, axis).reduce_max().into();
        }
        let size = (high - low).max() / scale;
        if !(size < SMALL_NODE * support.size()) {
            return None;
        }
        let [normal, farthest] =
            support.facing(&(origin + (low + high) * (0.5 / scale)), SMALL_NODE * size)?;
        let height = -clamp(-normal.dot(&self.units.of(&farthest)), -f64::INFINITY, FARTHEST);
        Some(cells.squares_to_plane(narrow(&normal).into(), height as f32))
    }
}

impl FixedTree {
    /// Visits at least the leaves within a limit of a shape. The limit starts as `distance`, and becomes whatever
    /// `visit` returns.
    #[inline(never)]
    pub fn near(
        &self,
        envelope: &Envelope,
        distance: f64,
        order: Order,
        visit: &mut dyn FnMut(Run) -> ControlFlow<(), f64>,
    ) -> ControlFlow<()> {
        let probe = Probe::new(envelope, self.units);
        let to_limit = |distance: f64| squared_limit((distance + envelope.radius) * self.units.scale);
        let (nodes, limit) = (&self.nodes, to_limit(distance));
        let visit = |run| visit(run).map_continue(to_limit);
        on_wide_lanes!(self.level, simd => match order {
            Order::NearestFirst => best_first(
                nodes,
                limit,
                #[inline(always)]
                |index, limit| probe.score_in(simd, self, index, limit),
                visit,
            ),
            Order::Any => breadth_first(
                simd,
                nodes,
                limit,
                #[inline(always)]
                |index, limit| probe.score_in(simd, self, index, limit).found,
                visit,
            ),
        })
    }
}
