//! Edges, joined end to end.

use geom_shapes::internal::{HalfEdge, balance};

/// From one vertex to another.
pub type Edge = [u32; 2];

#[inline]
pub fn sides([a, b, c]: [u32; 3]) -> [Edge; 3] {
    [[a, b], [b, c], [c, a]]
}

#[inline]
pub fn backwards([from, to]: Edge) -> Edge {
    [to, from]
}

/// Some edges in order, but for those from a vertex to itself.
fn sorted(edges: impl IntoIterator<Item = Edge>) -> Vec<HalfEdge> {
    let proper = edges.into_iter().filter(|[from, to]| from != to);
    let mut sorted: Vec<_> = proper.map(|[from, to]| HalfEdge::new(from, to, 0)).collect();
    sorted.sort_unstable();
    sorted
}

/// An edge, once for each time that it is run more one way than the other.
pub fn repeated(ends: Edge, balance: i32) -> impl Iterator<Item = Edge> {
    std::iter::repeat_n(if balance > 0 { ends } else { backwards(ends) }, balance.unsigned_abs() as usize)
}

/// What is left once opposite edges cancel.
pub fn net(edges: impl IntoIterator<Item = Edge>) -> Vec<Edge> {
    sorted(edges)
        .chunk_by(|a, b| a.ends == b.ends)
        .flat_map(|run| repeated(run[0].ends, balance(run)))
        .collect()
}

/// Those that come an odd number of times, either way.
pub fn odd(edges: impl IntoIterator<Item = Edge>) -> Vec<Edge> {
    sorted(edges)
        .chunk_by(|a, b| a.ends == b.ends)
        .filter(|run| run.len() % 2 == 1)
        .map(|run| run[0].ends)
        .collect()
}

/// Each once, whichever way it came.
pub fn distinct(edges: impl IntoIterator<Item = Edge>) -> Vec<Edge> {
    sorted(edges).chunk_by(|a, b| a.ends == b.ends).map(|run| run[0].ends).collect()
}

/// No vertex comes twice.
pub struct Path {
    pub vertices: Vec<u32>,
    pub is_closed: bool,
}

impl Path {
    /// Those of a closed path.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.vertices.iter().zip(self.vertices.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    AsGiven,
    Either,
}

/// Paths that hold each edge once. All are closed if the edges allow it.
pub fn trace(edges: &[Edge], direction: Direction) -> Vec<Path> {
    let mut vertices = edges.as_flattened().to_vec();
    vertices.sort_unstable();
    vertices.dedup();
    let place = |vertex: u32| vertices.partition_point(|other| *other < vertex);

    // Each is a start, an end and the edge's number.
    let mut exits = Vec::new();
    let mut is_end = vec![false; vertices.len()];
    for (number, edge) in edges.iter().enumerate() {
        let [from, to] = edge.map(place);
        exits.push([from, to, number]);
        exits.extend((direction == Direction::Either).then_some([to, from, number]));
        is_end[from] ^= true;
        is_end[to] ^= true;
    }
    exits.sort_unstable();
    let mut next_exit: Vec<usize> =
        (0..vertices.len()).map(|from| exits.partition_point(|exit| exit[0] < from)).collect();
    let mut is_used = vec![false; edges.len()];
    let mut leave = |from: usize| loop {
        let &[_, to, number] = exits.get(next_exit[from]).filter(|exit| exit[0] == from)?;
        next_exit[from] += 1;
        if !std::mem::replace(&mut is_used[number], true) {
            return Some(to);
        }
    };

    let mut paths = Vec::new();
    let path = |places: &[usize], is_closed| Path {
        vertices: places.iter().map(|&own| vertices[own]).collect(),
        is_closed,
    };
    let mut step_at = vec![None; vertices.len()];
    for start in (0..vertices.len()).filter(|&vertex| is_end[vertex]).chain(0..vertices.len()) {
        let mut walk = vec![start];
        step_at[start] = Some(0);
        while let Some(next) = leave(walk[walk.len() - 1]) {
            if let Some(step) = step_at[next] {
                paths.push(path(&walk[step..], true));
                walk.drain(step + 1..).for_each(|passed| step_at[passed] = None);
            } else {
                step_at[next] = Some(walk.len());
                walk.push(next);
            }
        }
        walk.iter().for_each(|&passed| step_at[passed] = None);
        paths.extend((walk.len() > 1).then(|| path(&walk, false)));
    }
    paths
}
