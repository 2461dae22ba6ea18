use super::mesh::TriMesh;
use crate::parts::{Facets, Flow, Parts, Region, TriangleTree, View, Visit};
use geom_convex::Pose;
use geom_convex::mass::Moments;
use geom_core::internal::digest;
use geom_core::{Bounds, Error, Real, ToPrecision, Transform};
use nalgebra::{Isometry3, Vector3};

/// A mesh that pushes a body out at its front, even once the body's middle has passed through, as terrain should.
///
/// The front of a triangle is the side from which its corners run anticlockwise. Only the contacts of shapes that
/// meet differ from those of the plain mesh. It is the same set, so distances, rays and sweeps see both sides.
/// A sweep that ignores leaving goes by the contact that it starts in, so a body may go on from the back to the front.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let corners = [[-9.0, -9.0], [-9.0, 9.0], [9.0, 9.0], [9.0, -9.0]].map(|[x, z]| Point3::new(x, 0.0, z));
/// let sheet = TriMesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])?;
/// let ball = Sphere::new(Point3::new(1.0, -0.25, 2.0), 0.5)?;
/// assert!(sheet.contact(&ball, 0.0).unwrap().normal.y < 0.0);
///
/// let contact = OneSidedMesh::new(sheet).contact(&ball, 0.0).unwrap();
/// assert!(contact.normal.y > 0.0 && f64::abs(contact.depth - 0.75) < 1e-12);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct OneSidedMesh<T: Real>(TriMesh<T>);

impl<T: Real> OneSidedMesh<T> {
    /// A mesh that pushes only at its front. A solid knows its outside already, and stays as it is.
    pub fn new(mesh: TriMesh<T>) -> Self {
        Self(mesh)
    }

    /// The plain mesh, at the same pose.
    pub fn mesh(&self) -> &TriMesh<T> {
        &self.0
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.0.pose()
    }

    /// The mesh at `pose`, whatever its pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self(self.0.with_pose(pose))
    }
}

impl<T: Real> Parts<T> for OneSidedMesh<T> {
    fn pose(&self) -> &Pose {
        Parts::pose(&self.0)
    }

    fn reach(&self) -> f64 {
        self.0.reach()
    }

    fn local_bounds(&self) -> Bounds<T> {
        self.0.local_bounds()
    }

    fn part_count(&self) -> Option<u32> {
        self.0.part_count()
    }

    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        self.0.search(region, limit, visit)
    }

    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow {
        self.0.with_part(key, visit)
    }

    fn moments(&self, scale: f64) -> Result<Moments, Error> {
        self.0.moments(scale)
    }

    fn triangles(&self) -> Option<&TriangleTree<T>> {
        Parts::triangles(&self.0)
    }

    fn facets(&self) -> Option<&dyn Facets> {
        self.0.facets()
    }

    fn digest(&self) -> Option<u64> {
        self.0.digest().map(|mesh| digest(mesh, self.is_one_sided().into()))
    }

    fn is_one_sided(&self) -> bool {
        !self.0.is_solid()
    }
}

impl<T: Real> Transform for OneSidedMesh<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self(self.0.translated(offset))
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        Self(self.0.transformed(isometry))
    }
}

impl<T: Real> ToPrecision for OneSidedMesh<T> {
    type Output<U: Real> = OneSidedMesh<U>;

    fn to_precision<U: Real>(&self) -> Result<OneSidedMesh<U>, Error> {
        self.0.to_precision().map(OneSidedMesh)
    }
}
