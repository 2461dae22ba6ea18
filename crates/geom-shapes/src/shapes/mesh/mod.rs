mod exposure;
mod geometry;
mod interior;
mod mass;
mod own_frame;
mod rays;
mod scan;
mod solid;
mod topology;
mod walls;
mod weld;
mod windings;

use super::hull::scaled_points;
use super::impl_lines::transform_by_pose;
use super::triangle::Triangle;
use crate::parts::{
    FacetAnswer, Facets, Flow, Parts, Probe, Region, Span, TriangleTree, Triangles, View, Visit, WorldRay,
};
use alloc::{sync::Arc, vec::Vec};
use geom_bvh::fixed::FixedTree;
use geom_convex::mass::Moments;
use geom_convex::region::LocalFrame;
use geom_convex::{ConvexPiece, Pose, PoseChain, Proximity};
use geom_core::internal::{V, check, digest, face_normal, is_finite, narrow};
use geom_core::{Bounds, Error, Part, RayHit, Real, ToPrecision};
use geometry::{MeshGeometry, PlacedMesh};
use interior::Interior;
use nalgebra::{Isometry3, Point3, Vector3};

pub use interior::FillRule;
pub use own_frame::OwnFrame;
pub use scan::{Chord, Scanner};

/// A triangle mesh under an exact pose. Clones and moved copies share the triangles and their tree.
///
/// It is a surface unless built as a solid. Triangles may have no area or repeat, and vertices may be
/// unused. Results name the triangle that answered in `part.index`.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let points = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]].map(Point3::from);
/// let surface = TriMesh::new(points.to_vec(), vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
/// let inside = Point3::new(1.0, 0.5, 1.0);
/// assert_eq!(surface.closest_points(&inside).part_a.index, 1);
/// assert_eq!(surface.to_solid()?.signed_distance(&inside), -0.5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct TriMesh<T: Real> {
    geometry: Arc<MeshGeometry<T>>,
    /// `None` for a surface.
    interior: Option<Interior>,
    pose: Pose,
}

impl<T: Real> TriMesh<T> {
    /// A surface at the identity pose. Each triangle is three indices into `points`.
    ///
    /// # Errors
    /// If there are no triangles or 2²⁹ or more, a coordinate is not finite, or an index is out of range.
    pub fn new(points: Vec<Point3<T>>, triangles: Vec<[u32; 3]>) -> Result<Self, Error> {
        check::non_empty("triangles", &triangles)?;
        for (position, &[a, b, c]) in triangles.iter().enumerate() {
            check::index(check::element("triangles", position), a.max(b).max(c) as usize, points.len())?;
        }
        check::points("points", &points)?;
        check::index("the number of triangles", triangles.len(), FixedTree::CAPACITY)?;
        Ok(Self::valid(points, triangles))
    }

    /// The same for lists that would pass its checks.
    pub(super) fn valid(points: Vec<Point3<T>>, triangles: Vec<[u32; 3]>) -> Self {
        let geometry = MeshGeometry::new(points, triangles);
        Self { pose: geometry.home(), geometry: Arc::new(geometry), interior: None }
    }

    /// [`new`](Self::new), and then [`to_solid`](Self::to_solid).
    ///
    /// # Errors
    /// As for those two.
    pub fn new_solid(points: Vec<Point3<T>>, triangles: Vec<[u32; 3]>) -> Result<Self, Error> {
        Self::new(points, triangles)?.to_solid()
    }

    /// The solid that this surface encloses: the points from which a ray crosses it an odd number of times.
    ///
    /// Winding does not matter. Vertices at exactly the same place count as one, so a soup needs
    /// [`welded`](Self::welded) only if its corners differ.
    ///
    /// A mesh that is a solid already, as a repaired one is, stays as it is.
    ///
    /// # Errors
    /// If the surface is not closed. The error names an open edge. `mesh::repair` closes any.
    pub fn to_solid(&self) -> Result<Self, Error> {
        if self.is_solid() { Ok(self.clone()) } else { self.clone().filled(Some(FillRule::Odd)) }
    }

    /// The same triangles as a solid with this rule, or as a surface.
    pub(crate) fn filled(self, rule: Option<FillRule>) -> Result<Self, Error> {
        let interior = match rule {
            None => None,
            Some(FillRule::Odd) => {
                Some(Interior::Odd(topology::boundary(self.vertices(), self.triangles())?.into()))
            }
            Some(FillRule::NonZero) => {
                topology::check_balanced(self.vertices().len(), self.triangles())?;
                Some(Interior::non_zero(self.triangles().len()))
            }
        };
        Ok(Self { interior, ..self })
    }

    pub(crate) fn fill_rule(&self) -> Option<FillRule> {
        self.interior.as_ref().map(Interior::rule)
    }

    /// A copy in which each vertex is merged into an earlier one that is within `tolerance`, if there is
    /// one. Triangles keep their indices.
    ///
    /// # Errors
    /// If the tolerance is negative or not finite, or if this is a solid and welding opens it.
    pub fn welded(&self, tolerance: T) -> Result<Self, Error> {
        check::size("tolerance", tolerance)?;
        let (points, renumbered) = weld::weld(self.vertices(), tolerance);
        self.rebuilt(
            points,
            self.triangles()
                .iter()
                .map(|triangle| triangle.map(|corner| renumbered[corner as usize]))
                .collect(),
            &self.pose(),
        )
    }

    /// A copy at the same pose, stretched along its own axes. A negative factor mirrors it.
    ///
    /// It shares the vertices, the triangles and their tree, and rounds each scaled vertex as it is read. Only factors
    /// that are zero, or a million times one another, make it build its own.
    ///
    /// # Errors
    /// If a factor or a scaled vertex is not finite, or a solid is flattened to nothing.
    pub fn scaled(&self, factors: &Vector3<T>) -> Result<Self, Error> {
        let Some(geometry) = self.geometry.scaled(factors) else {
            return self.rebuilt(
                scaled_points(self.vertices(), factors)?,
                self.triangles().to_vec(),
                &self.pose(),
            );
        };
        let interior = self.interior.as_ref().map(Interior::for_other_vertices);
        Ok(Self { pose: geometry.home(), geometry: Arc::new(geometry), interior }.with_pose(&self.pose()))
    }

    /// The vertices as they were given, and what a scaled instance multiplies them by.
    #[cfg(feature = "serde")]
    pub(crate) fn unscaled(&self) -> (&[Point3<T>], Option<Vector3<T>>) {
        (&self.geometry.tree.stored_vertices, self.geometry.tree.factors)
    }

    fn rebuilt<U: Real>(
        &self,
        points: Vec<Point3<U>>,
        triangles: Vec<[u32; 3]>,
        pose: &Isometry3<U>,
    ) -> Result<TriMesh<U>, Error> {
        TriMesh::new(points, triangles)?.with_pose(pose).filled(self.fill_rule())
    }

    /// Whether a ray or a segment meets the mesh. It stops at the first triangle that it does.
    #[inline]
    pub(crate) fn meets_span(&self, span: &Span) -> bool {
        self.pose.is_finite() && rays::meets(&self.placed(&self.frame()), span)
    }

    /// The first hit of a ray on the mesh, when that is in no compound.
    #[inline(always)]
    pub(crate) fn first_hit(&self, ray: &WorldRay) -> Option<RayHit<f64>> {
        if !(self.pose.is_finite() && is_finite(&ray.origin)) {
            return None;
        }
        let FacetAnswer { facet, answer: mut hit } = rays::cast(&self.placed(&self.frame()), ray)?;
        hit.part = Part::new(facet as u32, 0);
        Some(hit)
    }

    #[inline(always)]
    fn frame(&self) -> LocalFrame<'_> {
        LocalFrame::new(PoseChain { pose: &self.pose, parent: None }, self.geometry.reach)
    }

    #[inline(always)]
    fn placed<'a>(&'a self, frame: &'a LocalFrame<'a>) -> PlacedMesh<'a, T> {
        PlacedMesh { geometry: &self.geometry, interior: self.interior.as_ref(), frame }
    }

    /// The vertices, in the mesh's own frame. A [scaled](Self::scaled) mesh makes its list on the first call.
    pub fn vertices(&self) -> &[Point3<T>] {
        self.geometry.vertices()
    }

    /// The triangles, as they were given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.geometry.triangles
    }

    /// The triangle that a result names, in the world and rounded. `None` if there is no such one, or the pose is not finite.
    pub fn triangle(&self, index: u32) -> Option<Triangle<T>> {
        self.triangles().get(index as usize)?;
        let [a, b, c] =
            self.geometry.corners(index as usize).map(|corner| narrow(&self.pose.to_world(&corner)).into());
        Triangle::new(a, b, c).ok()
    }

    /// Whether the mesh was built as a solid.
    pub fn is_solid(&self) -> bool {
        self.interior.is_some()
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.pose.isometry()
    }

    /// The mesh at `pose`, whatever its pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self { pose: self.pose.replaced(pose, self.geometry.reach), ..self.clone() }
    }
}

impl<T: Real> PartialEq for TriMesh<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.pose, self.fill_rule(), self.vertices(), self.triangles())
            == (other.pose, other.fill_rule(), other.vertices(), other.triangles())
    }
}

impl<T: Real> core::fmt::Debug for TriMesh<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("TriMesh");
        fields
            .field("triangles", &self.triangles().len())
            .field("is_solid", &self.is_solid())
            .field("pose", &self.pose)
            .finish_non_exhaustive()
    }
}

impl<T: Real> Parts<T> for TriMesh<T> {
    fn pose(&self) -> &Pose {
        &self.pose
    }

    fn reach(&self) -> f64 {
        self.geometry.reach
    }

    fn local_bounds(&self) -> Bounds<T> {
        self.geometry.tree.bounds()
    }

    fn part_count(&self) -> Option<u32> {
        Some(self.triangles().len() as u32)
    }

    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        self.geometry.tree.search(region, limit, |index, _| visit(index as u64))
    }

    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow {
        visit(View::Convex(self.geometry.piece(key as usize)))
    }

    fn moments(&self, scale: f64) -> Result<Moments, Error> {
        Ok(mass::moments(&self.placed(&self.frame()), scale).posed(&self.pose))
    }

    fn triangles(&self) -> Option<&TriangleTree<T>> {
        Some(&self.geometry.tree)
    }

    fn digest(&self) -> Option<u64> {
        Some(digest(self.geometry.digest, self.fill_rule().map_or(0, |rule| 1 + rule as u64)))
    }

    fn facets(&self) -> Option<&dyn Facets> {
        Some(self)
    }
}

impl<T: Real> Facets for TriMesh<T> {
    fn cast_ray(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
        rays::cast(&self.placed(frame), ray)
    }

    fn cast_at_surface(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
        self.placed(frame).surface().first_hit(ray)
    }

    fn signed_proximity(&self, frame: &LocalFrame, point: &V) -> Option<FacetAnswer<Proximity>> {
        walls::signed_proximity(&self.placed(frame), point)
    }

    fn is_solid(&self) -> bool {
        self.interior.is_some()
    }

    fn may_bury_facets(&self) -> bool {
        self.fill_rule() == Some(FillRule::NonZero)
    }

    fn encloses(&self, frame: &LocalFrame, point: &ConvexPiece) -> bool {
        solid::encloses(&self.placed(frame), point)
    }

    fn seeds(&self, _: &LocalFrame, _: &ConvexPiece, visit: &mut dyn FnMut(usize) -> Flow) -> Flow {
        self.geometry.seeds.iter().try_for_each(|&seed| visit(seed as usize))
    }

    fn face_normal(&self, frame: &LocalFrame, facet: usize) -> Option<V> {
        face_normal(&self.geometry.corners(facet)).map(|normal| frame.axes.to_world(&normal))
    }

    fn rising_faces(&self, frame: &LocalFrame, probe: &Probe, visit: &mut dyn FnMut(V) -> Flow) -> Flow {
        self.placed(frame).surface().rising_faces(probe, visit)
    }
}

transform_by_pose!(TriMesh);

impl<T: Real> ToPrecision for TriMesh<T> {
    type Output<U: Real> = TriMesh<U>;

    fn to_precision<U: Real>(&self) -> Result<TriMesh<U>, Error> {
        self.rebuilt(
            check::convert_points("points", self.vertices())?,
            self.triangles().to_vec(),
            &check::convert_pose(&self.pose())?,
        )
    }
}
