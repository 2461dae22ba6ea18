mod blocks;
mod faces;
mod fill;
mod grid;
mod line;
mod march;
mod mask;
mod mass;
mod near;
mod rays;
mod tree;

use super::impl_lines::transform_by_pose;
use super::mesh::TriMesh;
use crate::parts::{Blocks, CellAnswer, Cells, Flow, PartName, Parts, Region, Ruler, View, Visit, WorldRay};
use core::ops::RangeInclusive;
use fill::Mould;
use geom_convex::mass::Moments;
use geom_convex::region::{LocalFrame, RelativePoint, SUM_ERROR};
use geom_convex::{Pose, PoseChain, Proximity};
use geom_core::internal::simd::best_level;
use geom_core::internal::{V, check, is_finite, lesser, narrow, sum_norm, widen};
use geom_core::{Bounds, Error, Field, Part, RayHit, Real, ToPrecision};
use grid::{CELLS, CellGrid, cell_at, cell_with, key_of, place_of};
use mask::Place;
use nalgebra::{Isometry3, Point3, Vector3};
use tree::{Brick, PlaceTree};

/// The most cells that the bounds of a mesh may span: a cube of 2,048.
const MOST_CELLS_IN_MESH: u64 = 1 << 33;

/// A solid made of the filled cells of a lattice, under an exact pose. Its answers are exact.
///
/// Cell `c` is the box from `c * size` to `(c + 1) * size`, each rounded to `T`. Its three numbers are in
/// [`RANGE`](Self::RANGE). Only filled cells take memory, and a face between two of them gives no contact. An edit takes
/// a time that does not depend on their number, and a clone shares all that neither has changed. With no cells it is the
/// empty set.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let floor = (-8..8).flat_map(|x| (-8..8).map(move |z| [x, -1, z]));
/// let mut world = Voxels::new(Vector3::repeat(0.5), floor)?;
/// let pick = Ray::new(Point3::new(1.25, 3.0, 0.25), -Vector3::y())?;
/// let cell = world.cell_of(world.ray_cast(&pick, f64::INFINITY).unwrap().part);
/// assert_eq!(cell, [2, -1, 0]);
///
/// world.remove(cell);
/// assert!(!world.intersects(&pick));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Voxels<T: Real> {
    grid: CellGrid,
    size: Vector3<T>,
    /// Its pivot is the lattice's origin, which no edit moves.
    pose: Pose,
}

impl<T: Real> Voxels<T> {
    /// The numbers that a cell may have on each axis: from −2²⁰ to 2²⁰ − 1.
    pub const RANGE: RangeInclusive<i32> = CELLS[0]..=CELLS[1];

    /// These cells, which may repeat or be none, at the identity pose. `size` is that of one cell.
    ///
    /// # Errors
    /// If a size is not positive and finite, or as for [`insert`](Self::insert).
    pub fn new(size: Vector3<T>, cells: impl IntoIterator<Item = [i32; 3]>) -> Result<Self, Error> {
        let mut voxels = Self::on_lines(size, false)?;
        for (index, cell) in cells.into_iter().enumerate() {
            let place = voxels.checked(check::element("cells", index), cell)?;
            voxels.grid.tree.insert(Brick::of(place));
        }
        Ok(voxels)
    }

    /// The cells that hold some points, at the identity pose. A point on a face is in the cell that starts there.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if a coordinate is not finite.
    pub fn from_points(size: Vector3<T>, points: &[Point3<T>]) -> Result<Self, Error> {
        let mut voxels = Self::on_lines(size, false)?;
        for (index, point) in points.iter().enumerate() {
            let place = voxels.place_at(check::element("points", index), point)?;
            voxels.grid.tree.insert(Brick::of(place));
        }
        Ok(voxels)
    }

    /// The cells that a solid mesh reaches into by more than rounding, so they cover it. The lattice is in the mesh's own
    /// frame, and the result has the mesh's pose.
    ///
    /// # Errors
    /// As for [`new`](Self::new), if the mesh is a surface, or if its bounds span more than 2³³ cells.
    pub fn from_solid(size: Vector3<T>, solid: &TriMesh<T>) -> Result<Self, Error> {
        let mut voxels = Self::on_lines(size, false)?;
        if !solid.is_solid() {
            return Err(check::not_solid("solid"));
        }
        let Bounds { min, max, .. } = solid.local_bounds();
        let range @ [first, last] =
            [voxels.place_at("solid".into(), &min)?, voxels.place_at("solid".into(), &max)?];
        if (0..3).map(|axis| u64::from(last[axis] - first[axis] + 1)).product::<u64>() > MOST_CELLS_IN_MESH {
            return Err(check::too_many(
                "the number of cells in the bounds of the solid",
                MOST_CELLS_IN_MESH,
            ));
        }
        let at_home = solid.with_pose(&Isometry3::identity());
        let surface = at_home.clone().filled(None)?;
        voxels
            .grid
            .fill_from::<T>(&Mould { solid: View::Parts(&at_home), surface: View::Parts(&surface) }, range);
        Ok(voxels.with_pose(&solid.pose()))
    }

    /// With no cells. With `as_single`, their corners are rounded to `f32` whatever the precision.
    pub(crate) fn on_lines(size: Vector3<T>, as_single: bool) -> Result<Self, Error> {
        check::steps("size", &size)?;
        let rulers = [0, 1, 2].map(|axis| Ruler::new(size[axis], CELLS[0].unsigned_abs(), as_single));
        let grid = CellGrid { tree: PlaceTree::default(), rulers, level: best_level() };
        Ok(Self { grid, size, pose: Pose::identity(V::zeros()) })
    }

    /// Fills a cell, and says whether it was empty.
    ///
    /// # Errors
    /// If a number is outside [`RANGE`](Self::RANGE), or a corner is too large for `T`. Nothing is then changed.
    pub fn insert(&mut self, cell: [i32; 3]) -> Result<bool, Error> {
        let place = self.checked("cell".into(), cell)?;
        Ok(self.grid.tree.insert(Brick::of(place)))
    }

    /// Empties a cell, and says whether it was filled.
    pub fn remove(&mut self, cell: [i32; 3]) -> bool {
        is_in_range(cell) && self.grid.tree.remove(place_of(cell))
    }

    /// Whether a cell is filled.
    pub fn contains_cell(&self, cell: [i32; 3]) -> bool {
        is_in_range(cell) && self.grid.tree.contains(place_of(cell))
    }

    /// The number of filled cells.
    pub fn len(&self) -> u64 {
        self.grid.tree.len()
    }

    /// Whether no cell is filled.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The filled cells, in an order that depends only on which they are.
    pub fn cells(&self) -> impl Iterator<Item = [i32; 3]> {
        self.grid.tree.bricks().flat_map(Brick::places).map(cell_at)
    }

    /// The size of one cell.
    pub fn size(&self) -> Vector3<T> {
        self.size
    }

    /// The cell that a result names, if these voxels are in no compound.
    ///
    /// Cells that make one flat face share a manifold, which names the one of them that is nearest to the other shape's
    /// middle.
    pub fn cell_of(&self, part: Part) -> [i32; 3] {
        cell_with(part.id())
    }

    /// The cell that a point of the voxels' own frame is in, filled or not. `None` if it is out of range.
    pub fn cell_at(&self, point: &Point3<T>) -> Option<[i32; 3]> {
        self.place_at("point".into(), point).ok().map(cell_at)
    }

    /// The box of a cell in the voxels' own frame, filled or not. It is empty if the cell is out of range.
    pub fn cell_bounds(&self, cell: [i32; 3]) -> Bounds<T> {
        if is_in_range(cell) { narrowed(&self.grid.bounds_of([place_of(cell); 2])) } else { Bounds::empty() }
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.pose.isometry()
    }

    /// The voxels at `pose`, whatever their pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self { pose: self.pose.replaced(pose, 0.0), ..self.clone() }
    }

    fn checked(&self, field: Field, cell: [i32; 3]) -> Result<Place, Error> {
        if let Some(axis) = (0..3).find(|&axis| !Self::RANGE.contains(&cell[axis])) {
            return Err(check::cell_out_of_range(field, axis, cell[axis].into(), CELLS));
        }
        let Bounds { min, max, .. } = self.cell_bounds(cell);
        check::point("the cell's corner", &min).and(check::point("the cell's corner", &max))?;
        Ok(place_of(cell))
    }

    fn place_at(&self, field: Field, point: &Point3<T>) -> Result<Place, Error> {
        check::point(field, point)?;
        let point = widen(&point.coords);
        let mut cell = [0; 3];
        for (axis, ruler) in self.grid.rulers.iter().enumerate() {
            let beyond = || {
                check::cell_out_of_range(
                    field,
                    axis,
                    nalgebra::ComplexField::floor(point[axis] / ruler.step),
                    CELLS,
                )
            };
            cell[axis] = ruler.cell_at(point[axis], CELLS).ok_or_else(beyond)?;
        }
        self.checked(field, cell)
    }

    /// Whether its corners are where those of `f32` voxels would be, though it is not that.
    pub(crate) fn is_widened(&self) -> bool {
        !T::IS_SINGLE && self.grid.rulers.iter().any(|ruler| ruler.is_rounded_to_single)
    }

    /// These voxels, which have no cells, with those of others.
    pub(crate) fn sharing_cells<U: Real>(mut self, other: &Voxels<U>) -> Result<Self, Error> {
        self.grid.tree = other.grid.tree.clone();
        let corners = self.grid.tree.root().map(|root| root.range().map(cell_at));
        corners.into_iter().flatten().try_for_each(|cell| self.checked("cell".into(), cell).map(drop))?;
        Ok(self)
    }

    /// The first cell of each cube of 4 that has any, with one bit for each cell: `x + 4y + 16z`.
    #[cfg(feature = "serde")]
    pub(crate) fn bricks(&self) -> impl Iterator<Item = ([i32; 3], u64)> {
        self.grid.tree.bricks().map(|Brick { base, mask }| (cell_at(base), mask))
    }

    /// The inverse. The first cell may be any.
    #[cfg(feature = "serde")]
    pub(crate) fn insert_brick(&mut self, first: [i32; 3], mask: u64) -> Result<(), Error> {
        if mask == 0 {
            return Ok(());
        }
        let cell = |step: Place| [0, 1, 2].map(|axis| first[axis].saturating_add_unsigned(step[axis]));
        mask::range_of(mask)
            .into_iter()
            .try_for_each(|end| self.checked("bricks".into(), cell(end)).map(drop))?;
        if first.iter().all(|number| number % 4 == 0) {
            self.grid.tree.insert(Brick { base: place_of(first), mask });
            return Ok(());
        }
        Brick { base: [0; 3], mask }.places().try_for_each(|step| self.insert(cell(step)).map(drop))
    }

    /// The first hit of a ray on the voxels, when they are in no compound.
    #[inline(always)]
    pub(crate) fn first_hit(&self, ray: &WorldRay) -> Option<RayHit<f64>> {
        if !(self.pose.is_finite() && is_finite(&ray.origin)) {
            return None;
        }
        let frame = LocalFrame::new(PoseChain { pose: &self.pose, parent: None }, self.reach());
        let CellAnswer { key, answer: mut hit } = self.grid.cast_ray(&frame, ray)?;
        hit.part = PartName::outermost(key).part;
        Some(hit)
    }
}

fn is_in_range(cell: [i32; 3]) -> bool {
    cell.iter().all(|number| (CELLS[0]..=CELLS[1]).contains(number))
}

fn narrowed<T: Real>(bounds: &Bounds<f64>) -> Bounds<T> {
    Bounds::new(narrow(&bounds.min.coords).into(), narrow(&bounds.max.coords).into())
}

impl<T: Real> PartialEq for Voxels<T> {
    fn eq(&self, other: &Self) -> bool {
        self.pose == other.pose && self.grid.rulers == other.grid.rulers && self.grid.tree == other.grid.tree
    }
}

impl<T: Real> core::fmt::Debug for Voxels<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("Voxels");
        fields
            .field("size", &self.size)
            .field("len", &self.len())
            .field("pose", &self.pose)
            .finish_non_exhaustive()
    }
}

impl<T: Real> Parts<T> for Voxels<T> {
    fn pose(&self) -> &Pose {
        &self.pose
    }

    #[inline(always)]
    fn reach(&self) -> f64 {
        let corners = self.grid.tree.root().map(|root| self.grid.corners(root.range()));
        corners.map_or(0.0, |[low, high]| sum_norm(&high.sup(&-low)))
    }

    fn local_bounds(&self) -> Bounds<T> {
        narrowed(&self.grid.bounds())
    }

    fn part_count(&self) -> Option<u32> {
        None
    }

    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        let visit = &mut |place| visit(key_of(place));
        match region {
            Region::Near(near) => self.grid.near(&near.envelope(), limit, visit),
            Region::Along(path) | Region::Swept { path, .. } => self.grid.along(path, limit, visit),
        }
    }

    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow {
        visit(View::Convex(self.grid.piece(place_of(cell_with(key)))))
    }

    fn moments(&self, scale: f64) -> Result<Moments, Error> {
        Ok(self.grid.moments(scale).posed(&self.pose))
    }

    fn is_vacant(&self) -> bool {
        self.is_empty()
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(&self.grid)
    }

    fn digest(&self) -> Option<u64> {
        Some(self.grid.rulers.iter().fold(self.grid.tree.digest, Ruler::digest))
    }
}

impl Cells for CellGrid {
    fn cast_ray(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<CellAnswer<RayHit<f64>>> {
        self.cast_ray(frame, ray)
    }

    fn exit(&self, frame: &LocalFrame, point: &V) -> Option<CellAnswer<Proximity>> {
        self.exit(frame, point)
    }

    fn key_at(&self, frame: &LocalFrame, point: &V, outward: &V) -> Option<u64> {
        let RelativePoint { point: at, error } = frame.relative(point);
        let slack = SUM_ERROR * (error + f64::EPSILON * sum_norm(point));
        self.face_at(&at, slack, &frame.axes.to_local(outward)).map(|face| key_of(face.place))
    }

    fn blocks(&self, region: &Bounds<f64>, blocks: &mut Blocks) -> Option<()> {
        self.blocks(region, blocks)
    }

    fn least_side(&self) -> f64 {
        self.rulers.iter().map(|ruler| ruler.step).fold(f64::INFINITY, lesser)
    }
}

transform_by_pose!(Voxels);

/// Widened voxels keep their corners where `f32` put them, so that they are the same set.
impl<T: Real> ToPrecision for Voxels<T> {
    type Output<U: Real> = Voxels<U>;

    fn to_precision<U: Real>(&self) -> Result<Voxels<U>, Error> {
        let empty =
            Voxels::on_lines(check::convert_vector("size", &self.size)?, T::IS_SINGLE || self.is_widened())?;
        Ok(empty.sharing_cells(self)?.with_pose(&check::convert_pose(&self.pose())?))
    }
}
