//! What is inside a closed mesh: a count of the crossings of a ray along the mesh's own x axis.
//!
//! A ray through an edge or a vertex is settled as if its origin were moved by (0, δ, δ²), so each
//! crossing of the surface counts exactly once.

use super::geometry::PlacedMesh;
use core::ops::ControlFlow::Continue;
use geom_convex::exact::ExactCore;
use geom_convex::filter::rays;
use geom_convex::filter::rays::Cast;
use geom_convex::region::QueryRegion;
use geom_convex::{ConvexPiece, PoseChain};
use geom_core::Real;
use geom_core::internal::{V, max_norm};
use geom_exact::{Computation, Number, Rotation, Vec3, evaluate};

/// Whether a piece that is one point, and is not on the surface, is inside the solid.
pub(super) fn encloses<T: Real>(mesh: &PlacedMesh<T>, point: &ConvexPiece) -> bool {
    mesh.interior.is_some_and(|interior| interior.rule().fills(winding(mesh, point)))
}

/// The same for a point in the mesh's own coordinates.
pub(super) fn encloses_own<T: Real>(mesh: &PlacedMesh<T>, point: &V) -> bool {
    mesh.at_home(|mesh| encloses(mesh, &ConvexPiece::point(*point)))
}

/// The winding number of the triangles that count towards a solid.
pub(super) fn winding<T: Real>(mesh: &PlacedMesh<T>, point: &ConvexPiece) -> i32 {
    let counts = |triangle: usize| mesh.interior.is_some_and(|interior| interior.counts(triangle));
    let mut winding = 0;
    each_crossing(mesh, point, |triangle, sign| winding += if counts(triangle) { sign } else { 0 });
    winding
}

/// Visits the triangles that the ray from a point crosses, each with 1 if it leaves by the front and otherwise −1.
#[inline]
pub(super) fn each_crossing<T: Real>(
    mesh: &PlacedMesh<T>,
    point: &ConvexPiece,
    mut visit: impl FnMut(usize, i32),
) {
    let around = QueryRegion::new(mesh.frame, point).bounds();
    let bounds = mesh.geometry.tree.tree.bounds();
    if !around.overlaps(bounds) {
        return;
    }
    let origin = (around.min.coords + around.max.coords) * 0.5;
    let error = max_norm(&(around.max - around.min));
    let mut path = around;
    path.max.x = bounds.max.x;

    let _ = mesh.geometry.tree.overlapping(path, |index, corners @ [a, b, c]| {
        let (first, second) = (b - a, c - a);
        let sign = match rays::triangle(&(origin - a), &V::x(), &first, &second, error) {
            Cast::Miss => 0,
            Cast::Hit { .. } if first.cross(&second).x > 0.0 => 1,
            Cast::Hit { .. } => -1,
            Cast::Inside | Cast::Unsure => {
                evaluate(&Crosses { point, chain: &mesh.frame.chain, corners: *corners })
            }
        };
        if sign != 0 {
            visit(index, sign);
        }
        Continue(())
    });
}

/// How the ray from a point that is not on the triangle crosses it: 0 if it does not.
struct Crosses<'a> {
    point: &'a ConvexPiece<'a>,
    /// The poses of the mesh.
    chain: &'a PoseChain<'a>,
    corners: [V; 3],
}

/// Undoes a chain of poses on the point `point / weight`.
fn into_frame<N: Number>(chain: &PoseChain, point: Vec3<N>, weight: N) -> (Vec3<N>, N) {
    let (point, weight) = match chain.parent {
        Some(parent) => into_frame(parent, point, weight),
        None => (point, weight),
    };
    let rotation = Rotation::<N>::new(&chain.pose.rotation);
    let offset = point.minus(&Vec3::exactly(&chain.pose.translation).scaled(&weight));
    (offset.along(&rotation.columns), weight.times(&rotation.weight))
}

impl Computation for Crosses<'_> {
    type Output = i32;

    fn run<N: Number>(&self) -> Option<i32> {
        let ExactCore { mut points, weight, .. } = ExactCore::<N>::new(self.point)?;
        let (point, weight) = into_frame(self.chain, points.pop()?, weight);
        let offsets = self.corners.map(|corner| Vec3::exactly(&corner).scaled(&weight).minus(&point));
        // The line passes through the triangle if it is on the same side of all three edges.
        let mut turn = None;
        for (i, next) in [(0, 1), (1, 2), (2, 0)] {
            let (from, to) = (&self.corners[i], &self.corners[next]);
            let ([_, y, z], [_, next_y, next_z]) = (&offsets[i].0, &offsets[next].0);
            let unmoved = y.times(next_z).compare(&z.times(next_y))?;
            let side = unmoved.then(from.z.partial_cmp(&to.z)?).then(to.y.partial_cmp(&from.y)?);
            if side.is_eq() || *turn.get_or_insert(side) != side {
                return Some(0);
            }
        }
        let volume = offsets[0].dot(&offsets[1].cross(&offsets[2]));
        let side = volume.sign()?;
        Some(if Some(side) == turn { side as i32 } else { 0 })
    }
}
