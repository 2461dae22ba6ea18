//! The walk of two shapes down to their bodies, and of two bodies down to their pieces.

use super::node::{Branch, Leaves, Node};
use super::view::{Flow, Region, View};
use core::cell::Cell;
use core::ops::ControlFlow::Continue;
use geom_bvh::{Bvh, LeafId, RelativePose};
use geom_convex::filter::triangles::{by_centroids, triangle_triangle};
use geom_convex::region::{FrameMap, LocalFrame};
use geom_convex::sweep::LinearSweep;
use geom_convex::tolerance::PLACEMENT;
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::tolerance::loosening;
use geom_core::internal::{V, clamp, is_moderate, length, round_up, sum_norm};
use geom_core::{Bounds, Real};
use geom_exact::Verdict;

/// A sweep is short if it goes at most this share of the smaller shape's reach, about the size of a small triangle.
const SHORT_SWEEP: f64 = 0.02;

/// Which pairs a walk must reach. A visitor lowers the limit as it finds better answers.
pub struct SearchLimit<'a> {
    /// The greatest distance, or with a sweep the latest time.
    limit: Cell<f64>,
    /// The motion of the first shape.
    sweep: Option<&'a LinearSweep>,
}

impl<'a> SearchLimit<'a> {
    pub fn within(distance: f64) -> Self {
        Self { limit: Cell::new(distance), sweep: None }
    }

    pub fn along(sweep: &'a LinearSweep) -> Self {
        Self { limit: Cell::new(1.0), sweep: Some(sweep) }
    }

    #[inline]
    pub fn get(&self) -> f64 {
        self.limit.get()
    }

    /// It stops at zero, since pairs that meet cannot be told apart by their bounds.
    #[inline]
    pub fn lower_to(&self, limit: f64) {
        self.limit.set(clamp(limit, 0.0, self.get()));
    }

    /// Opens compounds, and visits the pairs of bodies.
    pub fn bodies<T: Real>(
        &self,
        nodes: [&Node<T>; 2],
        visit: &mut dyn FnMut([&Node<T>; 2]) -> Flow,
    ) -> Flow {
        let compound =
            |side: usize| Some((side, nodes[side].branch().filter(|branch| branch.sheet().is_none())?));
        match compound(0).or_else(|| compound(1)) {
            Some((side, branch)) => {
                self.open(branch, side, nodes[1 - side], |nodes| self.bodies(nodes, visit))
            }
            None => visit(nodes),
        }
    }

    /// Opens everything, and visits the pairs of pieces.
    pub fn pieces<T: Real>(&self, nodes: [&Node<T>; 2], visit: &mut dyn FnMut(Leaves) -> Flow) -> Flow {
        // The recursion's last step is taken in line, since it is taken for every facet.
        let mut descend = |nodes: [&Node<T>; 2]| match nodes {
            [Node::Leaf(a), Node::Leaf(b)] => visit(Leaves([a, b])),
            _ => self.pieces(nodes, visit),
        };
        match nodes {
            [Node::Leaf(_), Node::Leaf(_)] => descend(nodes),
            [Node::Branch(a), Node::Leaf(_)] => self.open(a, 0, nodes[1], descend),
            [Node::Leaf(_), Node::Branch(b)] => self.open(b, 1, nodes[0], descend),
            [Node::Branch(a), Node::Branch(b)] => match a.parts.tree().zip(b.parts.tree()) {
                Some(trees) if !self.is_long_for([a, b]) => self.open_both([a, b], trees.into(), descend),
                Some(_) if b.parts.part_count() < a.parts.part_count() => self.open(b, 1, nodes[0], descend),
                Some(_) | None => self.open(a, 0, nodes[1], descend),
            },
        }
    }

    /// Whether a sweep is too long to search two trees together. That goes by distance alone, and would reach
    /// nearly every pair.
    fn is_long_for<T: Real>(&self, branches: [&Branch<T>; 2]) -> bool {
        let reach = branches.map(|branch| branch.parts.reach());
        self.sweep.is_some_and(|sweep| length(&sweep.displacement) > SHORT_SWEEP * reach[0].min(reach[1]))
    }

    /// Pairs `other` with each part of `branch` that is within the limit. `side` is the branch's place in the pair.
    fn open<T: Real>(
        &self,
        branch: &Branch<T>,
        side: usize,
        other: &Node<T>,
        mut visit: impl FnMut([&Node<T>; 2]) -> Flow,
    ) -> Flow {
        let around = branch.frame.region(&other.envelope());
        let path = self.path::<T>(&around.bounds, &branch.frame, side);
        let is_timed = path.is_some();
        let limit = || if is_timed { self.get() } else { self.distance::<T>() };
        branch.parts.search(&path.unwrap_or(Region::Near(&around)), limit(), &mut |index| {
            branch
                .with_child(index, |child| visit(if side == 0 { [child, other] } else { [other, child] }))?;
            Continue(limit())
        })
    }

    /// Where `bounds` go during the sweep, as the branch at place `side` of the pair sees it. `None` if there
    /// is no sweep, or its numbers are extreme.
    fn path<T: Real>(
        &self,
        bounds: &Bounds<f64>,
        frame: &LocalFrame,
        side: usize,
    ) -> Option<Region<'static>> {
        let sweep =
            self.sweep.filter(|sweep| bounds.is_finite() && is_moderate(sum_norm(&sweep.displacement)))?;
        let direction = frame.axes.to_local(&sweep.displacement) * if side == 0 { -1.0 } else { 1.0 };
        let padding = sweep.margin + PLACEMENT * f64::EPSILON * sum_norm(&direction);
        let half = ((bounds.max - bounds.min) * 0.5).add_scalar(padding) * loosening::<T>();
        Some(Region::Along { start: bounds.min.coords * 0.5 + bounds.max.coords * 0.5, direction, half })
    }

    /// The limit as a distance between the shapes where they start.
    #[inline]
    fn distance<T: Real>(&self) -> f64 {
        let distance = match self.sweep {
            Some(sweep) => sweep.margin + length(&sweep.displacement) * self.get(),
            None => self.get(),
        };
        distance * loosening::<T>()
    }

    /// Pairs the parts of two branches that are within the limit, by going down both trees at once.
    fn open_both<T: Real>(
        &self,
        [a, b]: [&Branch<T>; 2],
        [tree_a, tree_b]: [&Bvh<T>; 2],
        mut visit: impl FnMut([&Node<T>; 2]) -> Flow,
    ) -> Flow {
        let b_to_a = a.frame.map_from(&b.frame);
        let pivots = [a.frame.pivot, b.frame.pivot];
        let mut visit_parts = |i: usize, view_a: &View<T>, j: usize, view_b: &View<T>| {
            if are_triangles_apart([view_a, view_b], &pivots, &b_to_a, self.distance::<T>()) {
                return Continue(());
            }
            a.visit_child(i, view_a, |first| b.visit_child(j, view_b, |second| visit([first, second])))
        };
        let FrameMap { axes, offset, error } = b_to_a;
        let b_in_a = RelativePose { axes, offset: pivots[0] + offset - axes.to_world(&pivots[1]), error };
        tree_a.nearest_pairs(tree_b, &b_in_a, round_up(self.distance::<T>()), |i: LeafId, j: LeafId| {
            let (i, j) = (i.index(), j.index());
            a.parts.with_part(i, &mut |view_a| {
                b.parts.with_part(j, &mut |view_b| visit_parts(i, &view_a, j, &view_b))
            })?;
            Continue(round_up(self.distance::<T>()))
        })
    }
}

/// Whether two parts are triangles that a filter proves more than `distance` apart, which costs less than placing
/// them as a pair.
#[inline]
fn are_triangles_apart<T: Real>(
    views: [&View<T>; 2],
    pivots: &[V; 2],
    b_to_a: &FrameMap,
    distance: f64,
) -> bool {
    let corners = |side: usize| match views[side] {
        View::Convex(piece @ ConvexPiece { core: Core::Triangle([a, b, c]), .. })
            if piece.radius() == 0.0 =>
        {
            Some([a - pivots[side], b - pivots[side], c - pivots[side]])
        }
        View::Empty | View::Convex(_) | View::Parts(_) => None,
    };
    let (Some([origin, a1, a2]), Some([b0, b1, b2])) = (corners(0), corners(1)) else { return false };
    let first = [a1 - origin, a2 - origin];
    let shift = b_to_a.offset - origin;
    let mapped = |corner: V| b_to_a.axes.to_world(&corner) + shift;
    let second = [mapped(b0), mapped(b1), mapped(b2)];
    let size = first.iter().chain(&second).map(sum_norm).sum::<f64>() + b_to_a.error;
    let verdict = if distance == 0.0 {
        triangle_triangle(&first, &second, size, b_to_a.error).verdict()
    } else {
        by_centroids(&first, &second, distance, b_to_a.error)
    };
    is_moderate(size) && verdict == Verdict::Apart
}
