//! The shapes that hold no other shape.

use crate::shapes::built_in::{
    Aabb, Capsule, Cone, ConvexHull, Cylinder, Ellipsoid, HalfSpace, HeightField, Line, Obb, OneSidedMesh,
    Plane, Ray, Segment, Sphere, TaperedCapsule, TaperedCylinder, TriMesh, Triangle, Voxels,
};
use crate::shapes::{Convex, FillRule};
use alloc::vec::Vec;
use geom_core::internal::check;
use geom_core::internal::form::field;
use geom_core::{Error, Real, SupportMap, serde_by_fields};
use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector2, Vector3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// A shape whose fields are its accessors and the arguments of its `new`. The empty set could not be loaded
/// again, so it is not stored.
macro_rules! stored_shapes {
    ($($shape:ident as $text:literal { $($field:ident: $type:ty),* })*) => {$(
        serde_by_fields!($shape as $text |shape| check::shape("shape", shape), { $($field: $type = shape.$field()),* } => Self::new($($field),*));
    )*};
}

stored_shapes! {
    Segment as "Segment" { a: Point3<T>, b: Point3<T> }
    Ray as "Ray" { origin: Point3<T>, direction: Vector3<T> }
    Line as "Line" { point: Point3<T>, direction: Vector3<T> }
    Plane as "Plane" { point: Point3<T>, normal: Vector3<T> }
    HalfSpace as "HalfSpace" { point: Point3<T>, normal: Vector3<T> }
    Sphere as "Sphere" { center: Point3<T>, radius: T }
    Capsule as "Capsule" { a: Point3<T>, b: Point3<T>, radius: T }
    Aabb as "Aabb" { min: Point3<T>, max: Point3<T> }
    Obb as "Obb" { center: Point3<T>, half_extents: Vector3<T>, rotation: UnitQuaternion<T> }
    Triangle as "Triangle" { a: Point3<T>, b: Point3<T>, c: Point3<T> }
    Cylinder as "Cylinder" { a: Point3<T>, b: Point3<T>, radius: T }
    Cone as "Cone" { base: Point3<T>, apex: Point3<T>, radius: T }
    TaperedCylinder as "TaperedCylinder" { a: Point3<T>, b: Point3<T>, radius_a: T, radius_b: T }
    TaperedCapsule as "TaperedCapsule" { a: Point3<T>, b: Point3<T>, radius_a: T, radius_b: T }
    Ellipsoid as "Ellipsoid" { center: Point3<T>, radii: Vector3<T>, rotation: UnitQuaternion<T> }
}

serde_by_fields!(ConvexHull as "ConvexHull" |hull| check::pose(&hull.pose()), {
    points: Vec<Point3<T>> = hull.vertices().to_vec(),
    pose: Isometry3<T> = hull.pose()
} => check::pose(&pose).and_then(|()| Self::new(&points)).map(|hull| hull.with_pose(&pose)));

/// Ends the triangles of a solid that is the union of its shells. A stored struct cannot gain a field, and no mesh has
/// such a triangle.
const UNION_MARK: [u32; 3] = [u32::MAX; 3];
/// Ends those of a scaled instance, after any other mark. Its last point is then its factors. Its tree is that of the
/// points before they are scaled, so it would not answer in the same bits if it were stored as a plain mesh.
const SCALE_MARK: [u32; 3] = [u32::MAX - 1; 3];

serde_by_fields!(TriMesh as "TriMesh" |mesh| check::pose(&mesh.pose()), {
    points: Vec<Point3<T>> = marked_points(mesh),
    triangles: Vec<[u32; 3]> = marked_triangles(mesh),
    is_solid: bool = mesh.is_solid(),
    pose: Isometry3<T> = mesh.pose()
} => check::pose(&pose).and_then(|()| load_mesh(points, triangles, is_solid)).map(|mesh| mesh.with_pose(&pose)));

fn marked_points<T: Real>(mesh: &TriMesh<T>) -> Vec<Point3<T>> {
    let (points, factors) = mesh.unscaled();
    points.iter().copied().chain(factors.map(Point3::from)).collect()
}

fn marked_triangles<T: Real>(mesh: &TriMesh<T>) -> Vec<[u32; 3]> {
    let mark = (mesh.fill_rule() == Some(FillRule::NonZero)).then_some(UNION_MARK);
    mesh.triangles().iter().copied().chain(mark).chain(mesh.unscaled().1.map(|_| SCALE_MARK)).collect()
}

fn load_mesh<T: Real>(
    mut points: Vec<Point3<T>>,
    mut triangles: Vec<[u32; 3]>,
    is_solid: bool,
) -> Result<TriMesh<T>, Error> {
    let factors = triangles.pop_if(|last| *last == SCALE_MARK).and_then(|_| points.pop());
    let mark = triangles.pop_if(|last| is_solid && *last == UNION_MARK);
    let rule = is_solid.then_some(mark.map_or(FillRule::Odd, |_| FillRule::NonZero));
    let mesh = TriMesh::new(points, triangles)?;
    let Some(factors) = factors else { return mesh.filled(rule) };
    // It may have been made a solid only once scaling had closed it.
    match mesh.clone().filled(rule) {
        Ok(solid) => solid.scaled(&factors.coords),
        Err(_) => mesh.scaled(&factors.coords)?.filled(rule),
    }
}

serde_by_fields!(HeightField as "HeightField" |field| check::pose(&field.pose()), {
    columns: u32 = field.columns() as u32,
    heights: Vec<T> = field.heights().to_vec(),
    spacing: Vector2<T> = field.spacing(),
    holes: Vec<[u32; 2]> = field.holes().map(|hole| hole.map(|i| i as u32)).collect(),
    is_widened: bool = field.is_widened(),
    pose: Isometry3<T> = field.pose()
} => check::pose(&pose).and_then(|()| {
    let mut field = Self::on_lines(columns as usize, heights, spacing, is_widened)?;
    holes.iter().try_for_each(|&[i, j]| field.set_hole(i as usize, j as usize, true))?;
    Ok(field.with_pose(&pose))
}));

// A mask is stored in halves, the low one first, since not every format has 64 bits for a number.
serde_by_fields!(Voxels as "Voxels" |voxels| check::pose(&voxels.pose()), {
    size: Vector3<T> = voxels.size(),
    bricks: Vec<([i32; 3], [u32; 2])> =
        voxels.bricks().map(|(first, mask)| (first, [mask as u32, (mask >> 32) as u32])).collect(),
    is_widened: bool = voxels.is_widened(),
    pose: Isometry3<T> = voxels.pose()
} => check::pose(&pose).and_then(|()| {
    let mut voxels = Self::on_lines(size, is_widened)?;
    bricks.iter().try_for_each(|&(first, [low, high])| voxels.insert_brick(first, u64::from(high) << 32 | u64::from(low)))?;
    Ok(voxels.with_pose(&pose))
}));

/// Stored as its mesh.
impl<T: Real> Serialize for OneSidedMesh<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.mesh().serialize(serializer)
    }
}

impl<'de, T: Real> Deserialize<'de> for OneSidedMesh<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        TriMesh::deserialize(deserializer).map(Self::new)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Convex",
    deny_unknown_fields,
    bound(serialize = "M: Serialize", deserialize = "M: Deserialize<'de>")
)]
struct ConvexForm<T: Real, M> {
    support_map: M,
    #[serde(with = "field")]
    pose: Isometry3<T>,
}

impl<T: Real, M: SupportMap<T> + Serialize> Serialize for Convex<T, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        check::pose(&self.pose()).map_err(ser::Error::custom)?;
        ConvexForm { support_map: self.support_map(), pose: self.pose() }.serialize(serializer)
    }
}

impl<'de, T: Real, M: SupportMap<T> + Deserialize<'de>> Deserialize<'de> for Convex<T, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ConvexForm { support_map, pose } = ConvexForm::deserialize(deserializer)?;
        check::pose(&pose)
            .and_then(|()| Self::new(support_map))
            .map(|shape| shape.with_pose(&pose))
            .map_err(de::Error::custom)
    }
}
