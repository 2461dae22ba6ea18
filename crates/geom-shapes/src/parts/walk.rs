//! The walk of two shapes down to their bodies, and of two bodies down to their pieces.

use super::node::{Branch, Leaves, Node};
use super::region::{Flow, Region};
use super::triangles::Triangles;
use arrayvec::ArrayVec;
use core::cell::Cell;
use core::ops::ControlFlow::Continue;
use geom_bvh::fixed::{Corners, FixedTree, PairSearch, Path, RelativeMotion, RelativePose};
use geom_convex::lanes::FourTriangles;
use geom_convex::region::{FrameMap, LocalFrame, QueryRegion, TriangleSieve};
use geom_convex::sweep::LinearSweep;
use geom_convex::tolerance::PLACEMENT;
use geom_core::Real;
use geom_core::internal::simd::on_wide_lanes;
use geom_core::internal::tolerance::loosening;
use geom_core::internal::{V, clamp, is_moderate, length, sum_norm};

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
            // A compound is opened before a mesh, since it may hold one, and two meshes are best opened together.
            [Node::Branch(a), Node::Branch(b)]
                if a.parts.triangles().is_some() && b.parts.triangles().is_none() =>
            {
                self.open(b, 1, nodes[0], descend)
            }
            [Node::Branch(a), Node::Branch(b)] => match self.open_both([a, b], &mut descend) {
                Some(flow) => flow,
                None => self.open(a, 0, nodes[1], descend),
            },
        }
    }

    /// Pairs `other` with each part of `branch` that is within the limit. `side` is the branch's place in the pair.
    fn open<T: Real>(
        &self,
        branch: &Branch<T>,
        side: usize,
        other: &Node<T>,
        mut visit: impl FnMut([&Node<T>; 2]) -> Flow,
    ) -> Flow {
        let around = QueryRegion::new(&branch.frame, &other.envelope());
        let swept = self.swept::<T>(&around, &branch.frame, side);
        let is_timed = swept.is_some();
        let limit = || if is_timed { self.get() } else { self.distance::<T>() };
        branch.parts.search(&swept.unwrap_or(Region::Near(&around)), limit(), &mut |key| {
            branch.with_child(key, |child| visit(if side == 0 { [child, other] } else { [other, child] }))?;
            Continue(limit())
        })
    }

    /// The motion of the shape at the other place, as the branch at place `side` of the pair sees it. `None` if there
    /// is no sweep, or its numbers are extreme.
    fn motion<T: Real>(&self, frame: &LocalFrame, side: usize) -> Option<RelativeMotion> {
        let sweep = self.sweep.filter(|sweep| is_moderate(sum_norm(&sweep.displacement)))?;
        let displacement = frame.axes.to_local(&sweep.displacement) * if side == 0 { -1.0 } else { 1.0 };
        let margin = sweep.margin * loosening::<T>() + PLACEMENT * f64::EPSILON * sum_norm(&displacement);
        Some(RelativeMotion { displacement, margin })
    }

    /// Where a piece goes in that motion.
    fn swept<'r, T: Real>(
        &self,
        piece: &'r QueryRegion<'r>,
        frame: &LocalFrame,
        side: usize,
    ) -> Option<Region<'r>> {
        let RelativeMotion { displacement: direction, margin } = self.motion::<T>(frame, side)?;
        let bounds = Some(piece.bounds()).filter(|bounds| bounds.is_finite())?;
        let half = ((bounds.max - bounds.min) * 0.5).add_scalar(margin) * loosening::<T>();
        let path = Path { start: bounds.min.coords * 0.5 + bounds.max.coords * 0.5, direction, half };
        Some(Region::Swept { path, piece, margin })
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

    /// Pairs the triangles of two branches that are within the limit, by going down both trees at once. `None` if
    /// they are not both of triangles, or their numbers are extreme.
    fn open_both<T: Real>(
        &self,
        [a, b]: [&Branch<T>; 2],
        visit: &mut impl FnMut([&Node<T>; 2]) -> Flow,
    ) -> Option<Flow> {
        let (first, second) = a.parts.triangles().zip(b.parts.triangles())?;
        let FrameMap { axes, offset, error } = a.frame.map_from(&b.frame);
        let pivots = [a.frame.pivot, b.frame.pivot];
        let pose = RelativePose { axes, offset: pivots[0] + offset - axes.to_world(&pivots[1]), error };
        let motion = self.motion::<T>(&a.frame, 0);
        let corners: [Corners; 2] =
            [&|position| first.corners_at(position), &|position| second.corners_at(position)];
        let search = PairSearch::new([&first.tree, &second.tree], corners, &pose, motion.as_ref())?;
        let limit = || if motion.is_some() { self.get() } else { self.distance::<T>() };

        let mut sieve = TriangleSieve::new(error);
        let mut stay_apart = |ours: &[V; 3], theirs: &[V; 3]| match &motion {
            Some(motion) => sieve.stay_apart(ours, &(motion.displacement * -limit()), theirs, motion.margin),
            None => sieve.stay_apart(ours, &V::zeros(), theirs, limit()),
        };
        Some(search.run(limit(), &mut |[our_run, their_run]| {
            let (our_leaf, their_leaf) = (first.leaf(our_run), second.lanes(their_run));
            let must_meet = motion.is_none() && limit() == 0.0;
            let mut candidates = ArrayVec::<_, { FixedTree::LONGEST_RUN * FixedTree::LONGEST_RUN }>::new();
            on_wide_lanes!(second.tree.level(), simd => {
                let four = FourTriangles::new(simd, &second.gather(their_leaf));
                let theirs = four.relative_to(&pivots[1]).moved(&axes, &offset);
                for i in our_leaf {
                    let [a, b, c] = first.corners(i.corners);
                    let ours = [a - pivots[0], b - pivots[0], c - pivots[0]];
                    let missing = if must_meet { theirs.missing(&ours, error) } else { 0 };
                    for (lane, j) in their_leaf.except(missing) {
                        candidates.push(([i.index(), j.index()], [ours, theirs.lane(lane)]));
                    }
                }
            });
            for ([i, j], [ours, theirs]) in &candidates {
                if !stay_apart(ours, theirs) {
                    a.with_child(*i as u64, |first| {
                        b.with_child(*j as u64, |second| visit([first, second]))
                    })?;
                }
            }
            Continue(limit())
        }))
    }
}
