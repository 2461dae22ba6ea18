//! Triangles that repeat. A pair is either a mistake, or the wall between two cells.

use geom_shapes::internal::{DisjointSets, EdgeTable, HalfEdge, has_three_corners, reversed};

/// A triangle that has the corners of an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Duplicate {
    original: u32,
    triangle: u32,
    is_reversed: bool,
}

pub struct Copies {
    /// In order.
    copies: Vec<Duplicate>,
    /// Whether each triangle is part of the surface. No copy is, and nor is a wall or a triangle without three corners.
    pub counts: Vec<bool>,
}

impl Copies {
    pub fn find(edges: &EdgeTable, triangles: &[[u32; 3]], vertex_count: usize) -> Self {
        let mut copies = Vec::new();
        let mut by_apex = Vec::new();
        for sides in edges.edges() {
            // Each triangle is met at the edge between its two least corners.
            let with_apex = |side: &HalfEdge| {
                Some((
                    triangles[side.triangle()].into_iter().max().filter(|apex| *apex > side.ends[1])?,
                    *side,
                ))
            };
            by_apex.clear();
            by_apex.extend(sides.iter().filter_map(with_apex));
            by_apex.sort_unstable();
            for same in by_apex.chunk_by(|a, b| a.0 == b.0) {
                let first = same[0].1;
                copies.extend(same[1..].iter().map(|(_, side)| Duplicate {
                    original: first.triangle() as u32,
                    triangle: side.triangle() as u32,
                    is_reversed: side.sign() != first.sign(),
                }));
            }
        }
        copies.sort_unstable();
        let mut found = Self { copies, counts: triangles.iter().map(has_three_corners).collect() };
        if !found.is_empty() {
            found.copies.iter().for_each(|copy| found.counts[copy.triangle as usize] = false);
            found.drop_walls(edges, triangles, vertex_count);
        }
        found
    }

    /// In each connected piece, pairs are walls if it has other triangles too, and is more nearly closed without them.
    fn drop_walls(&mut self, edges: &EdgeTable, triangles: &[[u32; 3]], vertex_count: usize) {
        let mut is_paired = vec![false; triangles.len()];
        self.copies.iter().for_each(|copy| is_paired[copy.original as usize] ^= true);
        let mut pieces = DisjointSets::of_vertices(vertex_count, triangles.iter().copied());
        let mut gains = vec![0_i64; vertex_count];
        let mut has_others = vec![false; vertex_count];
        for sides in edges.edges() {
            let piece = pieces.root(sides[0].ends[0]) as usize;
            let distinct = || sides.iter().filter(|side| self.counts[side.triangle()]);
            gains[piece] += (distinct().count() % 2) as i64 - (sides.len() % 2) as i64;
            has_others[piece] |= distinct().any(|side| !is_paired[side.triangle()]);
        }
        for (triangle, corners) in triangles.iter().enumerate().filter(|(triangle, _)| is_paired[*triangle]) {
            let piece = pieces.root(corners[0]) as usize;
            self.counts[triangle] &= !(has_others[piece] && gains[piece] > 0);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.copies.is_empty()
    }

    pub fn count_among(&self, first: usize) -> usize {
        self.copies.iter().filter(|copy| (copy.triangle as usize) < first).count()
    }

    /// The triangles that have as many copies wound against them as with them, counting themselves.
    pub fn two_sided(&self) -> impl Iterator<Item = u32> {
        let cancel =
            |same: &&[Duplicate]| 2 * same.iter().filter(|copy| copy.is_reversed).count() == same.len() + 1;
        self.copies.chunk_by(|a, b| a.original == b.original).filter(cancel).map(|same| same[0].original)
    }

    /// Makes what is not part of the surface add nothing to any winding number: each such triangle is paired with a
    /// copy that is wound against it, which is added if there is none to spare. `walls` no longer count either.
    pub fn cancel(&self, walls: &[u32], triangles: &mut Vec<[u32; 3]>) {
        let mut spare: Vec<[u32; 2]> =
            self.copies.iter().map(|copy| [copy.original, copy.triangle]).collect();
        let dropped =
            self.copies.iter().map(|copy| copy.original).filter(|&original| !self.counts[original as usize]);
        spare.extend(dropped.chain(walls.iter().copied()).map(|original| [original; 2]));
        spare.sort_unstable();
        spare.dedup();
        for pair in spare.chunk_by(|a, b| a[0] == b[0]).flat_map(|same| same.chunks(2)) {
            let opposite = reversed(triangles[pair[0][1] as usize]);
            match pair.get(1) {
                Some(&[_, second]) if is_same_cycle(triangles[second as usize], opposite) => {}
                Some(&[_, second]) => triangles[second as usize] = reversed(triangles[second as usize]),
                None => triangles.push(opposite),
            }
        }
    }
}

fn is_same_cycle([a, b, c]: [u32; 3], other: [u32; 3]) -> bool {
    [[a, b, c], [b, c, a], [c, a, b]].contains(&other)
}
