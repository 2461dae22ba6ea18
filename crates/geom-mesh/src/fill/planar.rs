//! Outlines in one plane, by spade's constrained Delaunay triangulation.
//!
//! Rounding can leave a sliver between an outline and its triangles. Callers close what is left with `span`.

use crate::paths::{Direction, Edge, distinct, trace};
use geom_core::internal::V;
use geom_shapes::internal::{DisjointSets, FillRule, reversed};
use nalgebra::Vector2;
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation, mitigate_underflow};
use std::collections::HashMap;

/// Two edges that cross this near an end of one meet at that end. Coordinates are about 1.
const AT_END: f64 = 1e-12;
/// Edges that nearly coincide could cross anew each time that they are split, so it is done at most this often for each.
const MOST_SPLITS: usize = 64;

/// What to do about edges that cross.
#[derive(Clone, Copy, PartialEq)]
pub enum Crossings {
    GiveUp,
    /// Add a point there.
    Split,
}

struct Vertex {
    position: Point2<f64>,
    index: u32,
}

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.position
    }
}

type Delaunay = ConstrainedDelaunayTriangulation<Vertex>;

/// The two coordinates that show a plane best from its front. Dropping the third rounds nothing.
#[derive(Clone, Copy)]
struct Projection([usize; 2]);

impl Projection {
    fn along(normal: &V) -> Self {
        let axis = normal.iamax();
        let [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
        Self(if normal[axis] > 0.0 { [next, last] } else { [last, next] })
    }

    fn of(self, point: &V) -> Vector2<f64> {
        Vector2::new(point[self.0[0]], point[self.0[1]])
    }

    fn vertex(self, points: &[V], index: u32) -> Vertex {
        // Adding zero makes the two zeros one.
        let seen = self.of(&points[index as usize]).add_scalar(0.0);
        Vertex { position: mitigate_underflow(Point2::new(seen.x, seen.y)), index }
    }
}

/// The convex hull of some edges, cut along them into regions.
pub struct Planar {
    projection: Projection,
    /// Anticlockwise about the normal, each with its region.
    triangles: Vec<([u32; 3], usize)>,
    /// A point well inside each region.
    samples: Vec<Vector2<f64>>,
}

impl Planar {
    pub fn new(points: &mut Vec<V>, normal: &V, edges: &[Edge], crossings: Crossings) -> Option<Self> {
        let projection = Projection::along(normal);
        let mut delaunay = Delaunay::new();
        let mut handles = HashMap::new();
        let paths = trace(&distinct(edges.iter().copied()), Direction::Either);
        let along: Vec<u32> = paths.into_iter().flat_map(|path| path.vertices).collect();
        // spade's bulk loading goes through a hash set, whose order differs from run to run. Going along the edges in
        // ever shorter strides is as fast, since each vertex is found from one that is near.
        for stride in (0..=along.len().max(1).ilog2()).rev().map(|power| 1 << power) {
            for place in
                (0..along.len()).step_by(stride).filter(|place| place % (2 * stride) != 0 || *place == 0)
            {
                let vertex = projection.vertex(points, along[place]);
                let handle = match place.checked_sub(stride) {
                    Some(earlier) => delaunay.insert_with_hint(vertex, handles[&along[earlier]]),
                    None => delaunay.insert(vertex),
                };
                handles.insert(along[place], handle.ok()?);
            }
        }

        let handle = |end: u32| handles[&end];
        let mut waiting: Vec<_> =
            distinct(edges.iter().copied()).iter().map(|edge| edge.map(handle)).collect();
        let mut splits_left = MOST_SPLITS * edges.len();
        while let Some(edge @ [from, to]) = waiting.pop() {
            if from == to || !delaunay.try_add_constraint(from, to).is_empty() {
                continue;
            }
            if crossings == Crossings::GiveUp {
                return None;
            }
            if splits_left > 0 {
                splits_left -= 1;
                waiting.extend(split(&mut delaunay, points, projection, edge).into_iter().flatten());
            }
        }
        Some(Self::of_regions(&delaunay, points, projection))
    }

    fn of_regions(delaunay: &Delaunay, points: &[V], projection: Projection) -> Self {
        let mut sets = DisjointSets::new(delaunay.num_all_faces());
        for edge in delaunay.undirected_edges().filter(|edge| !edge.is_constraint_edge()) {
            let edge = edge.as_directed();
            sets.join(edge.face().index() as u32, edge.rev().face().index() as u32);
        }
        let mut regions = vec![None; delaunay.num_all_faces()];
        let mut planar = Self { projection, triangles: Vec::new(), samples: Vec::new() };
        let mut widths = Vec::new();
        for face in delaunay.inner_faces() {
            let corners = face.vertices().map(|vertex| vertex.data().index);
            let [a, b, c] = corners.map(|corner| projection.of(&points[corner as usize]));
            let region = *regions[sets.root(face.index() as u32) as usize].get_or_insert_with(|| {
                widths.push(f64::NEG_INFINITY);
                planar.samples.push(a);
                widths.len() - 1
            });
            let width = (b - a).perp(&(c - a)) / ((b - a).norm() + (c - a).norm());
            if width > widths[region] {
                widths[region] = width;
                planar.samples[region] = (a + b + c) / 3.0;
            }
            planar.triangles.push((corners, region));
        }
        planar
    }

    /// How often some of its edges, which make up loops, run anticlockwise about each region.
    pub fn windings(&self, points: &[V], edges: &[Edge]) -> Vec<i32> {
        let mut by_height: Vec<usize> = (0..self.samples.len()).collect();
        by_height.sort_by(|&a, &b| self.samples[a].y.total_cmp(&self.samples[b].y));
        let count_below = |y: f64| by_height.partition_point(|&region| self.samples[region].y < y);
        let mut windings = vec![0; self.samples.len()];
        for edge in edges {
            let [from, to] = edge.map(|end| self.projection.of(&points[end as usize]));
            let (low, high, turn) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
            for &region in &by_height[count_below(low.y)..count_below(high.y)] {
                if (high - low).perp(&(self.samples[region] - low)) > 0.0 {
                    windings[region] += turn;
                }
            }
        }
        windings
    }

    /// Those of the regions that `count`.
    pub fn triangles_of(&self, counts: impl Fn(usize) -> bool) -> impl Iterator<Item = [u32; 3]> {
        self.triangles.iter().filter(move |(_, region)| counts(*region)).map(|(corners, _)| *corners)
    }

    /// Triangles whose boundary is the edges, as far as a rule can tell.
    pub fn cover(&self, points: &[V], edges: &[Edge], rule: FillRule) -> Vec<[u32; 3]> {
        let windings = self.windings(points, edges);
        let copies = |&(corners, region): &([u32; 3], usize)| {
            let winding = windings[region];
            let count = match rule {
                FillRule::Odd => winding.unsigned_abs() % 2,
                FillRule::NonZero => winding.unsigned_abs(),
            };
            std::iter::repeat_n(if winding > 0 { corners } else { reversed(corners) }, count as usize)
        };
        self.triangles.iter().flat_map(copies).collect()
    }
}

/// Takes out the first constraint that an edge crosses, and returns the halves of both. spade's own splitting can panic.
fn split(
    delaunay: &mut Delaunay,
    points: &mut Vec<V>,
    projection: Projection,
    [from, to]: [FixedVertexHandle; 2],
) -> Option<[[FixedVertexHandle; 2]; 4]> {
    let obstacle = delaunay.get_conflicting_edges_between_vertices(from, to).next()?;
    let ends @ [_, _, start, end] = [from, to, obstacle.from().fix(), obstacle.to().fix()];
    let obstacle = obstacle.fix().as_undirected();
    let in_space = ends.map(|own| points[delaunay.vertex(own).data().index as usize]);
    let seen @ [a, b, c, d] = in_space.map(|point| projection.of(&point));
    let [before, after] = [a, b].map(|own| (d - c).perp(&(own - c)).abs());
    let share = if before > 0.0 { before / (before + after) } else { 0.0 };
    let point = in_space[0].lerp(&in_space[1], share);

    delaunay.remove_constraint_edge(obstacle);
    let meeting = match seen.iter().position(|own| (own - projection.of(&point)).norm() <= AT_END) {
        Some(place) => ends[place],
        None => {
            points.push(point);
            delaunay.insert_with_hint(projection.vertex(points, points.len() as u32 - 1), start).ok()?
        }
    };
    Some([[meeting, to], [from, meeting], [start, meeting], [meeting, end]])
}
