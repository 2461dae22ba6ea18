use super::interior::Interior;
use super::topology;
use crate::parts::{Flow, TriangleTree};
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_bvh::fixed::Order;
use geom_convex::lanes::{FourTriangles, Projections};
use geom_convex::region::{LocalFrame, SUM_ERROR};
use geom_convex::{ConvexPiece, Core, Pose, PoseChain};
use geom_core::internal::simd::on_wide_lanes;
use geom_core::internal::{V, digest, digest_vector, is_moderate, sum_norm, widen};
use geom_core::{Real, Shape};
use nalgebra::Point3;

/// What the copies of a mesh share.
pub(super) struct MeshGeometry<T: Real> {
    pub triangles: Vec<[u32; 3]>,
    pub tree: TriangleTree<T>,
    /// One triangle of each connected piece.
    pub seeds: Vec<u32>,
    /// At least the 1-norm of any triangle's offset from the pose's pivot.
    pub reach: f64,
    pub digest: u64,
}

impl<T: Real> MeshGeometry<T> {
    /// The vertices are finite, and the indices in range. The pose is the identity.
    pub fn new(vertices: Vec<Point3<T>>, triangles: Vec<[u32; 3]>) -> (Self, Pose) {
        let of_vertices =
            vertices.iter().fold(0, |earlier, vertex| digest_vector(earlier, &widen(&vertex.coords)));
        let digest = triangles.iter().fold(of_vertices, |earlier, &[a, b, c]| {
            digest(earlier, digest(u64::from(a) << 32 | u64::from(b), 0) ^ u64::from(c))
        });
        let seeds = topology::seeds(vertices.len(), &triangles);
        let tree = TriangleTree::new(vertices, &triangles);
        let (pose, reach) = Pose::around(&tree.bounds());
        (Self { triangles, tree, seeds, reach, digest }, pose)
    }

    #[inline(always)]
    pub fn corners(&self, triangle: usize) -> [V; 3] {
        self.tree.corners(self.triangles[triangle])
    }

    /// A triangle in the mesh's own frame.
    #[inline(always)]
    pub fn piece(&self, triangle: usize) -> ConvexPiece<'static> {
        ConvexPiece::new(Core::Triangle(self.corners(triangle)))
    }
}

/// A mesh under all its poses.
pub(super) struct PlacedMesh<'a, T: Real> {
    pub geometry: &'a MeshGeometry<T>,
    /// `None` for a surface.
    pub interior: Option<&'a Interior>,
    pub frame: &'a LocalFrame<'a>,
}

impl<T: Real> PlacedMesh<'_, T> {
    /// Calls `work` with the mesh under no pose.
    pub fn at_home<R>(&self, work: impl FnOnce(&PlacedMesh<T>) -> R) -> R {
        let pose = Pose::identity(self.frame.pivot);
        let frame = LocalFrame::new(PoseChain { pose: &pose, parent: None }, self.geometry.reach);
        work(&PlacedMesh { frame: &frame, ..*self })
    }

    /// A triangle of the mesh, in the world.
    #[inline]
    pub fn piece(&self, corners: &[V; 3]) -> ConvexPiece<'_> {
        ConvexPiece::new(Core::Triangle(*corners)).under(Some(&self.frame.chain))
    }

    /// A triangle in the frame's relative coordinates.
    #[inline(always)]
    pub fn relative_corners(&self, triangle: usize) -> [V; 3] {
        self.relative(&self.geometry.corners(triangle))
    }

    #[inline(always)]
    pub fn relative(&self, [a, b, c]: &[V; 3]) -> [V; 3] {
        [a - self.frame.pivot, b - self.frame.pivot, c - self.frame.pivot]
    }

    /// How far corners that are meant to be at a relative point can be from it, as they are stored.
    pub fn stored_rounding(&self, at: &V) -> f64 {
        SUM_ERROR * T::widen(T::EPSILON) * sum_norm(&(self.frame.pivot + at))
    }

    /// Visits at least the triangles that are within `distance` of a relative point, each with its corners' offsets
    /// from that.
    #[inline]
    pub fn triangles_near(
        &self,
        at: &V,
        distance: f64,
        mut visit: impl FnMut(usize, [V; 3]) -> Flow,
    ) -> Flow {
        let region = Point3::from(self.frame.pivot + at).bounds().expanded(distance);
        let triangles = &self.geometry.tree;
        let size = self.geometry.reach + sum_norm(at) + distance;
        let reach = distance + SUM_ERROR * f64::EPSILON * size;
        triangles.tree.near(&region.into(), 0.0, Order::Any, &mut |run| {
            let leaf = triangles.lanes(run);
            let beyond = on_wide_lanes!(triangles.tree.level(), simd => {
                let four = FourTriangles::new(simd, &triangles.gather(leaf));
                Projections::new(&four.relative_to(&self.frame.pivot).relative_to(at), 0.0).beyond(reach * reach)
            });
            for (_, triangle) in leaf.except(if is_moderate(size) { beyond } else { 0 }) {
                let [a, b, c] = self.relative(&triangles.corners(triangle.corners));
                visit(triangle.index(), [a - at, b - at, c - at])?;
            }
            Continue(0.0)
        })
    }
}
