//! The surface of a convex piece that is known only by its support points.
//!
//! How far the piece extends beyond a hull of those is convex in the direction, among those in which one corner leads.
//! So it is enough to ask along the faces' normals, and between those that are far apart.

use super::surface::{MOST_VERTICES, Surface};
use geom_convex::ConvexPiece;
use geom_convex::placed::LonePiece;
use geom_core::internal::{V, atan2, greater, perpendicular, unit};
use geom_gjk::{Hull, hull, inscribe};
use geom_shapes::internal::{EdgeTable, HalfEdge};

/// The share of the tolerance that is allowed in the directions that are asked. Any other is a sum of three of them
/// that is longer than this.
const ASKED: f64 = 0.6;
/// Normals whose cosine is below this, 30°, are far apart.
const FAR_APART: f64 = 0.866;
/// A corner is blunt, and its faces say enough, if it leads in a solid angle of less than about half of this.
const BLUNT: f64 = 0.1;
/// Each round at least halves what is left, for any true support map.
const MOST_ROUNDS: usize = 64;
/// A ball of radius r takes about this many times r over the tolerance in vertices.
const BALL_VERTICES: f64 = 8.0;

/// `None` if it would take too many vertices.
pub fn surface(piece: &ConvexPiece, tolerance: f64) -> Option<Surface> {
    let LonePiece { frame, core, .. } = LonePiece::new(piece);
    if BALL_VERTICES * piece.radius() > MOST_VERTICES as f64 * tolerance {
        return None;
    }
    let support = |direction: &V| {
        let direction = unit(direction).unwrap_or(V::x());
        core.support(&direction) + direction * (piece.radius() * frame.scale)
    };
    let allowed = greater(ASKED * tolerance * frame.scale, frame.position_error);
    let mut points = inscribe(support, MOST_VERTICES, allowed).concat();
    points.extend((0..6).map(|way| support(&V::ith(way / 2, [1.0, -1.0][way % 2]))));
    points.sort_unstable_by(|a, b| {
        (0..3).fold(std::cmp::Ordering::Equal, |order, i| order.then(a[i].total_cmp(&b[i])))
    });
    points.dedup();

    for _ in 0..MOST_ROUNDS {
        if points.len() >= MOST_VERTICES {
            break;
        }
        let own = hull(&points);
        points = own.vertices.iter().map(|&index| points[index as usize]).collect();
        let mut beyond = Vec::new();
        each_direction(&own, &points, |direction, corner| {
            let farthest = support(direction);
            beyond
                .extend(((farthest - points[corner as usize]).dot(direction) > allowed).then_some(farthest));
        });
        if beyond.is_empty() {
            return Some(
                Surface { points, triangles: own.triangles }.mapped(|point| frame.point_to_world(point)),
            );
        }
        points.extend(beyond);
    }
    None
}

/// Visits unit vectors, each with a corner that leads along it.
fn each_direction(hull: &Hull, points: &[V], mut visit: impl FnMut(&V, u32)) {
    if hull.triangles.is_empty() {
        let along = unit(&(points[points.len() - 1] - points[0])).unwrap_or(V::x());
        let east = perpendicular(&along);
        let north = along.cross(&east);
        visit(&along, points.len() as u32 - 1);
        return [-along, east, -east, north, -north].iter().for_each(|direction| visit(direction, 0));
    }
    // The mean of the directions in which each corner leads, by Stokes' theorem on the arcs that bound them.
    let mut means = vec![V::zeros(); points.len()];
    for (triangle, normal) in hull.triangles.iter().zip(&hull.normals) {
        visit(normal, triangle[0]);
        if !hull.is_solid {
            visit(&-normal, triangle[0]);
        }
    }
    for edge in EdgeTable::new(points.len(), &hull.triangles, |_| true).edges() {
        let normal_at = |side: &HalfEdge| hull.normals[side.triangle()];
        let first = normal_at(&edge[0]);
        let second = edge.get(1).map_or(-first, normal_at);
        let [from, to] = edge[0].directed();
        let along = unit(&(points[to as usize] - points[from as usize])).unwrap_or_default();
        let arc = atan2(first.cross(&second).norm(), first.dot(&second));
        means[from as usize] -= along * arc;
        means[to as usize] += along * arc;
        if first.dot(&second) < FAR_APART {
            let middle = unit(&along.cross(&(first - second))).unwrap_or(first);
            [first + middle, middle, middle + second]
                .iter()
                .filter_map(unit)
                .for_each(|between| visit(&between, from));
        }
    }
    for (mean, corner) in means.iter().zip(0..).filter(|(mean, _)| mean.norm() > BLUNT) {
        visit(&mean.normalize(), corner);
    }
}
