use super::impl_lines::transform_by_pose;
use super::kind::{ConvexKind, support_of_piece};
use alloc::{sync::Arc, vec::Vec};
use geom_convex::{ConvexPiece, Core, HullGeometry, Pose};
use geom_core::internal::{Closeness, check, narrow, widen};
use geom_core::{Error, Real, SupportMap, ToPrecision};
use nalgebra::{Isometry3, Point3, Vector3};

/// The convex hull of a point cloud, under an exact pose. Clones and moved copies share the vertices.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let cloud = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.1, 0.1, 0.1]];
/// let hull = ConvexHull::new(&cloud.map(Point3::from))?;
/// assert_eq!(hull.vertices().len(), 4);
/// let raised = hull.with_pose(&Isometry3::translation(0.0, 1.0, 0.0));
/// assert!(hull.intersects(&raised));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct ConvexHull<T: Real> {
    shared: Arc<Shared<T>>,
    pub(crate) pose: Pose,
}

/// The geometry begins in the cache line of the reference count.
#[repr(C)]
struct Shared<T: Real> {
    geometry: HullGeometry,
    vertices: Vec<Point3<T>>,
}

impl<T: Real> ConvexHull<T> {
    /// The hull of `points`, at the identity pose. They may repeat, or be coplanar or collinear.
    ///
    /// # Errors
    /// If there are no points, or a coordinate is not finite.
    pub fn new(points: &[Point3<T>]) -> Result<Self, Error> {
        check::points("points", points)?;
        let geometry =
            HullGeometry::new(&points.iter().map(|point| widen(&point.coords)).collect::<Vec<_>>());
        let vertices = geometry.vertices.iter().map(|vertex| narrow(vertex).into()).collect();
        Ok(Self { pose: Pose::identity(geometry.center), shared: Arc::new(Shared { vertices, geometry }) })
    }

    /// The corners, in the hull's own frame and in the order of the cloud.
    pub fn vertices(&self) -> &[Point3<T>] {
        &self.shared.vertices
    }

    /// The surface as indices into [`vertices`](Self::vertices), anticlockwise from outside. A flat hull
    /// has one side, and a segment or a point has none.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.shared.geometry.triangles
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.pose.isometry()
    }

    /// The hull at `pose`, whatever its pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    #[inline(always)]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self { shared: self.shared.clone(), pose: self.pose.replaced(pose, self.geometry().reach) }
    }

    /// A copy at the same pose, stretched along its own axes. A negative factor mirrors it.
    ///
    /// # Errors
    /// If a factor or a scaled vertex is not finite.
    pub fn scaled(&self, factors: &Vector3<T>) -> Result<Self, Error> {
        Ok(Self::new(&scaled_points(self.vertices(), factors)?)?.with_pose(&self.pose()))
    }

    #[inline]
    pub(crate) fn geometry(&self) -> &HullGeometry {
        &self.shared.geometry
    }
}

pub(super) fn scaled_points<T: Real>(
    points: &[Point3<T>],
    factors: &Vector3<T>,
) -> Result<Vec<Point3<T>>, Error> {
    check::point("factors", &(*factors).into())?;
    Ok(points.iter().map(|point| point.coords.component_mul(factors).into()).collect())
}

impl<T: Real> PartialEq for ConvexHull<T> {
    fn eq(&self, other: &Self) -> bool {
        self.pose == other.pose && self.vertices() == other.vertices()
    }
}

impl<T: Real> core::fmt::Debug for ConvexHull<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("ConvexHull").field("vertices", &self.vertices()).field("pose", &self.pose).finish()
    }
}

impl<T: Real> ConvexKind<T> for ConvexHull<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        self.pose.is_finite().then(|| ConvexPiece::new(Core::Hull(&self.shared.geometry, &self.pose)))
    }
}

impl<T: Real> SupportMap<T> for ConvexHull<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        support_of_piece(self, direction)
    }
}

transform_by_pose!(ConvexHull);

impl<T: Real> ToPrecision for ConvexHull<T> {
    type Output<U: Real> = ConvexHull<U>;

    fn to_precision<U: Real>(&self) -> Result<ConvexHull<U>, Error> {
        let pose = check::convert_pose(&self.pose())?;
        Ok(ConvexHull::new(&check::convert_points("vertices", self.vertices())?)?.with_pose(&pose))
    }
}

geom_core::approx_by_fields!(ConvexHull by are_close);

/// Their vertices are compared in order.
fn are_close<T: Real>(a: &ConvexHull<T>, b: &ConvexHull<T>, closeness: Closeness<T>) -> bool {
    closeness.holds_of_each(a.vertices(), b.vertices()) && closeness.holds(&a.pose(), &b.pose())
}
