//! [`Parts::search`](super::Parts::search) for the shapes that keep their parts in a tree.

use super::region::{Flow, Region};
use super::triangles::{LeafTriangle, Limit, Triangles};
use alloc::{sync::Arc, vec::Vec};
use core::iter::repeat_n;
use core::ops::ControlFlow::Continue;
use geom_bvh::fixed::{Envelope, FixedTree, Order, Path, Run};
use geom_convex::filter::ray_lanes::{FourPoints, RayLanes};
use geom_core::internal::simd::{Level, on_wide_lanes, set_bits};
use geom_core::internal::{V, narrow, widen};
use geom_core::{Bounds, Real};
use nalgebra::{Point3, Vector3};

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

    pub fn search(&self, region: &Region, limit: f64, visit: &mut dyn FnMut(u64) -> Limit) -> Flow {
        let visit = &mut |run: Run| visit(self.order[run.start].into());
        match region {
            Region::Near(near) => self.tree.near(&near.envelope(), limit, Order::NearestFirst, visit),
            Region::Along(path) | Region::Swept { path, .. } => self.tree.along(path, limit, visit),
        }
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
    /// As they were given.
    pub stored_vertices: Arc<[Point3<T>]>,
    /// What a scaled instance multiplies each of them by, in `T`.
    pub factors: Option<Vector3<T>>,
    pub tree: FixedTree,
    /// In the tree's order. The last is repeated to fill the lanes of its leaf.
    triangles: Arc<[LeafTriangle]>,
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
        Self { stored_vertices: vertices.into(), factors: None, tree, triangles }
    }

    /// An instance of a tree that is not one itself. `None` if the numbers are extreme.
    pub fn scaled(&self, factors: &Vector3<T>) -> Option<Self> {
        // Rounding keeps the order of coordinates, so these are the bounds exactly.
        let Bounds { min, max, .. } = self.bounds();
        let corners = [min, max].map(|corner| Point3::from(corner.coords.component_mul(factors)));
        let stretched = || self.tree.stretched(&widen(factors), &Bounds::from_points(&corners));
        let mut scaled = Self {
            stored_vertices: self.stored_vertices.clone(),
            factors: Some(*factors),
            tree: stretched()?,
            triangles: self.triangles.clone(),
        };
        // A turned box does not stay a box.
        if self.tree.has_slivers() {
            let mut fitted = stretched()?;
            fitted.fit_if_slivers(&|position| scaled.corners_at(position));
            scaled.tree = fitted;
        }
        Some(scaled)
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

    #[inline(always)]
    pub fn corners(&self, [a, b, c]: [u32; 3]) -> [V; 3] {
        let stored = |index: u32| self.stored_vertices[index as usize].coords;
        let [a, b, c] = [stored(a), stored(b), stored(c)];
        match &self.factors {
            None => [widen(&a), widen(&b), widen(&c)],
            Some(factors) => [a, b, c].map(|vertex| widen(&vertex.component_mul(factors))),
        }
    }

    /// Every corner, once. Of the vertices that no triangle uses, it has only those within the bounds.
    pub fn vertices(&self) -> impl Iterator<Item = V> {
        let (factors, Bounds { min, max, .. }) =
            (self.factors.unwrap_or(Vector3::repeat(T::one())), *self.tree.bounds());
        let vertices =
            self.stored_vertices.iter().map(move |vertex| widen(&vertex.coords.component_mul(&factors)));
        vertices.filter(move |vertex| (0..3).all(|i| min[i] <= vertex[i] && vertex[i] <= max[i]))
    }

    /// Those of the triangle at a position in the tree's order.
    #[inline]
    pub fn corners_at(&self, position: usize) -> [V; 3] {
        self.corners(self.triangles[position].corners)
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

impl<T: Real> Triangles for TriangleTree<T> {
    type Scalar = T;
    type Leaf<'a> = LeafLanes<'a>;

    #[inline(always)]
    fn level(&self) -> Level {
        self.tree.level()
    }

    #[inline(always)]
    fn extent(&self) -> &Bounds<f64> {
        self.tree.bounds()
    }

    #[inline(always)]
    fn near<'a>(
        &'a self,
        shape: &Envelope,
        limit: f64,
        order: Order,
        mut visit: impl FnMut(LeafLanes<'a>) -> Limit,
    ) -> Flow {
        self.tree.near(shape, limit, order, &mut |run| visit(self.lanes(run)))
    }

    #[inline(always)]
    fn along<'a>(&'a self, path: &Path, limit: f64, mut visit: impl FnMut(LeafLanes<'a>) -> Limit) -> Flow {
        self.tree.along(path, limit, &mut |run| visit(self.lanes(run)))
    }

    #[inline(always)]
    fn crossed(
        &self,
        ray: &Path,
        reach: f64,
        mut limit: f64,
        mut visit: impl FnMut(usize, &[V; 3]) -> Limit,
    ) -> Flow {
        let lanes = RayLanes::<T>::new(&ray.start, &ray.direction, reach, ray.half.x);
        self.tree.along(ray, limit, &mut |run| {
            let leaf = self.lanes(run);
            let misses = on_wide_lanes!(self.level(), _ => lanes.misses(&self.gather(leaf)));
            for (_, triangle) in leaf.except(misses) {
                limit = visit(triangle.index(), &self.corners(triangle.corners))?;
            }
            Continue(limit)
        })
    }

    #[inline(always)]
    fn gather(&self, LeafLanes { triangles, .. }: LeafLanes) -> [FourPoints<T>; 3] {
        let corner = |which: usize| {
            let point = |lane: usize| &self.stored_vertices[triangles[lane].corners[which] as usize];
            let (a, b, c, d) = (point(0), point(1), point(2), point(3));
            [[a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z]]
        };
        let mut corners = [corner(0), corner(1), corner(2)];
        if let Some(factors) = &self.factors {
            for points in &mut corners {
                for axis in 0..3 {
                    points[axis].iter_mut().for_each(|x| *x *= factors[axis]);
                }
            }
        }
        corners
    }

    #[inline(always)]
    fn members<'a>(
        &'a self,
        leaf: LeafLanes<'a>,
        except: u64,
    ) -> impl Iterator<Item = (usize, LeafTriangle)> {
        leaf.except(except).map(|(lane, triangle)| (lane, *triangle))
    }

    #[inline(always)]
    fn corners_in(&self, leaf: LeafLanes, lane: usize) -> [V; 3] {
        self.corners(leaf.triangles[lane % 4].corners)
    }
}
