//! The shapes of a robot and its surroundings, in the form of every library.

use super::coal;
use super::links::Link;
use crate::double::workloads::peers::parry;
use geom_engine::prelude::*;
use parry3d_f64::shape::SharedShape;
use std::f64::consts::FRAC_PI_2;

pub type Pose = Isometry3<f64>;

pub trait Rigid: Shape<Scalar = f64> + Transform<Output = Self> + 'static {}
impl<S: Shape<Scalar = f64> + Transform<Output = S> + 'static> Rigid for S {}

/// A shape about its own origin.
pub struct Part<S> {
    pub ours: S,
    pub coal: coal::Shape,
    pub parry: SharedShape,
    /// Turns parry's shape so that it lies as the others do.
    pub parry_frame: Pose,
}

impl<S> Part<S> {
    fn new(ours: S, coal: coal::Shape, parry: SharedShape) -> Self {
        Self { ours, coal, parry, parry_frame: Pose::identity() }
    }
}

pub fn mesh(link: &Link) -> Part<TriMesh<f64>> {
    Part::new(
        TriMesh::new(link.vertices.clone(), link.triangles.clone()).unwrap(),
        coal::Shape::mesh(&link.vertices, &link.triangles),
        SharedShape::trimesh(parry::points(&link.vertices), link.triangles.clone()).unwrap(),
    )
}

pub fn hull(link: &Link) -> Part<ConvexHull<f64>> {
    let ours = ConvexHull::new(&link.vertices).unwrap();
    let coal = coal::Shape::hull(ours.vertices());
    let parry = SharedShape::convex_mesh(parry::points(ours.vertices()), ours.triangles()).unwrap();
    Part::new(ours, coal, parry)
}

/// The cells that hold some points.
pub fn occupancy(points: &[Point3<f64>], side: f64) -> Part<Voxels<f64>> {
    let size = Vector3::repeat(side);
    Part::new(
        Voxels::from_points(size, points).unwrap(),
        coal::Shape::octree(points, side),
        SharedShape::voxels_from_points(parry::vector(&size), &parry::points(points)),
    )
}

pub fn cuboid(half_extents: Vector3<f64>) -> Part<Obb<f64>> {
    Part::new(
        Obb::new(Point3::origin(), half_extents, UnitQuaternion::identity()).unwrap(),
        coal::Shape::cuboid(&half_extents),
        SharedShape::cuboid(half_extents.x, half_extents.y, half_extents.z),
    )
}

/// Along z.
pub fn cylinder(half_height: f64, radius: f64) -> Part<Cylinder<f64>> {
    let top = Point3::new(0.0, 0.0, half_height);
    Part {
        ours: Cylinder::new(-top, top, radius).unwrap(),
        coal: coal::Shape::cylinder(half_height, radius),
        parry: SharedShape::cylinder(half_height, radius),
        parry_frame: Pose::rotation(Vector3::x() * FRAC_PI_2),
    }
}

pub fn sphere(radius: f64) -> Part<Sphere<f64>> {
    Part::new(
        Sphere::new(Point3::origin(), radius).unwrap(),
        coal::Shape::sphere(radius),
        SharedShape::ball(radius),
    )
}
