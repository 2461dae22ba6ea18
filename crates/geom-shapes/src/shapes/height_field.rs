use super::impl_lines::transform_by_pose;
use super::mesh::TriMesh;
use crate::parts::{
    Cell, FacetAnswer, Facets, Flow, HeightGrid, Parts, PlacedSurface, Probe, Region, Ruler, Span, Triangles,
    View, Visit, WorldRay,
};
use alloc::{sync::Arc, vec, vec::Vec};
use core::ops::ControlFlow::Continue;
use geom_bvh::fixed::FixedTree;
use geom_convex::mass::Moments;
use geom_convex::region::{LocalFrame, QueryRegion};
use geom_convex::{ConvexPiece, Core, Pose, PoseChain, Proximity};
use geom_core::internal::{V, check, face_normal, is_finite, nan_point, narrow, sum_norm};
use geom_core::{Bounds, Error, Part, RayHit, Real, ToPrecision};
use nalgebra::{Isometry3, Point3, Vector2};

/// The most cells in a row or a column. In `f32`, the lines between more would come near each other.
const LONGEST_SIDE: usize = 1 << 22;

/// Terrain: a grid of heights, with two triangles in each cell, under an exact pose. Its answers are exact.
///
/// Vertex `(i, j)` is at `(i * spacing.x, heights[j * columns + i], j * spacing.y)`, each rounded to `T`. Cell `(i, j)` goes
/// from there to vertex `(i + 1, j + 1)`, and is cut from `(i + 1, j)` to `(i, j + 1)`.
///
/// It is a surface, the same set as [`to_mesh`](Self::to_mesh). Like a [`OneSidedMesh`](crate::OneSidedMesh) it pushes a
/// body that meets it up, even one that is mostly under it. Clones and moved copies share the heights until one is edited.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let mut field = HeightField::new(3, vec![0.0; 9], Vector2::new(2.0, 2.0))?;
/// field.set_height(1, 1, 1.0)?;
/// let down = Ray::new(Point3::new(2.0, 5.0, 1.0), -Vector3::y())?;
/// assert_eq!(field.ray_cast(&down, f64::INFINITY).unwrap().t, 4.5);
///
/// field.set_hole(1, 1, true)?;
/// assert_eq!(field.height_at(3.0, 3.0), None);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct HeightField<T: Real> {
    grid: Arc<HeightGrid<T>>,
    /// Its pivot is the field's own origin, which no edit moves.
    pose: Pose,
}

impl<T: Real> HeightField<T> {
    /// A field at the identity pose, with no holes. `heights` goes row by row, with `columns` vertices in each.
    ///
    /// # Errors
    /// If the heights are not at least two whole rows of two, or one is not finite. If a spacing is not positive, or the
    /// far corner is not finite. If there are 2²⁸ cells or more, or over 2²² along one side.
    pub fn new(columns: usize, heights: Vec<T>, spacing: Vector2<T>) -> Result<Self, Error> {
        Self::on_lines(columns, heights, spacing, false)
    }

    /// With `as_single`, the vertices are rounded to `f32` whatever the precision.
    pub(crate) fn on_lines(
        columns: usize,
        heights: Vec<T>,
        spacing: Vector2<T>,
        as_single: bool,
    ) -> Result<Self, Error> {
        check::at_least("columns", columns, 2)?;
        check::whole_rows("heights", heights.len(), columns)?;
        let rows = heights.len() / columns;
        check::at_least("the number of rows", rows, 2)?;
        check::index("the number of cells along a side", columns.max(rows) - 1, LONGEST_SIDE + 1)?;
        check::index("the number of cells", (columns - 1) * (rows - 1), FixedTree::CAPACITY / 2)?;
        check::steps("spacing", &spacing)?;
        heights
            .iter()
            .enumerate()
            .try_for_each(|(index, height)| check::number(check::element("heights", index), *height))?;

        let cells = [columns as u32 - 1, rows as u32 - 1];
        let rulers = [0, 1].map(|axis| Ruler::new(spacing[axis], cells[axis], as_single));
        let far_corner = Vector2::from_fn(|axis, _| T::of(rulers[axis].at(cells[axis] as i32)));
        far_corner.iter().try_for_each(|side| check::number("the field's far corner", *side))?;
        Ok(Self {
            grid: Arc::new(HeightGrid::new(columns, heights, rulers)),
            pose: Pose::identity(V::zeros()),
        })
    }

    /// The number of vertices in a row, along x. There is one cell fewer.
    pub fn columns(&self) -> usize {
        self.grid.columns()
    }

    /// The number of rows of vertices, along z.
    pub fn rows(&self) -> usize {
        self.grid.last[1] as usize + 2
    }

    /// The heights, row by row.
    pub fn heights(&self) -> &[T] {
        self.grid.heights()
    }

    /// The size of a cell along x and along z.
    pub fn spacing(&self) -> Vector2<T> {
        self.grid.rulers.map(|ruler| T::of(ruler.step)).into()
    }

    /// Moves vertex `(i, j)` up or down, in time logarithmic in the field's size. If a clone shares the heights, the first
    /// edit copies them.
    ///
    /// # Errors
    /// If there is no such vertex, or the height is not finite. The field is then unchanged.
    pub fn set_height(&mut self, i: usize, j: usize, height: T) -> Result<(), Error> {
        let vertex = checked([i, j], [self.columns(), self.rows()])?;
        check::number("height", height)?;
        Arc::make_mut(&mut self.grid).set_height(vertex, height);
        Ok(())
    }

    /// Takes both triangles of cell `(i, j)` away, or puts them back. A field that is all holes is the empty set.
    ///
    /// # Errors
    /// If there is no such cell.
    pub fn set_hole(&mut self, i: usize, j: usize, is_hole: bool) -> Result<(), Error> {
        let cell = checked([i, j], [self.columns() - 1, self.rows() - 1])?;
        Arc::make_mut(&mut self.grid).set_hole(cell, is_hole);
        Ok(())
    }

    /// Whether there is a cell `(i, j)`, and it is a hole.
    pub fn is_hole(&self, i: usize, j: usize) -> bool {
        checked([i, j], [self.columns() - 1, self.rows() - 1]).is_ok_and(|cell| self.grid.is_hole(cell))
    }

    /// Each cell that is a hole, as `[i, j]`, row by row.
    pub fn holes(&self) -> impl Iterator<Item = [usize; 2]> {
        let cells = self.grid.cells().take_while(|_| self.grid.has_holes());
        cells.filter(|&cell| self.grid.is_hole(cell)).map(|cell| cell.map(|i| i as usize))
    }

    /// The cell `[i, j]` of the triangle that a result names. Its `index` is twice the cell's place in row order, and one
    /// more for the triangle at vertex `(i + 1, j + 1)`.
    pub fn cell_of(&self, part: Part) -> [usize; 2] {
        self.grid.cell_of(part.index as usize).map(|i| i as usize)
    }

    /// The height of the surface at `x` and `z`, all in the field's own frame. `None` beside it, or inside a hole.
    pub fn height_at(&self, x: T, z: T) -> Option<T> {
        let at = V::new(T::widen(x), 0.0, T::widen(z));
        let [first, last] = self.grid.cells_under(&at, &at).filter(|_| is_finite(&at))?;
        let cells =
            (first[1]..=last[1]).flat_map(|row| (first[0]..=last[0]).map(move |column| [column, row]));
        cells.filter(|&cell| !self.grid.is_hole(cell)).find_map(|cell| {
            let [[near, south, east], [_, _, far]] = self.grid.halves(cell);
            let (u, v) = ((at.x - near.x) / (far.x - near.x), (at.z - near.z) / (far.z - near.z));
            let height = if u + v <= 1.0 {
                near.y * (1.0 - u - v) + east.y * u + south.y * v
            } else {
                far.y * (u + v - 1.0) + east.y * (1.0 - v) + south.y * (1.0 - u)
            };
            ((near.x..=far.x).contains(&at.x) && (near.z..=far.z).contains(&at.z)).then(|| T::of(height))
        })
    }

    /// A surface that is the same set, at the same pose. It has all the vertices, and the triangles of each cell that is no
    /// hole, in order and anticlockwise from above.
    pub fn to_mesh(&self) -> TriMesh<T> {
        let [across, along] = self.grid.rulers;
        let vertex = |(number, height): (usize, &T)| {
            let (i, j) = (number % self.columns(), number / self.columns());
            Point3::new(T::of(across.at(i as i32)), *height, T::of(along.at(j as i32)))
        };
        let cells = self.grid.cells().filter(|&cell| !self.grid.is_hole(cell));
        let triangles: Vec<_> =
            cells.flat_map(|cell| [0, 1].map(|half| self.grid.triangle(cell, half).corners)).collect();
        // A mesh has at least one triangle, so only its pose can make it empty.
        let (triangles, pose) = if triangles.is_empty() {
            (vec![[0; 3]], Isometry3::from(nan_point::<T>()))
        } else {
            (triangles, self.pose())
        };
        TriMesh::valid(self.heights().iter().enumerate().map(vertex).collect(), triangles).with_pose(&pose)
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.pose.isometry()
    }

    /// The field at `pose`, whatever its pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self { grid: self.grid.clone(), pose: self.pose.replaced(pose, 0.0) }
    }

    /// Whether its vertices are where those of an `f32` field would be, though it is not one.
    pub(crate) fn is_widened(&self) -> bool {
        !T::IS_SINGLE && self.grid.rulers.iter().any(|ruler| ruler.is_rounded_to_single)
    }

    /// This field with the holes and the pose of another of its size.
    pub(crate) fn laid_out_as<U: Real>(
        mut self,
        other: &HeightField<U>,
        pose: &Isometry3<T>,
    ) -> Result<Self, Error> {
        other.holes().try_for_each(|[i, j]| self.set_hole(i, j, true))?;
        Ok(self.with_pose(pose))
    }

    /// Whether a ray or a segment meets the field.
    #[inline]
    pub(crate) fn meets_span(&self, span: &Span) -> bool {
        self.is_there_for(&span.start()) && self.surface(&self.frame()).meets(span)
    }

    /// The first hit of a ray on the field, when that is in no compound.
    #[inline(always)]
    pub(crate) fn first_hit(&self, ray: &WorldRay) -> Option<RayHit<f64>> {
        if !self.is_there_for(&ray.origin) {
            return None;
        }
        let FacetAnswer { facet, answer: mut hit } = self.surface(&self.frame()).first_hit(ray)?;
        hit.part = Part::new(facet as u32, 0);
        Some(hit)
    }

    #[inline(always)]
    fn is_there_for(&self, point: &V) -> bool {
        self.pose.is_finite() && is_finite(point) && !self.is_vacant()
    }

    #[inline(always)]
    fn frame(&self) -> LocalFrame<'_> {
        LocalFrame::new(PoseChain { pose: &self.pose, parent: None }, self.reach())
    }

    #[inline(always)]
    fn surface<'a>(&'a self, frame: &'a LocalFrame<'a>) -> PlacedSurface<'a, HeightGrid<T>> {
        PlacedSurface { triangles: &self.grid, frame, reach: self.reach() }
    }
}

fn checked([i, j]: [usize; 2], [columns, rows]: [usize; 2]) -> Result<Cell, Error> {
    check::index("i", i, columns)?;
    check::index("j", j, rows)?;
    Ok([i as i32, j as i32])
}

impl<T: Real> PartialEq for HeightField<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.pose, self.columns(), self.grid.rulers, self.heights())
            == (other.pose, other.columns(), other.grid.rulers, other.heights())
            && self.holes().eq(other.holes())
    }
}

impl<T: Real> core::fmt::Debug for HeightField<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("HeightField");
        fields
            .field("columns", &self.columns())
            .field("rows", &self.rows())
            .field("spacing", &self.spacing());
        fields.field("pose", &self.pose).finish_non_exhaustive()
    }
}

impl<T: Real> Parts<T> for HeightField<T> {
    fn pose(&self) -> &Pose {
        &self.pose
    }

    #[inline(always)]
    fn reach(&self) -> f64 {
        sum_norm(&self.grid.bounds.max.coords.sup(&-self.grid.bounds.min.coords))
    }

    fn local_bounds(&self) -> Bounds<T> {
        Bounds::new(narrow(&self.grid.bounds.min.coords).into(), narrow(&self.grid.bounds.max.coords).into())
    }

    fn part_count(&self) -> Option<u32> {
        Some(2 * (self.grid.cell_number(self.grid.last) as u32 + 1))
    }

    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        self.grid.search(region, limit, |index, _| visit(index as u64))
    }

    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow {
        let cell = self.grid.cell_of(key as usize);
        if self.grid.is_hole(cell) {
            return Continue(());
        }
        visit(View::Convex(ConvexPiece::new(Core::Triangle(self.grid.halves(cell)[key as usize % 2]))))
    }

    fn moments(&self, _: f64) -> Result<Moments, Error> {
        let Bounds { min, max, .. } = self.grid.bounds;
        Ok(Moments::none(min.coords * 0.5 + max.coords * 0.5).posed(&self.pose))
    }

    #[inline(always)]
    fn is_vacant(&self) -> bool {
        self.grid.bounds.is_empty()
    }

    fn grid(&self) -> Option<&HeightGrid<T>> {
        Some(&self.grid)
    }

    fn facets(&self) -> Option<&dyn Facets> {
        Some(self)
    }

    fn digest(&self) -> Option<u64> {
        Some(self.grid.digest)
    }

    fn is_one_sided(&self) -> bool {
        true
    }
}

impl<T: Real> Facets for HeightField<T> {
    fn cast_ray(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
        self.surface(frame).first_hit(ray)
    }

    fn signed_proximity(&self, frame: &LocalFrame, point: &V) -> Option<FacetAnswer<Proximity>> {
        self.surface(frame).nearest_triangle(point, |_, _| true)
    }

    fn is_solid(&self) -> bool {
        false
    }

    fn may_bury_facets(&self) -> bool {
        false
    }

    fn encloses(&self, _: &LocalFrame, _: &ConvexPiece) -> bool {
        false
    }

    fn seeds(&self, frame: &LocalFrame, within: &ConvexPiece, visit: &mut dyn FnMut(usize) -> Flow) -> Flow {
        let Bounds { min, max, .. } = QueryRegion::new(frame, within).bounds();
        let Some(cells) = self.grid.cells_under(&min.coords, &max.coords) else { return Continue(()) };
        self.grid.seeds(cells).try_for_each(|cell| visit(2 * self.grid.cell_number(cell)))
    }

    fn face_normal(&self, frame: &LocalFrame, facet: usize) -> Option<V> {
        face_normal(&self.grid.corners(facet)).map(|normal| frame.axes.to_world(&normal))
    }

    fn up(&self, frame: &LocalFrame) -> Option<V> {
        Some(frame.axes.0[1])
    }

    fn rising_faces(&self, frame: &LocalFrame, probe: &Probe, visit: &mut dyn FnMut(V) -> Flow) -> Flow {
        self.surface(frame).rising_faces(probe, visit)
    }
}

transform_by_pose!(HeightField);

/// A widened field keeps its vertices where `f32` put them, so that it is the same set.
impl<T: Real> ToPrecision for HeightField<T> {
    type Output<U: Real> = HeightField<U>;

    fn to_precision<U: Real>(&self) -> Result<HeightField<U>, Error> {
        let convert =
            |(index, height): (usize, &T)| check::convert(check::element("heights", index), *height);
        let heights = self.heights().iter().enumerate().map(convert).collect::<Result<_, _>>()?;
        let spacing = check::convert_vector("spacing", &self.spacing())?;
        let field =
            HeightField::on_lines(self.columns(), heights, spacing, T::IS_SINGLE || self.is_widened())?;
        field.laid_out_as(self, &check::convert_pose(&self.pose())?)
    }
}
