//! A solid, cut in two.

use super::cut::{Cut, Half};
use crate::fill::{Crossings, Planar, span};
use crate::paths::{Direction, Edge, backwards, net, odd, sides, trace};
use crate::points::renumber;
use geom_core::internal::check;
use geom_core::{Error, Real};
use geom_shapes::internal::{FillRule, OwnFrame};
use geom_shapes::{Plane, TriMesh};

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
        if triangles.is_empty() {
            return Ok(None);
        }
        let stored = |&vertex: &u32| match solid.vertices().get(vertex as usize) {
            Some(given) => *given,
            None => cut.scale.stored(&cut.points[vertex as usize]),
        };
        let vertices =
            renumber(&mut triangles, &mut vec![u32::MAX; cut.points.len()]).iter().map(stored).collect();
        let surface = TriMesh::new(vertices, triangles)?.with_pose(&solid.pose());
        match OwnFrame(&surface).filled(Some(rule)) {
            // Rounding has left it no triangle.
            Err(Error::Empty { .. }) => Ok(None),
            filled => filled.map(Some),
        }
    };
    Ok(Halves { front: part(1.0)?, behind: part(-1.0)? })
}

fn capped(cut: &mut Cut, Half { mut triangles, rim }: Half, rule: FillRule) -> Vec<[u32; 3]> {
    let outline: Vec<Edge> = rim.into_iter().map(backwards).collect();
    let planar = Planar::new(&mut cut.points, &cut.normal, &outline, Crossings::Split);
    let cap = planar.map_or(Vec::new(), |planar| planar.cover(&cut.points, &outline, rule));
    let left = cap.iter().copied().flat_map(sides).map(backwards).chain(outline);
    let slits = match rule {
        FillRule::Odd => trace(&odd(left), Direction::Either),
        FillRule::NonZero => trace(&net(left), Direction::AsGiven),
    };
    triangles.extend(cap);
    slits.iter().for_each(|slit| span(&cut.points, &slit.vertices, &mut triangles));
    triangles
}
