//! The shapes that are local geometry under a pose.

use super::affine::{Affine, Image};
use crate::parts::Parts;
use crate::shapes::built_in::{
    Aabb, Compound, Concave, ConvexHull, HeightField, OneSidedMesh, Scaled, TriMesh, Voxels,
};
use crate::shapes::{AnyShape, AsShapeRef, ConvexParts, ShapeRef};
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};
use geom_core::internal::{V, check, round_outward, widen};
use geom_core::{Bounds, Error, Real};
use nalgebra::{Isometry3, Matrix3, Point3, Vector2, Vector3};

/// The rounding of a mapped point, in ε × its terms.
const MAP_ROUNDING: f64 = 4.0;
/// A mapped source reads this many ids at first, and then this many times as many as it has.
const FIRST_BATCH: usize = 64;
const BATCH_GROWTH: usize = 4;

/// `None` for a shape that is stored in the world's coordinates.
pub fn pose_of<T: Real>(shape: &AnyShape<T>) -> Option<Isometry3<T>> {
    match shape.as_shape_ref() {
        ShapeRef::ConvexHull(hull) => Some(hull.pose()),
        ShapeRef::Scaled(scaled) => Some(scaled.pose()),
        ShapeRef::Custom(custom) => Some(custom.pose()),
        ShapeRef::TriMesh(mesh) => Some(mesh.pose()),
        ShapeRef::OneSidedMesh(sheet) => Some(sheet.pose()),
        ShapeRef::Compound(compound) => Some(compound.pose()),
        ShapeRef::HeightField(field) => Some(field.pose()),
        ShapeRef::Voxels(voxels) => Some(voxels.pose()),
        ShapeRef::Concave(concave) => Some(concave.pose()),
        _ => None,
    }
}

/// A shape that has a pose, with its local geometry under a linear map, and then at `pose`.
pub fn in_own_frame<T: Real>(
    shape: &AnyShape<T>,
    linear: &Matrix3<f64>,
    pose: &Isometry3<T>,
    image: Image<T>,
) -> Result<AnyShape<T>, Error> {
    let map = &Affine::linear(*linear);
    let under = |shape: AnyShape<T>, matrix: Matrix3<f64>| {
        Ok(Scaled::new(shape, check::convert_matrix("the scale", &matrix)?)?.with_pose(pose).into())
    };
    Ok(match shape.as_shape_ref() {
        ShapeRef::ConvexHull(hull) => {
            ConvexHull::new(&of_points(hull.vertices(), map)?)?.with_pose(pose).into()
        }
        ShapeRef::TriMesh(mesh) => of_mesh(mesh, map, false)?.with_pose(pose).into(),
        ShapeRef::OneSidedMesh(sheet) => {
            OneSidedMesh::new(of_mesh(sheet.mesh(), map, true)?).with_pose(pose).into()
        }
        ShapeRef::Compound(compound) => union(compound.parts().iter().map(|part| image(part, map)), pose)?,
        ShapeRef::HeightField(field) => of_field(field, map, pose)?,
        ShapeRef::Voxels(voxels) => of_voxels(voxels, map, pose, image)?,
        ShapeRef::Concave(concave) => {
            let inverse = linear.try_inverse().ok_or(check::unbounded("the inverse of the scale"))?;
            Concave::new(MappedParts { inner: concave.clone(), map: *map, inverse, image })?
                .with_pose(pose)
                .into()
        }
        ShapeRef::Scaled(scaled) => {
            return under(scaled.shape().clone(), linear * scaled.matrix().map(T::widen));
        }
        _ => return under(shape.custom_at_home(), *linear),
    })
}

fn of_points<T: Real>(points: &[Point3<T>], map: &Affine) -> Result<Vec<Point3<T>>, Error> {
    points.iter().map(|point| map.point(point)).collect()
}

fn union<T: Real>(
    parts: impl Iterator<Item = Result<AnyShape<T>, Error>>,
    pose: &Isometry3<T>,
) -> Result<AnyShape<T>, Error> {
    Ok(Compound::new(parts.collect::<Result<Vec<_>, _>>()?)?.with_pose(pose).into())
}

/// If it `keeps_front`, a mirror image has its triangles turned over.
fn of_mesh<T: Real>(mesh: &TriMesh<T>, map: &Affine, keeps_front: bool) -> Result<TriMesh<T>, Error> {
    let is_turned_over = keeps_front && map.handedness() < 0.0;
    if let Some(factors) = map.diagonal().filter(|_| !is_turned_over) {
        return mesh.scaled(&check::convert_vector("factors", &factors)?);
    }
    let triangles =
        mesh.triangles().iter().map(|&[a, b, c]| if is_turned_over { [a, c, b] } else { [a, b, c] });
    TriMesh::new(of_points(mesh.vertices(), map)?, triangles.collect())?.filled(mesh.fill_rule())
}

/// A mirror would cut the cells the other way, or put the front underneath, so only a mesh can hold its image.
fn of_field<T: Real>(
    field: &HeightField<T>,
    map: &Affine,
    pose: &Isometry3<T>,
) -> Result<AnyShape<T>, Error> {
    let Some(factors) = map
        .diagonal()
        .map(|factors| if field.is_vacant() { factors.abs() } else { factors })
        .filter(|factors| factors.min() > 0.0)
    else {
        return Ok(OneSidedMesh::new(of_mesh(&field.to_mesh(), map, true)?).with_pose(pose).into());
    };
    let scaled = |height: &T| check::convert("a scaled height", T::widen(*height) * factors.y);
    let heights = field.heights().iter().map(scaled).collect::<Result<_, _>>()?;
    let spacing = field.spacing().map(T::widen).component_mul(&Vector2::new(factors.x, factors.z));
    let scaled = HeightField::new(field.columns(), heights, check::convert_vector("spacing", &spacing)?)?;
    Ok(scaled.laid_out_as(field, pose)?.into())
}

fn of_voxels<T: Real>(
    voxels: &Voxels<T>,
    map: &Affine,
    pose: &Isometry3<T>,
    image: Image<T>,
) -> Result<AnyShape<T>, Error> {
    let Some(factors) = map.diagonal() else {
        let cells = voxels.cells().map(|cell| voxels.cell_bounds(cell));
        return union(cells.map(|cell| image(&Aabb::new(cell.min, cell.max)?.into(), map)), pose);
    };
    let size: Vector3<T> =
        check::convert_vector("size", &widen(&voxels.size()).component_mul(&factors.abs()))?;
    let mirrored = |cell: [i32; 3]| [0, 1, 2].map(|i| if factors[i] < 0.0 { -1 - cell[i] } else { cell[i] });
    let scaled = if factors.min() > 0.0 {
        Voxels::new(size, [])?.sharing_cells(voxels)?
    } else {
        Voxels::new(size, voxels.cells().map(mirrored))?
    };
    Ok(scaled.with_pose(pose).into())
}

/// The parts of a concave shape, each mapped as it is asked for.
struct MappedParts<T: Real> {
    inner: Concave<T>,
    map: Affine,
    inverse: Matrix3<f64>,
    image: Image<T>,
}

/// Bounds of the image of some bounds, with room for rounding to `T`.
fn bounds_under<T: Real>(matrix: &Matrix3<f64>, bounds: &Bounds<T>) -> Bounds<f64> {
    let (low, high) = (widen(&bounds.min.coords), widen(&bounds.max.coords));
    let end = |sign: f64| {
        V::from_fn(|i, _| {
            let term = |j: usize| matrix[(i, j)] * if matrix[(i, j)] * sign > 0.0 { high[j] } else { low[j] };
            (0..3).map(term).map(|term| term + sign * MAP_ROUNDING * T::widen(T::EPSILON) * term.abs()).sum()
        })
    };
    Bounds::new(end(-1.0).into(), end(1.0).into())
}

impl<T: Real> ConvexParts<T> for MappedParts<T> {
    fn local_bounds(&self) -> Bounds<T> {
        round_outward(&bounds_under(&self.map.linear, &self.inner.local_bounds()))
    }

    /// The inner source cannot be paused, so each batch starts again and skips what was given.
    fn parts_in(&self, region: &Bounds<T>) -> impl Iterator<Item = u64> {
        let region = bounds_under(&self.inverse, region);
        let mut given = Some(0_usize);
        let batches = core::iter::from_fn(move || {
            let skipped = given?;
            let end = BATCH_GROWTH.saturating_mul(skipped).max(FIRST_BATCH);
            let (mut ids, mut count) = (Vec::new(), 0);
            let outcome = self.inner.each_id(&region, &mut |id| {
                ids.extend((count >= skipped).then_some(id));
                count += 1;
                if count < end { Continue(()) } else { Break(()) }
            });
            given = outcome.is_break().then_some(end);
            Some(ids)
        });
        batches.flatten()
    }

    fn part(&self, id: u64) -> Option<AnyShape<T>> {
        (self.image)(&self.inner.part(id)?, &self.map).ok()
    }
}
