//! Triangles that are found four at a time, in a tree or over a grid.
#![allow(missing_docs, reason = "it is not public API")]

use super::region::{Flow, Region};
use core::ops::ControlFlow::{self, Continue};
use geom_bvh::fixed::{Envelope, Order, Path};
use geom_convex::filter::ray_lanes::FourPoints;
use geom_convex::lanes::FourTriangles;
use geom_convex::region::SweptSieve;
use geom_core::internal::V;
use geom_core::internal::simd::{Level, on_wide_lanes};
use geom_core::{Bounds, Real};

/// Whether a search goes on, and how far.
pub type Limit = ControlFlow<(), f64>;

/// A triangle as a leaf holds it, so that a search reads nothing else before the vertices.
#[derive(Clone, Copy)]
pub struct LeafTriangle {
    /// The numbers of its vertices.
    pub corners: [u32; 3],
    pub(super) index: u32,
}

impl LeafTriangle {
    /// Its number among the parts.
    #[inline(always)]
    pub fn index(&self) -> usize {
        self.index as usize
    }
}

pub trait Triangles {
    type Scalar: Real;
    /// Up to four triangles, each in a lane. The other lanes hold some triangle too.
    type Leaf<'a>: Copy
    where
        Self: 'a;

    /// The instruction set to use.
    fn level(&self) -> Level;

    /// The bounds of all the triangles.
    fn extent(&self) -> &Bounds<f64>;

    /// Visits at least the leaves within a limit of a shape.
    fn near<'a>(
        &'a self,
        shape: &Envelope,
        limit: f64,
        order: Order,
        visit: impl FnMut(Self::Leaf<'a>) -> Limit,
    ) -> Flow;

    /// Visits at least the leaves that a path meets up to a limit, nearer ones first.
    fn along<'a>(&'a self, path: &Path, limit: f64, visit: impl FnMut(Self::Leaf<'a>) -> Limit) -> Flow;

    /// Visits at least the triangles that a ray meets up to a limit, each with its corners. No corner is farther from its
    /// start than `reach`, in the 1-norm.
    fn crossed(&self, ray: &Path, reach: f64, limit: f64, visit: impl FnMut(usize, &[V; 3]) -> Limit)
    -> Flow;

    /// The corners of each lane's triangle.
    fn gather(&self, leaf: Self::Leaf<'_>) -> [FourPoints<Self::Scalar>; 3];

    /// Each of a leaf's own triangles with its lane, but for those in a mask.
    fn members<'a>(
        &'a self,
        leaf: Self::Leaf<'a>,
        except: u64,
    ) -> impl Iterator<Item = (usize, LeafTriangle)>;

    fn corners_in(&self, leaf: Self::Leaf<'_>, lane: usize) -> [V; 3];

    /// Visits at least the triangles that are in a region, each with its corners.
    #[inline]
    fn search(&self, region: &Region, start: f64, mut visit: impl FnMut(usize, &[V; 3]) -> Limit) -> Flow {
        let sieve = region.swept_sieve(start);
        let mut limit = start;
        let in_leaf = &mut |leaf| {
            for (lane, triangle) in
                self.members(leaf, sieve.as_ref().map_or(0, |sieve| self.sift(leaf, sieve, limit)))
            {
                let corners = self.corners_in(leaf, lane);
                if !region.excludes(&corners, limit) {
                    limit = visit(triangle.index(), &corners)?;
                }
            }
            Continue(limit)
        };
        match region {
            Region::Near(near) => self.near(&near.envelope(), start, Order::NearestFirst, in_leaf),
            Region::Along(path) | Region::Swept { path, .. } => self.along(path, start, in_leaf),
        }
    }

    /// One bit for each triangle that stays out of a sweep's way until `time`.
    fn sift(&self, leaf: Self::Leaf<'_>, sieve: &SweptSieve, time: f64) -> u64 {
        on_wide_lanes!(self.level(), simd => sieve.clears(&FourTriangles::new(simd, &self.gather(leaf)), time))
    }
}
