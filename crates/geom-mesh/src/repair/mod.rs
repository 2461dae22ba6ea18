//! From any soup of triangles to a solid.
//!
//! No triangle is cut or removed. They are wound and added to until each edge is run as often one way as the other.
//! Every point then has a winding number, and the solid is where that is not zero.

mod cracks;
mod duplicates;
mod hollows;
mod orientation;
mod t_junctions;

use crate::fill::close_holes;
use crate::points::{Scale, extent, joined};
use duplicates::Copies;
use geom_core::internal::{check, saturate};
use geom_core::{Error, Real};
use geom_shapes::TriMesh;
use geom_shapes::internal::{EdgeTable, HalfEdge, OwnFrame, has_three_corners};
use orientation::Orientation;

/// The widest crack that is closed by default, relative to the diagonal of the mesh's bounds.
const CRACK: f64 = 1e-3;

/// A solid, and what it took to make it one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Repair<T: Real> {
    /// It has the mesh's pose and vertices. Its triangles are those of the mesh, in order, and then the added ones.
    pub solid: TriMesh<T>,
    /// How many vertices gave way to another across a crack. Those at exactly the same place are not counted.
    pub welded_vertices: usize,
    /// How far that moved a corner at most.
    pub farthest_weld: T,
    /// How many vertices were stitched to the side of another triangle.
    pub t_junctions: usize,
    /// How many triangles have two corners at one place.
    pub degenerate_triangles: usize,
    /// How many triangles repeat an earlier one, either way round.
    pub duplicate_triangles: usize,
    /// How many triangles were found to be a wall inside the surface, and bound nothing.
    pub wall_triangles: usize,
    /// How many triangles are now wound the other way.
    pub flipped_triangles: usize,
    /// How many holes were closed.
    pub holes: usize,
    /// How many triangles were added: for holes, for T-junctions, and to cancel duplicates and walls.
    pub added_triangles: usize,
    /// How many closed shells the solid is made of.
    pub shells: usize,
    /// How many of those are hollows.
    pub hollows: usize,
}

/// The options of [`repair_with`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct RepairOptions<T: Real> {
    /// The widest crack to close by welding or stitching. A wider one is taken for a hole. `None` is a thousandth of the
    /// diagonal of the mesh's bounds, and with zero no corner moves.
    pub crack_width: Option<T>,
}

impl<T: Real> RepairOptions<T> {
    /// The same with another [`crack_width`](Self::crack_width).
    #[must_use]
    pub fn with_crack_width(self, width: T) -> Self {
        Self { crack_width: Some(width) }
    }
}

/// Makes a solid of any mesh: it welds cracks, winds each shell one way, closes holes, and takes the union of the shells.
///
/// A shell that is wholly inside another is a hollow if it is wound against that one, or if its winding is mixed.
/// Otherwise it is buried, and gives no contact. A lone sheet stays as thin as it is.
///
/// ```
/// use geom_engine::{mesh, prelude::*};
///
/// // A tetrahedron with a face missing, and one wound the wrong way.
/// let points = [[0.0, 0.0, 0.0], [3.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 3.0]].map(Point3::from);
/// let broken = TriMesh::new(points.to_vec(), vec![[0, 2, 1], [0, 1, 3], [0, 2, 3]])?;
/// let repair = mesh::repair(&broken)?;
/// assert_eq!((repair.holes, repair.flipped_triangles), (1, 1));
/// assert!(repair.solid.contains_point(&Point3::new(0.5, 0.5, 0.5)));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If the result would have 2²⁹ triangles or more.
pub fn repair<T: Real>(mesh: &TriMesh<T>) -> Result<Repair<T>, Error> {
    repair_with(mesh, &RepairOptions { crack_width: None })
}

/// [`repair`] with options.
///
/// # Errors
/// As for that, and if the crack width is negative or not finite.
pub fn repair_with<T: Real>(mesh: &TriMesh<T>, options: &RepairOptions<T>) -> Result<Repair<T>, Error> {
    options.crack_width.map_or(Ok(()), |width| check::size("crack_width", width))?;
    let scale = Scale::of(mesh);
    let mut points = scale.points(mesh);
    let mut triangles = joined(mesh, mesh.triangles());
    let given = triangles.len();

    let mut edges = EdgeTable::new(points.len(), &triangles, |_| true);
    let mut open: Vec<HalfEdge> = edges.odd().collect();
    let crack_width = options.crack_width.map_or_else(
        || {
            let [low, high] = extent(triangles.as_flattened().iter().map(|&corner| &points[corner as usize]));
            CRACK * (high - low).norm()
        },
        |width| T::widen(width) * scale.0,
    );
    let welds = cracks::weld(&points, &mut open, crack_width, &mut triangles);
    let t_junctions = t_junctions::stitch(&points, &open, crack_width, &mut triangles);
    if welds.count + t_junctions > 0 {
        edges = EdgeTable::new(points.len(), &triangles, |_| true);
    }
    let unflipped = triangles[..given].to_vec();

    let copies = Copies::find(&edges, &triangles, points.len());
    let Orientation { mut shells, gaps, walls } = Orientation::new(&points, edges, &copies, &mut triangles);
    let holes = close_holes(&mut points, &gaps, &mut triangles);
    shells.take_in_caps(&triangles);
    let hollows = hollows::turn_outwards(&points, &shells, &mut triangles)?;
    copies.cancel(&walls, &mut triangles);

    let flipped_triangles =
        unflipped.iter().zip(&triangles).filter(|(then, now)| then != now && has_three_corners(now)).count();
    let added_triangles = triangles.len() - given;
    let surface = TriMesh::new(mesh.vertices().to_vec(), triangles)?.with_pose(&mesh.pose());
    Ok(Repair {
        solid: OwnFrame(&surface).united(),
        welded_vertices: welds.count,
        farthest_weld: saturate(welds.farthest / scale.0),
        t_junctions,
        degenerate_triangles: unflipped.iter().filter(|triangle| !has_three_corners(triangle)).count(),
        duplicate_triangles: copies.count_among(given),
        wall_triangles: walls.iter().filter(|&&wall| (wall as usize) < given).count(),
        flipped_triangles,
        holes,
        added_triangles,
        shells: hollows.shells,
        hollows: hollows.hollows,
    })
}
