use super::interior::Interior;
use super::topology;
use crate::parts::{PlacedSurface, TriangleTree};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use geom_convex::region::LocalFrame;
use geom_convex::{ConvexPiece, Core, Pose, PoseChain};
use geom_core::Real;
use geom_core::internal::{V, digest, digest_vector, is_finite, widen};
use nalgebra::{Point3, Vector3};
use once_cell::race::OnceBox;

/// What the copies of a mesh share. A scaled instance shares all the lists in it too.
pub(super) struct MeshGeometry<T: Real> {
    pub triangles: Arc<[[u32; 3]]>,
    pub tree: TriangleTree<T>,
    /// One triangle of each connected piece.
    pub seeds: Arc<[u32]>,
    /// At least the 1-norm of any triangle's offset from the pose's pivot.
    pub reach: f64,
    pub digest: u64,
    /// On each axis, the largest coordinate of a stored vertex, used or not.
    largest: Vector3<T>,
    /// What this is a scaled instance of.
    original: Option<Arc<Self>>,
    /// Those of an instance, once they have been asked for.
    scaled_vertices: OnceBox<Vec<Point3<T>>>,
}

impl<T: Real> MeshGeometry<T> {
    /// The vertices are finite, and the indices in range.
    pub fn new(vertices: Vec<Point3<T>>, triangles: Vec<[u32; 3]>) -> Self {
        let of_vertices =
            vertices.iter().fold(0, |earlier, vertex| digest_vector(earlier, &widen(&vertex.coords)));
        let digest = triangles.iter().fold(of_vertices, |earlier, &[a, b, c]| {
            digest(earlier, digest(u64::from(a) << 32 | u64::from(b), 0) ^ u64::from(c))
        });
        let largest =
            vertices.iter().fold(Vector3::zeros(), |largest, vertex| vertex.coords.abs().sup(&largest));
        let seeds = topology::seeds(vertices.len(), &triangles).into();
        let tree = TriangleTree::new(vertices, &triangles);
        let (_, reach) = Pose::around(&tree.bounds());
        Self {
            triangles: triangles.into(),
            tree,
            seeds,
            reach,
            digest,
            largest,
            original: None,
            scaled_vertices: OnceBox::new(),
        }
    }

    /// An instance that shares the lists. `None` if the numbers are extreme, or a factor is zero.
    pub fn scaled(self: &Arc<Self>, factors: &Vector3<T>) -> Option<Self> {
        let original = self.original.as_ref().unwrap_or(self);
        let factors = self.tree.factors.map_or(*factors, |earlier| earlier.component_mul(factors));
        let tree =
            is_finite(&self.largest.component_mul(&factors)).then(|| original.tree.scaled(&factors))??;
        let (_, reach) = Pose::around(&tree.bounds());
        Some(Self {
            triangles: self.triangles.clone(),
            tree,
            seeds: self.seeds.clone(),
            reach,
            digest: digest_vector(original.digest, &widen(&factors)),
            largest: self.largest,
            original: Some(original.clone()),
            scaled_vertices: OnceBox::new(),
        })
    }

    /// The identity.
    pub fn home(&self) -> Pose {
        Pose::around(&self.tree.bounds()).0
    }

    pub fn vertices(&self) -> &[Point3<T>] {
        let stored = &self.tree.stored_vertices;
        let Some(factors) = &self.tree.factors else { return stored };
        let scaled = |vertex: &Point3<T>| vertex.coords.component_mul(factors).into();
        self.scaled_vertices.get_or_init(|| Box::new(stored.iter().map(scaled).collect()))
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

impl<'a, T: Real> PlacedMesh<'a, T> {
    /// Calls `work` with the mesh under no pose.
    pub fn at_home<R>(&self, work: impl FnOnce(&PlacedMesh<T>) -> R) -> R {
        let pose = Pose::identity(self.frame.pivot);
        let frame = LocalFrame::new(PoseChain { pose: &pose, parent: None }, self.geometry.reach);
        work(&PlacedMesh { frame: &frame, ..*self })
    }

    #[inline(always)]
    pub fn surface(&self) -> PlacedSurface<'a, TriangleTree<T>> {
        PlacedSurface { triangles: &self.geometry.tree, frame: self.frame, reach: self.geometry.reach }
    }

    /// A triangle in the frame's relative coordinates.
    #[inline(always)]
    pub fn relative_corners(&self, triangle: usize) -> [V; 3] {
        self.surface().relative(&self.geometry.corners(triangle))
    }
}
