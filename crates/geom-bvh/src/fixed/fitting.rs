//! Fitting a turned box to the triangles under each child of a tree.

use super::fitted::{FittedBox, FittedNode};
use super::node::{Child, Run, WIDTH};
use super::tree::FixedTree;
use alloc::{vec, vec::Vec};
use geom_core::internal::{Axes, V, narrow, perpendicular, reject, stable_cross, unit};

/// Gives the corners of the triangle at a position in the tree's order.
pub type Corners<'a> = &'a dyn Fn(usize) -> [V; 3];

/// Triangles are slivers if their bounds have this many times their own area.
const SLIVER_SLACK: f64 = 64.0;
/// That is judged on about this many. A tree with fewer is cheap to search however they lie.
const SAMPLES: usize = 127;
/// Two axes whose cosine is below this are at a right angle, as far as `f32` can tell.
const SQUARE: f64 = 1e-12;

impl FixedTree {
    /// Fits boxes for all later searches, if the items are slivers that lie askew. The bounds of those all overlap.
    pub fn fit_if_slivers(&mut self, corners: Corners) {
        if self.len < SAMPLES {
            return;
        }
        let (mut of_bounds, mut own) = (0.0, 0.0);
        for position in (0..self.len).step_by(self.len / SAMPLES) {
            let [a, b, c] = self.in_units(corners(position));
            let size = a.sup(&b).sup(&c) - a.inf(&b).inf(&c);
            of_bounds += size.dot(&size.yzx());
            own += 0.5 * (b - a).cross(&(c - a)).norm();
        }
        if of_bounds > SLIVER_SLACK * own {
            self.fitted = self.fit(corners);
        }
    }

    /// Whether it has fitted boxes.
    pub fn has_slivers(&self) -> bool {
        !self.fitted.is_empty()
    }

    /// One for each node.
    #[cold]
    pub(super) fn fit(&self, corners: Corners) -> Vec<FittedNode> {
        let triangles: Vec<_> = (0..self.len).map(|position| self.in_units(corners(position))).collect();
        let mut fitted = vec![FittedNode::EMPTY; self.nodes.len()];
        self.fit_under(Child(0), &triangles, &mut fitted);
        fitted
    }

    fn in_units(&self, corners: [V; 3]) -> [V; 3] {
        corners.map(|corner| self.units.of(&corner))
    }

    /// Returns the positions of all that is under a child.
    fn fit_under(&self, child: Child, triangles: &[[V; 3]], fitted: &mut [FittedNode]) -> Run {
        if child.is_leaf() {
            return child.run();
        }
        let node = &self.nodes[child.0 as usize];
        let (mut start, mut end) = (self.len, 0);
        for lane in (0..WIDTH).filter(|&lane| node.is_used(lane)) {
            let run = self.fit_under(node.children[lane], triangles, fitted);
            (start, end) = (start.min(run.start), end.max(run.end));
            fitted[child.0 as usize].set(lane, &box_around(triangles[run].as_flattened()));
        }
        start..end
    }
}

/// Its first axis joins two points that are far apart, and its last is across their plane with a third.
fn box_around(points: &[V]) -> FittedBox {
    let start = farthest(points, |point| point - points[0]);
    let along = unit(&(farthest(points, |point| point - start) - start)).unwrap_or(V::x());
    let aside = farthest(points, |point| reject(&(point - start), &along)) - start;
    let normal = unit(&stable_cross(&along, &aside))
        .filter(|normal| normal.dot(&along).abs() < SQUARE)
        .unwrap_or_else(|| perpendicular(&along));
    let axes = Axes([along, normal.cross(&along), normal]);

    let (mut low, mut high) = (V::repeat(f64::INFINITY), V::repeat(f64::NEG_INFINITY));
    for point in points {
        let local = axes.to_local(point);
        (low, high) = (low.inf(&local), high.sup(&local));
    }
    let center = axes.to_world(&((low + high) * 0.5));
    FittedBox { center: narrow(&center), axes: axes.cast(), half: narrow(&((high - low) * 0.5)) }
}

/// The point with the longest `offset`.
fn farthest(points: &[V], offset: impl Fn(&V) -> V) -> V {
    let squares = points.iter().map(|point| (point, offset(point).norm_squared()));
    *squares.fold((&points[0], 0.0), |best, next| if next.1 > best.1 { next } else { best }).0
}
