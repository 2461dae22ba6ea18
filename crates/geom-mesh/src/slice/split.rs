//! A solid, cut in two.

use super::cut::{Cut, Half};
use crate::fill::{Crossings, Planar, span};
use crate::paths::{Direction, Edge, backwards, odd, trace};
use crate::points::renumber;
use geom_core::internal::check;
use geom_core::{Error, Real};
use geom_shapes::internal::{FillRule, OwnFrame, ascending, first_equal, has_three_corners};
use geom_shapes::{Plane, TriMesh};
use nalgebra::Point3;

/// The parts of a solid on the two sides of a plane. Each is `None` if there is nothing on that side.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Halves<T: Real> {
    /// On the side that the plane's normal points to.
    pub front: Option<TriMesh<T>>,
    /// On the other.
    pub behind: Option<TriMesh<T>>,
}

/// Cuts a solid in two, and caps both parts. They are solids at the same pose, whose volumes add up to its own.
///
/// The side of each vertex is decided exactly, so the plane may go through vertices, edges and faces. The new vertices
/// are rounded.
///
/// ```
/// use geom_engine::{mesh, prelude::*};
///
/// let points = [[0.0, 0.0, 0.0], [6.0, 0.0, 0.0], [0.0, 6.0, 0.0], [0.0, 0.0, 6.0]].map(Point3::from);
/// let solid = TriMesh::new_solid(points.to_vec(), vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
/// let halves = mesh::split(&solid, &Plane::new(Point3::new(0.0, 0.0, 3.0), Vector3::z())?)?;
/// assert!(f64::abs(halves.front.unwrap().mass_properties(1.0)?.volume - 4.5) < 1e-12);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If the mesh is not a solid, or its pose or the plane is not finite.
pub fn split<T: Real>(solid: &TriMesh<T>, plane: &Plane<T>) -> Result<Halves<T>, Error> {
    let rule = OwnFrame(solid).fill_rule().ok_or(check::not_solid("mesh"))?;
    let mut cut = Cut::new(solid, plane)?;
    let mut part = |side: f64| {
        let half = cut.half_of_solid(side);
        let mut triangles = capped(&mut cut, half, rule);
        let added = cut.points[solid.vertices().len()..].iter().map(|point| cut.scale.stored(point));
        let stored: Vec<_> = solid.vertices().iter().copied().chain(added).collect();
        if rule == FillRule::Odd {
            drop_pairs(&stored, &mut triangles);
        }
        if triangles.is_empty() {
            return Ok(None);
        }
        let used = renumber(&mut triangles, &mut vec![u32::MAX; stored.len()]);
        let surface = TriMesh::new(used.iter().map(|&old| stored[old as usize]).collect(), triangles)?;
        OwnFrame(&surface.with_pose(&solid.pose())).filled(Some(rule)).map(Some)
    };
    Ok(Halves { front: part(1.0)?, behind: part(-1.0)? })
}

fn capped(cut: &mut Cut, Half { mut triangles, rim }: Half, rule: FillRule) -> Vec<[u32; 3]> {
    let outline: Vec<Edge> = rim.into_iter().map(backwards).collect();
    if let Some(planar) = Planar::new(&mut cut.points, &cut.normal, [&outline], Crossings::Split) {
        triangles.extend(planar.cover(rule));
        return triangles;
    }
    // The outline could not be untangled. Any triangles on its loops enclose the same volume.
    let loops = match rule {
        FillRule::Odd => trace(&odd(outline), Direction::Either),
        FillRule::NonZero => trace(&outline, Direction::AsGiven),
    };
    loops.iter().for_each(|own| span(&cut.points, &own.vertices, &mut triangles));
    triangles
}

/// Two triangles at one place cancel. `to_solid` might take them for a mistake, and keep one.
fn drop_pairs<T: Real>(vertices: &[Point3<T>], triangles: &mut Vec<[u32; 3]>) {
    let same = first_equal(vertices);
    let key = |triangle: &[u32; 3]| ascending(triangle.map(|corner| same[corner as usize]));
    let mut keyed: Vec<_> =
        triangles.iter().map(key).zip(0..).filter(|(key, _)| has_three_corners(key)).collect();
    keyed.sort_unstable();
    let mut is_kept = vec![false; triangles.len()];
    keyed.chunk_by(|a, b| a.0 == b.0).for_each(|run| is_kept[run[0].1] = run.len() % 2 == 1);
    let mut flags = is_kept.into_iter();
    triangles.retain(|_| flags.next() == Some(true));
}
