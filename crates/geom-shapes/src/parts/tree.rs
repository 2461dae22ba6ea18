//! [`Parts::search`](super::Parts::search) for the shapes that keep their parts in a tree.

use super::region::{Flow, Region};
use alloc::vec::Vec;
use core::iter::repeat_n;
use core::ops::ControlFlow::{self, Continue};
use geom_bvh::fixed::{FixedTree, Order, Run};
use geom_convex::filter::ray_lanes::FourPoints;
use geom_convex::lanes::FourTriangles;
use geom_convex::region::SweptSieve;
use geom_core::internal::simd::{on_wide_lanes, set_bits};
use geom_core::internal::{V, narrow, widen};
use geom_core::{Bounds, Real};
use nalgebra::Point3;

/// Visits the leaves that can be in a region.
#[inline]
fn search_leaves(
    tree: &FixedTree,
    region: &Region,
    limit: f64,
    visit: &mut dyn FnMut(Run) -> ControlFlow<(), f64>,
) -> Flow {
    match region {
        Region::Near(near) => tree.near(&near.envelope(), limit, Order::NearestFirst, visit),
        Region::Along(path) | Region::Swept { path, .. } => tree.along(path, limit, visit),
    }
}

/// The bounds of a tree's items, which were given in `T`.
#[inline]
fn bounds_in<T: Real>(tree: &FixedTree) -> Bounds<T> {
    Bounds::new(narrow(&tree.bounds().min.coords).into(), narrow(&tree.bounds().max.coords).into())
}

/// A tree with one part in each leaf.
pub struct PartTree {
    tree: FixedTree,
    order: Vec<u32>,
}

impl PartTree {
    pub fn new<T: Real>(bounds: &[Bounds<T>]) -> Self {
        let (tree, order) = FixedTree::new(bounds.len(), 1, |index| bounds[index]);
        Self { tree, order }
    }

    pub fn bounds<T: Real>(&self) -> Bounds<T> {
        bounds_in(&self.tree)
    }

    pub fn search(
        &self,
        region: &Region,
        limit: f64,
        visit: &mut dyn FnMut(usize) -> ControlFlow<(), f64>,
    ) -> Flow {
        search_leaves(&self.tree, region, limit, &mut |run| visit(self.order[run.start] as usize))
    }
}

/// A triangle as a leaf holds it, so that a search reads nothing else before the vertices.
#[derive(Clone, Copy)]
pub struct LeafTriangle {
    pub corners: [u32; 3],
    index: u32,
}

impl LeafTriangle {
    /// Its number among the parts.
    #[inline(always)]
    pub fn index(&self) -> usize {
        self.index as usize
    }
}

/// The triangles of a leaf, and as many of those that follow as fill four lanes.
#[derive(Clone, Copy)]
pub struct LeafLanes<'a> {
    triangles: &'a [LeafTriangle; 4],
    /// One bit for each that is the leaf's own.
    own: u64,
}

impl<'a> LeafLanes<'a> {
    /// Each of its own triangles with its lane, but for those in a mask.
    #[inline(always)]
    pub fn except(self, mask: u64) -> impl Iterator<Item = (usize, &'a LeafTriangle)> {
        set_bits(self.own & !mask).map(move |lane| (lane, &self.triangles[lane % 4]))
    }
}

/// A tree with a few triangles in each leaf.
pub struct TriangleTree<T: Real> {
    pub vertices: Vec<Point3<T>>,
    pub tree: FixedTree,
    /// In the tree's order. The last is repeated to fill the lanes of its leaf.
    triangles: Vec<LeafTriangle>,
}

impl<T: Real> TriangleTree<T> {
    /// The vertices are finite, and the indices in range.
    pub fn new(vertices: Vec<Point3<T>>, triangles: &[[u32; 3]]) -> Self {
        let bounds_of = |index: usize| {
            let [a, b, c] = triangles[index].map(|corner| vertices[corner as usize]);
            let mut bounds = Bounds::empty();
            [bounds.min, bounds.max] = [a.inf(&b).inf(&c), a.sup(&b).sup(&c)];
            bounds
        };
        let (mut tree, order) = FixedTree::new(triangles.len(), FixedTree::LONGEST_RUN, bounds_of);
        tree.fit_if_slivers(&|position| {
            triangles[order[position] as usize].map(|corner| widen(&vertices[corner as usize].coords))
        });
        let padding = repeat_n(&order[order.len() - 1], FixedTree::LONGEST_RUN - 1);
        let triangles = order
            .iter()
            .chain(padding)
            .map(|&index| LeafTriangle { corners: triangles[index as usize], index })
            .collect();
        Self { vertices, tree, triangles }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds<T> {
        bounds_in(&self.tree)
    }

    #[inline(always)]
    pub fn leaf(&self, run: Run) -> &[LeafTriangle] {
        &self.triangles[run]
    }

    #[inline(always)]
    pub fn lanes(&self, run: Run) -> LeafLanes<'_> {
        let triangles = self.triangles[run.start..].first_chunk().expect("the list is padded");
        LeafLanes { triangles, own: (1 << run.len()) - 1 }
    }

    /// The corners of each lane's triangle.
    #[inline(always)]
    pub fn gather(&self, LeafLanes { triangles, .. }: LeafLanes) -> [FourPoints<T>; 3] {
        let corner = |which: usize| {
            let point = |lane: usize| &self.vertices[triangles[lane].corners[which] as usize];
            let (a, b, c, d) = (point(0), point(1), point(2), point(3));
            [[a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z]]
        };
        [corner(0), corner(1), corner(2)]
    }

    #[inline(always)]
    pub fn corners(&self, [a, b, c]: [u32; 3]) -> [V; 3] {
        let vertex = |index: u32| widen(&self.vertices[index as usize].coords);
        [vertex(a), vertex(b), vertex(c)]
    }

    /// Those of the triangle at a position in the tree's order.
    #[inline]
    pub fn corners_at(&self, position: usize) -> [V; 3] {
        self.corners(self.triangles[position].corners)
    }

    /// Visits at least the triangles that are in a region, each with its corners.
    #[inline]
    pub fn search(
        &self,
        region: &Region,
        mut limit: f64,
        mut visit: impl FnMut(usize, &[V; 3]) -> ControlFlow<(), f64>,
    ) -> Flow {
        let sieve = region.swept_sieve(limit);
        search_leaves(&self.tree, region, limit, &mut |run| {
            let leaf = self.lanes(run);
            for (_, triangle) in leaf.except(sieve.as_ref().map_or(0, |sieve| self.sift(leaf, sieve, limit)))
            {
                let corners = self.corners(triangle.corners);
                if !region.excludes(&corners, limit) {
                    limit = visit(triangle.index(), &corners)?;
                }
            }
            Continue(limit)
        })
    }

    fn sift(&self, leaf: LeafLanes, sieve: &SweptSieve, time: f64) -> u64 {
        on_wide_lanes!(self.tree.level(), simd => sieve.clears(&FourTriangles::new(simd, &self.gather(leaf)), time))
    }

    /// Visits at least the triangles that meet some bounds.
    #[inline]
    pub fn overlapping(&self, bounds: Bounds<f64>, mut visit: impl FnMut(usize, &[V; 3]) -> Flow) -> Flow {
        self.tree.near(&bounds.into(), 0.0, Order::Any, &mut |run| {
            for triangle in self.leaf(run) {
                let corners @ [a, b, c] = &self.corners(triangle.corners);
                if (a.inf(b).inf(c) - bounds.max.coords).sup(&(bounds.min.coords - a.sup(b).sup(c))).max()
                    <= 0.0
                {
                    visit(triangle.index(), corners)?;
                }
            }
            Continue(0.0)
        })
    }
}
