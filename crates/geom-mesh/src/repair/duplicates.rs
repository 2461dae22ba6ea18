//! Triangles that repeat. A pair is a mistake, the wall between two cells, or a face that two shells have in common.

use geom_shapes::internal::{DisjointSets, EdgeTable, HalfEdge, balance, has_three_corners, reversed};

/// A triangle that has the corners of an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Duplicate {
    original: u32,
    triangle: u32,
    is_reversed: bool,
}

/// A piece came wound with care if neighbours disagree at less than this share of its edges.
const CARELESS: f64 = 0.02;

/// What to make of the repeated triangles in one connected piece.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// One of each is meant.
    Mistakes,
    /// All are meant, as they are wound.
    Meant,
    /// All are meant, but how they are wound says nothing. So each pair is taken for a wall.
    Walls,
}

/// What the edges of one connected piece show.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// How many more are open if each triangle counts only once.
    opened: i32,
    has_lone_triangles: bool,
    /// Those with two sides, and those at which they disagree.
    plain: u32,
    disputed: u32,
}

impl Evidence {
    fn reading(&self) -> Reading {
        if self.opened <= 0 || !self.has_lone_triangles {
            Reading::Mistakes
        } else if f64::from(self.disputed) <= CARELESS * f64::from(self.plain) {
            Reading::Meant
        } else {
            Reading::Walls
        }
    }
}

pub struct Copies {
    /// Those that do not count, in order.
    copies: Vec<Duplicate>,
    /// All that repeat an earlier triangle.
    repeats: Vec<u32>,
    /// Whether each triangle is part of the surface. One without three corners is not.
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
        let mut found = Self {
            repeats: copies.iter().map(|copy| copy.triangle).collect(),
            copies,
            counts: triangles.iter().map(has_three_corners).collect(),
        };
        if !found.is_empty() {
            found.copies.iter().for_each(|copy| found.counts[copy.triangle as usize] = false);
            found.read(edges, triangles, vertex_count);
        }
        found
    }

    fn read(&mut self, edges: &EdgeTable, triangles: &[[u32; 3]], vertex_count: usize) {
        let mut is_paired = vec![false; triangles.len()];
        self.copies.iter().for_each(|copy| is_paired[copy.original as usize] ^= true);
        let mut pieces = DisjointSets::of_vertices(vertex_count, triangles.iter().copied());
        let mut evidence = vec![Evidence::default(); vertex_count];
        for sides in edges.edges() {
            let own = &mut evidence[pieces.root(sides[0].ends[0]) as usize];
            let distinct = || sides.iter().filter(|side| self.counts[side.triangle()]);
            own.opened += (distinct().count() % 2) as i32 - (sides.len() % 2) as i32;
            own.has_lone_triangles |= distinct().any(|side| !is_paired[side.triangle()]);
            own.plain += u32::from(sides.len() == 2);
            own.disputed += u32::from(sides.len() == 2 && balance(sides) != 0);
        }
        self.copies.retain(|copy| {
            let original = copy.original as usize;
            let reading = evidence[pieces.root(triangles[original][0]) as usize].reading();
            match reading {
                Reading::Mistakes => {}
                Reading::Meant => self.counts[copy.triangle as usize] = true,
                Reading::Walls => self.counts[original] = !is_paired[original],
            }
            reading != Reading::Meant
        });
    }

    pub fn is_empty(&self) -> bool {
        self.copies.is_empty()
    }

    pub fn count_among(&self, first: usize) -> usize {
        self.repeats.iter().filter(|&&triangle| (triangle as usize) < first).count()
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
