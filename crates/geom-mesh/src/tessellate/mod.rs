//! Triangles for drawing a shape.

mod cells;
mod lathe;
mod supported;
mod surface;

use geom_convex::{ConvexPiece, Core, Pose, Profile};
use geom_core::internal::{Axes, V, check, saturate_point, widen};
use geom_core::{Error, Real};
use geom_shapes::internal::{OwnFrame, View, all_ids, view};
use geom_shapes::{AnyShape, AsShapeRef, ShapeRef, TriMesh};
use nalgebra::Point3;
use surface::{BOX_FACES, MOST_VERTICES, Surface};

/// Indexed triangles, as a renderer or [`TriMesh::new`] takes them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Tessellation<T: Real> {
    /// In the world.
    pub points: Vec<Point3<T>>,
    /// Anticlockwise from outside. A point or a segment has none.
    pub triangles: Vec<[u32; 3]>,
}

/// Triangles for any bounded shape. Their corners are on it, and its surface is within `tolerance` of them, both to the
/// rounding of a point.
///
/// Shapes with flat faces need no tolerance. A compound or a `Concave` gives the triangles of all its parts, a mesh or
/// a height field its own, and voxels those of the faces that no cell covers.
///
/// ```
/// use geom_engine::{mesh, prelude::*};
///
/// let ball = Sphere::new(Point3::origin(), 1.0)?;
/// let drawn = mesh::tessellate(&ball, 0.01)?;
/// let solid = TriMesh::new_solid(drawn.points, drawn.triangles)?;
/// assert!(solid.signed_distance(&Point3::origin()) <= -0.99);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If the shape is unbounded or not finite, if the tolerance is negative or not finite, if a curved shape would take
/// more than 2²⁰ vertices, or if a `Concave` has more parts than that.
pub fn tessellate<T: Real>(
    shape: &(impl AsShapeRef<T> + ?Sized),
    tolerance: T,
) -> Result<Tessellation<T>, Error> {
    let shape = shape.as_shape_ref();
    check::size("tolerance", tolerance)?;
    check::bounded("shape", &shape)?;
    let Surface { points, triangles } = of_shape(shape, T::widen(tolerance))?;
    Ok(Tessellation { points: points.iter().map(saturate_point).collect(), triangles })
}

fn of_shape<T: Real>(shape: ShapeRef<T>, tolerance: f64) -> Result<Surface, Error> {
    match (view(shape), shape) {
        (View::Empty, _) => Ok(Surface::default()),
        (View::Convex(piece), _) => {
            of_piece(&piece, tolerance).ok_or(check::too_fine(tolerance, MOST_VERTICES))
        }
        (View::Parts(_), ShapeRef::TriMesh(mesh)) => Ok(of_mesh(mesh)),
        (View::Parts(_), ShapeRef::OneSidedMesh(sheet)) => Ok(of_mesh(sheet.mesh())),
        (View::Parts(_), ShapeRef::HeightField(field)) => Ok(of_mesh(&field.to_mesh())),
        (View::Parts(parts), ShapeRef::Voxels(voxels)) => {
            Ok(cells::surface(voxels)?.mapped(|point| parts.pose().to_world(point)))
        }
        (View::Parts(parts), ShapeRef::Compound(compound)) => {
            of_parts(compound.parts().iter().cloned(), parts.pose(), tolerance)
        }
        (View::Parts(parts), ShapeRef::Concave(concave)) => {
            of_parts(all_ids(concave)?.into_iter().filter_map(|id| concave.part(id)), parts.pose(), tolerance)
        }
        (View::Parts(_), _) => Err(check::not_convex("shape")),
    }
}

fn of_parts<T: Real>(
    parts: impl Iterator<Item = AnyShape<T>>,
    pose: &Pose,
    tolerance: f64,
) -> Result<Surface, Error> {
    let mut surface = Surface::default();
    for part in parts {
        surface.append(of_shape(part.as_shape_ref(), tolerance)?)?;
    }
    Ok(surface.mapped(|point| pose.to_world(point)))
}

fn of_mesh<T: Real>(mesh: &TriMesh<T>) -> Surface {
    let own = OwnFrame(mesh);
    Surface {
        points: mesh.vertices().iter().map(|vertex| own.pose().to_world(&widen(&vertex.coords))).collect(),
        triangles: if mesh.is_solid() { own.outward() } else { mesh.triangles().to_vec() },
    }
}

/// `None` if it would take too many vertices.
fn of_piece(piece: &ConvexPiece, tolerance: f64) -> Option<Surface> {
    let radius = piece.radius();
    let bare = |points: Vec<V>| Some(Surface { points, triangles: Vec::new() });
    match piece.core {
        Core::Point(center) if radius > 0.0 => lathe::capsule(center, center, radius, tolerance),
        Core::Segment(a, b) if radius > 0.0 => lathe::capsule(a, b, radius, tolerance),
        _ if radius > 0.0 => supported::surface(piece, tolerance),
        Core::Point(point) => bare(vec![point]),
        Core::Segment(a, b) => bare(vec![a, b]),
        Core::Triangle(corners) => Some(Surface { points: corners.to_vec(), triangles: vec![[0, 1, 2]] }),
        Core::Aabb { min, max } => Some(of_box(&min, &max)),
        Core::Obb { center, half, rotation } => {
            let axes = Axes::from_quaternion(&rotation);
            Some(of_box(&-half, &half).mapped(|corner| center + axes.to_world(corner)))
        }
        Core::Hull(hull, pose) => {
            let own = Surface { points: hull.vertices.clone(), triangles: hull.triangles.clone() };
            Some(own.mapped(|vertex| pose.to_world(vertex)))
        }
        Core::Frustum { profile: Profile::Drop, .. } => supported::surface(piece, tolerance),
        Core::Frustum { base, end, radius, profile } => {
            lathe::frustum([base, end], [radius, radius * profile.narrowing()], tolerance)
        }
        Core::Ellipsoid { center, radii, .. } if radii == V::zeros() => bare(vec![center]),
        Core::Ellipsoid { center, radii, rotation } => {
            let axes = Axes::from_quaternion(&rotation);
            Some(lathe::ellipsoid(&radii, tolerance)?.mapped(|point| center + axes.to_world(point)))
        }
        Core::Custom(_) => supported::surface(piece, tolerance),
        Core::Ray { .. } | Core::Flat { .. } => bare(Vec::new()),
    }
}

fn of_box(min: &V, max: &V) -> Surface {
    Surface {
        points: (0..8).map(|bits| V::from_fn(|i, _| [min[i], max[i]][bits >> i & 1])).collect(),
        triangles: BOX_FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    }
}
