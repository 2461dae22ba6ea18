//! Outlines in one plane, by spade's constrained Delaunay triangulation.
//!
//! Each constraint carries how often the outlines run along it. So winding numbers follow from face to face, and no
//! rounding can make them disagree. Where a constraint has to bend, a sliver makes up the difference.

use crate::paths::{Direction, Edge, distinct, trace};
use geom_core::internal::V;
use geom_shapes::internal::{FillRule, has_three_corners, reversed};
use nalgebra::Vector2;
use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{
    ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation, Triangulation,
    mitigate_underflow,
};
use std::collections::HashMap;

/// A vertex this near an edge is on it. Coordinates are about 1.
const ON_EDGE: f64 = 1e-12;
/// Edges that nearly coincide could cross anew each time that they are split, so it is done at most this often for each.
const MOST_SPLITS: usize = 256;

/// What to do about edges that cross.
#[derive(Clone, Copy, PartialEq)]
pub enum Crossings {
    GiveUp,
    /// Add a point there.
    Split,
}

/// A triangle, and how often each of `N` outlines runs about it the way that its corners do.
#[derive(Clone, Copy)]
pub struct Tile<const N: usize> {
    pub corners: [u32; 3],
    pub windings: [i32; N],
}

pub struct Planar<const N: usize> {
    /// They fill the convex hull of the outlines, and are anticlockwise about the normal.
    pub tiles: Vec<Tile<N>>,
    /// They have no area to speak of, and join the outlines to the sides of the tiles.
    slivers: Vec<Tile<N>>,
}

impl<const N: usize> Planar<N> {
    /// Each outline is some loops.
    pub fn new(
        points: &mut Vec<V>,
        normal: &V,
        outlines: [&[Edge]; N],
        crossings: Crossings,
    ) -> Option<Self> {
        let mut builder = Builder {
            points,
            projection: Projection::along(normal),
            delaunay: ConstrainedDelaunayTriangulation::new(),
            flows: HashMap::new(),
            waiting: Vec::new(),
            slivers: Vec::new(),
        };
        let handles = builder.insert_ends(&outlines.concat())?;
        for (number, outline) in outlines.iter().enumerate() {
            let flow = std::array::from_fn(|own| i32::from(own == number));
            for &[from, to] in *outline {
                // Two points can be one in the plane.
                let ends = [from, to].map(|end| handles[&end]);
                let [start, end] = ends.map(|own| builder.index(own));
                builder.add_sliver([from, to, end], flow);
                builder.add_sliver([from, end, start], flow);
                builder.waiting.push(Run { ends, flow });
            }
        }
        let mut splits_left =
            if crossings == Crossings::Split { MOST_SPLITS * builder.waiting.len() } else { 0 };
        while let Some(run) = builder.waiting.pop() {
            if !builder.try_to_add(run) {
                splits_left = splits_left.checked_sub(1)?;
                builder.split(run)?;
            }
        }
        Some(Self { tiles: builder.tiles(), slivers: builder.slivers })
    }
}

impl Planar<1> {
    /// Triangles whose boundary is the outline, as far as a rule can tell.
    pub fn cover(&self, rule: FillRule) -> Vec<[u32; 3]> {
        let copies = |&Tile { corners, windings: [winding] }: &Tile<1>| {
            let count = match rule {
                FillRule::Odd => winding.unsigned_abs() % 2,
                FillRule::NonZero => winding.unsigned_abs(),
            };
            std::iter::repeat_n(if winding > 0 { corners } else { reversed(corners) }, count as usize)
        };
        self.tiles.iter().chain(&self.slivers).flat_map(copies).collect()
    }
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
}

/// How often each outline runs from one vertex to another.
#[derive(Clone, Copy)]
struct Run<const N: usize> {
    ends: [FixedVertexHandle; 2],
    flow: [i32; N],
}

struct Builder<'a, const N: usize> {
    points: &'a mut Vec<V>,
    projection: Projection,
    delaunay: ConstrainedDelaunayTriangulation<Vertex>,
    /// For each constraint, both ways.
    flows: HashMap<[FixedVertexHandle; 2], [i32; N]>,
    waiting: Vec<Run<N>>,
    slivers: Vec<Tile<N>>,
}

impl<const N: usize> Builder<'_, N> {
    fn vertex(&self, index: u32) -> Vertex {
        let seen = self.projection.of(&self.points[index as usize]);
        Vertex { position: mitigate_underflow(Point2::new(seen.x, seen.y)), index }
    }

    fn index(&self, handle: FixedVertexHandle) -> u32 {
        self.delaunay.vertex(handle).data().index
    }

    /// The vertex at a point's place, which is added unless there is one.
    fn insert(&mut self, index: u32, near: Option<FixedVertexHandle>) -> Option<FixedVertexHandle> {
        let vertex = self.vertex(index);
        let Some(near) = near else { return self.delaunay.insert(vertex).ok() };
        match self.delaunay.locate_with_hint(vertex.position, near) {
            PositionInTriangulation::OnVertex(known) => return Some(known),
            // spade would split it, and its flow would be lost.
            PositionInTriangulation::OnEdge(edge)
                if self.delaunay.is_constraint_edge(edge.as_undirected()) =>
            {
                let run = self.lift(edge)?;
                self.waiting.push(run);
            }
            _ => {}
        }
        self.delaunay.insert_with_hint(vertex, near).ok()
    }

    /// spade's bulk loading goes through a hash set, whose order differs from run to run. Going along the edges in ever
    /// shorter strides is as fast, since each vertex is found from one that is near.
    fn insert_ends(&mut self, edges: &[Edge]) -> Option<HashMap<u32, FixedVertexHandle>> {
        let paths = trace(&distinct(edges.iter().copied()), Direction::Either);
        let along: Vec<u32> = paths.into_iter().flat_map(|path| path.vertices).collect();
        let mut handles = HashMap::new();
        let Some(&first) = along.first() else { return Some(handles) };
        handles.insert(first, self.insert(first, None)?);
        for stride in (0..=along.len().ilog2()).rev().map(|power| 1 << power) {
            for place in (stride..along.len()).step_by(2 * stride) {
                let handle = self.insert(along[place], Some(handles[&along[place - stride]]))?;
                handles.insert(along[place], handle);
            }
        }
        Some(handles)
    }

    fn add_sliver(&mut self, corners: [u32; 3], windings: [i32; N]) {
        self.slivers.extend(has_three_corners(&corners).then_some(Tile { corners, windings }));
    }

    /// False if it crosses a constraint.
    fn try_to_add(&mut self, Run { ends: [from, to], flow }: Run<N>) -> bool {
        if from == to {
            return true;
        }
        let steps = self.delaunay.try_add_constraint(from, to);
        for step in &steps {
            let [start, end] = self.delaunay.directed_edge(*step).vertices().map(|own| own.fix());
            for (ends, sign) in [([start, end], 1), ([end, start], -1)] {
                let own = self.flows.entry(ends).or_insert([0; N]);
                (0..N).for_each(|number| own[number] += sign * flow[number]);
            }
            self.add_sliver([start, to, end].map(|own| self.index(own)), flow);
        }
        !steps.is_empty()
    }

    /// Takes a constraint out.
    fn lift(&mut self, edge: FixedDirectedEdgeHandle) -> Option<Run<N>> {
        let ends @ [start, end] = self.delaunay.directed_edge(edge).vertices().map(|own| own.fix());
        self.delaunay.remove_constraint_edge(edge.as_undirected());
        self.flows.remove(&[end, start]);
        Some(Run { ends, flow: self.flows.remove(&ends)? })
    }

    /// Has a run wait as two that meet at a vertex.
    fn bend(&mut self, Run { ends: [from, to], flow }: Run<N>, at: FixedVertexHandle) {
        self.add_sliver([from, to, at].map(|own| self.index(own)), flow);
        self.waiting.extend([[at, to], [from, at]].map(|ends| Run { ends, flow }));
    }

    /// Takes out the first constraint that a run crosses, and has the halves of both wait. spade's own splitting can panic.
    fn split(&mut self, run @ Run { ends: [from, to], .. }: Run<N>) -> Option<()> {
        let obstacle = self.delaunay.get_conflicting_edges_between_vertices(from, to).next()?.fix();
        let other @ Run { ends: [start, end], .. } = self.lift(obstacle)?;

        let ends = [from, to, start, end];
        let in_space = ends.map(|own| self.points[self.index(own) as usize]);
        let seen @ [a, b, c, d] = in_space.map(|point| self.projection.of(&point));
        // Edges that nearly lie along each other cross nowhere in particular, but an end of one is on the other.
        for (bent, straight, [start, end], own) in
            [(run, other, [a, b], [2, 3]), (other, run, [c, d], [0, 1])]
        {
            if let Some(place) = own.into_iter().find(|&place| is_between(&seen[place], &start, &end)) {
                self.waiting.push(straight);
                self.bend(bent, ends[place]);
                return Some(());
            }
        }
        let [before, after] = [a, b].map(|own| (d - c).perp(&(own - c)).abs());
        self.points
            .push(in_space[0].lerp(&in_space[1], if before > 0.0 { before / (before + after) } else { 0.0 }));
        let meeting = self.insert(self.points.len() as u32 - 1, Some(start))?;
        self.bend(run, meeting);
        self.bend(other, meeting);
        Some(())
    }

    /// Winding numbers are zero outside, and rise by the flow from its right to its left.
    fn tiles(&self) -> Vec<Tile<N>> {
        let mut tiles = Vec::new();
        let mut is_reached = vec![false; self.delaunay.num_all_faces()];
        let mut borders: Vec<_> = self.delaunay.convex_hull().map(|edge| (edge.rev(), [0; N])).collect();
        while let Some((edge, on_right)) = borders.pop() {
            let Some(face) = edge.face().as_inner() else { continue };
            if !std::mem::replace(&mut is_reached[face.index()], true) {
                let flow = edge
                    .is_constraint_edge()
                    .then(|| self.flows.get(&edge.vertices().map(|own| own.fix())))
                    .flatten();
                let windings =
                    std::array::from_fn(|number| on_right[number] + flow.map_or(0, |flow| flow[number]));
                tiles.push(Tile { corners: face.vertices().map(|vertex| vertex.data().index), windings });
                borders.extend([edge.next(), edge.prev()].map(|side| (side.rev(), windings)));
            }
        }
        tiles
    }
}

fn is_between(point: &Vector2<f64>, start: &Vector2<f64>, end: &Vector2<f64>) -> bool {
    let along = end - start;
    let is_beside = (point - start).dot(&along) > 0.0 && (end - point).dot(&along) > 0.0;
    is_beside && along.perp(&(point - start)).abs() <= ON_EDGE * along.norm()
}
