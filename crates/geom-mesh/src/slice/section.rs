//! The lines where a plane cuts a mesh.

use super::cut::Cut;
use crate::fill::{Crossings, Planar};
use crate::paths::{Direction, Edge, Path, distinct, net, odd, sides, trace};
use geom_core::internal::saturate_point;
use geom_core::{Error, Real};
use geom_shapes::internal::{FillRule, OwnFrame};
use geom_shapes::{Plane, TriMesh};
use nalgebra::Point3;

/// Points that are joined in order.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Polyline<T: Real> {
    /// In the world. A closed one does not repeat its first.
    pub points: Vec<Point3<T>>,
    /// Whether the last is joined to the first.
    pub is_closed: bool,
}

/// The lines where a plane cuts a mesh. The side of each vertex is decided exactly.
///
/// For a solid they are the outline of the area that it has in the plane, a face that lies there included. All are
/// closed, and run anticlockwise about the plane's normal, or clockwise around a hole. A touch along an edge or at a
/// corner has no area, and gives nothing.
///
/// For a surface they are where it crosses or touches the plane, and the outline of what lies in it. They run either way.
///
/// ```
/// use geom_engine::{mesh, prelude::*};
///
/// let points = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]].map(Point3::from);
/// let solid = TriMesh::new_solid(points.to_vec(), vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
/// let lines = mesh::section(&solid, &Plane::new(Point3::new(0.0, 0.0, 1.0), Vector3::z())?)?;
/// assert!(lines[0].is_closed && lines[0].points.contains(&Point3::new(3.0, 0.0, 1.0)));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If the mesh's pose or the plane is not finite.
pub fn section<T: Real>(mesh: &TriMesh<T>, plane: &Plane<T>) -> Result<Vec<Polyline<T>>, Error> {
    let mut cut = Cut::new(mesh, plane)?;
    let paths = match OwnFrame(mesh).fill_rule() {
        Some(rule) => trace(&outline(&mut cut, rule), Direction::AsGiven),
        None => trace(&lines(&mut cut), Direction::Either),
    };
    let pose = OwnFrame(mesh).pose();
    let in_world =
        |&vertex: &u32| saturate_point(&pose.to_world(&(cut.points[vertex as usize] / cut.scale.0)));
    let polyline = |Path { vertices, is_closed }| {
        let mut points: Vec<Point3<T>> = vertices.iter().map(in_world).collect();
        points.dedup();
        if is_closed && points.first() == points.last() {
            points.pop();
        }
        (points.len() > 1 + usize::from(is_closed)).then_some(Polyline { points, is_closed })
    };
    Ok(paths.into_iter().filter_map(polyline).collect())
}

fn outline(cut: &mut Cut, rule: FillRule) -> Vec<Edge> {
    let rims = [1.0, -1.0].map(|side| cut.half_of_solid(side).rim);
    // If the rims cannot be untangled, one of them is the outline to within its crossings.
    let Some(planar) = Planar::new(&mut cut.points, &cut.normal, [&rims[0], &rims[1]], Crossings::Split)
    else {
        let [front, _] = rims;
        return front;
    };
    let filled =
        planar.tiles.iter().filter(|tile| tile.windings.into_iter().any(|winding| rule.fills(winding)));
    net(filled.flat_map(|tile| sides(tile.corners)))
}

fn lines(cut: &mut Cut) -> Vec<Edge> {
    let rims = [1.0, -1.0].map(|side| cut.half(side).rim);
    let in_plane =
        cut.triangles.iter().filter(|corners| corners.iter().all(|&corner| cut.is_on_plane(corner)));
    distinct(odd(in_plane.copied().flat_map(sides)).into_iter().chain(rims.concat()))
}
