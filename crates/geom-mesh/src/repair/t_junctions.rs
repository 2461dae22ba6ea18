//! Stitching a crack whose sides have different vertices, as faces that were tessellated apart do.
//!
//! A side with vertices of the other on it gets a fan of slivers, which ends in the edges between those. No vertex moves.

use geom_bvh::fixed::{FixedTree, Order};
use geom_core::Bounds;
use geom_core::internal::{V, lesser, unit};
use geom_shapes::internal::HalfEdge;
use std::ops::ControlFlow::{Break, Continue};

/// A vertex is on a side if it is within this share of the side's length,
const OFF_SIDE: f64 = 0.1;
/// and has an open edge that runs within this cosine, 26°, of it.
const ALONG: f64 = 0.9;
/// A vertex looks at this many leaves of sides, nearest first. More are near only in a soup that has no surface to speak of.
const MOST_LEAVES: usize = 24;

/// A vertex on the side of a triangle.
#[derive(Clone, Copy)]
struct Junction {
    side: usize,
    /// How far along the side it is, from 0 to 1.
    share: f64,
    vertex: u32,
}

/// Adds the slivers, and returns how many.
pub fn stitch(points: &[V], open: &[HalfEdge], width: f64, triangles: &mut Vec<[u32; 3]>) -> usize {
    if open.is_empty() {
        return 0;
    }
    let ends_of = |side: usize| open[side].directed().map(|end| points[end as usize]);
    let (mut tree, order) = FixedTree::new(open.len(), FixedTree::LONGEST_RUN, |side| {
        let [from, to] = ends_of(side);
        Bounds::new(from.inf(&to).into(), from.sup(&to).into())
    });
    tree.fit_if_slivers(&|position| {
        let [from, to] = ends_of(order[position] as usize);
        [from, to, to]
    });

    let mut spokes: Vec<[u32; 2]> =
        open.iter().flat_map(|side| [side.ends, [side.ends[1], side.ends[0]]]).collect();
    spokes.sort_unstable();
    let mut junctions = Vec::new();
    for spokes in spokes.chunk_by(|a, b| a[0] == b[0]) {
        let vertex = spokes[0][0];
        let point = points[vertex as usize];
        let runs_along = |along: &V| {
            let mut headings = spokes.iter().filter_map(|[_, end]| unit(&(points[*end as usize] - point)));
            headings.any(|heading| heading.dot(along).abs() > ALONG * along.norm())
        };
        let mut nearest = None;
        let mut limit = width;
        let mut leaves = 0;
        let _ = tree.near(
            &Bounds::new(point.into(), point.into()).into(),
            limit,
            Order::NearestFirst,
            &mut |run| {
                for side in order[run]
                    .iter()
                    .map(|&side| side as usize)
                    .filter(|&side| !open[side].ends.contains(&vertex))
                {
                    let [from, to] = ends_of(side);
                    let along = to - from;
                    let share = (point - from).dot(&along) / along.norm_squared();
                    let distance = (point - from - along * share).norm();
                    // The tip of a sliver is near its own third side.
                    let is_own = triangles[open[side].triangle()].contains(&vertex);
                    let is_on =
                        share > 0.0 && share < 1.0 && distance <= lesser(limit, OFF_SIDE * along.norm());
                    if is_on && !is_own && runs_along(&along) {
                        limit = distance;
                        nearest = Some(Junction { side, share, vertex });
                    }
                }
                leaves += 1;
                if leaves < MOST_LEAVES { Continue(limit) } else { Break(()) }
            },
        );
        junctions.extend(nearest);
    }

    junctions.sort_by(|a, b| a.side.cmp(&b.side).then(a.share.total_cmp(&b.share)));
    for on_side in junctions.chunk_by(|a, b| a.side == b.side) {
        let [mut previous, end] = open[on_side[0].side].directed();
        for junction in on_side {
            triangles.push([end, previous, junction.vertex]);
            previous = junction.vertex;
        }
    }
    junctions.len()
}
