//! The triangles at each edge.

use alloc::{vec, vec::Vec};

/// A side of a triangle.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct HalfEdge {
    /// Its vertices, the lesser first.
    pub ends: [u32; 2],
    /// Twice the triangle's index, and 1 if the side runs from the greater vertex.
    code: u32,
}

impl HalfEdge {
    #[inline]
    pub fn new(from: u32, to: u32, triangle: usize) -> Self {
        Self { ends: [from.min(to), from.max(to)], code: (triangle as u32) << 1 | u32::from(to < from) }
    }

    #[inline]
    pub fn triangle(&self) -> usize {
        (self.code >> 1) as usize
    }

    /// Its vertices, in the order of its triangle.
    #[inline]
    pub fn directed(&self) -> [u32; 2] {
        let first = (self.code & 1) as usize;
        [self.ends[first], self.ends[1 - first]]
    }

    #[inline]
    pub fn renumbered(&self, new: impl Fn(u32) -> u32) -> Self {
        let [from, to] = self.directed();
        Self::new(new(from), new(to), self.triangle())
    }

    /// 1 if it runs from the lesser vertex, and otherwise −1.
    #[inline]
    pub fn sign(&self) -> i32 {
        1 - 2 * (self.code & 1) as i32
    }
}

/// How many more of the sides at one edge run from its lesser vertex than to it.
#[inline]
pub fn balance(sides: &[HalfEdge]) -> i32 {
    sides.iter().map(HalfEdge::sign).sum()
}

#[inline]
pub fn has_three_corners(&[a, b, c]: &[u32; 3]) -> bool {
    a != b && b != c && c != a
}

/// What is the same for all copies of a triangle.
#[inline]
pub fn ascending(mut corners: [u32; 3]) -> [u32; 3] {
    corners.sort_unstable();
    corners
}

/// The same triangle, wound the other way.
#[inline]
pub fn reversed([a, b, c]: [u32; 3]) -> [u32; 3] {
    [a, c, b]
}

/// The sides of some triangles, in order.
pub struct EdgeTable {
    sides: Vec<HalfEdge>,
}

impl EdgeTable {
    /// Of the triangles that have three corners, and that `count`.
    pub fn new(vertex_count: usize, triangles: &[[u32; 3]], counts: impl Fn(usize) -> bool) -> Self {
        Self::of_sides(vertex_count, || {
            (triangles.iter().enumerate())
                .filter(|(index, corners)| has_three_corners(corners) && counts(*index))
                .flat_map(|(index, &[a, b, c])| {
                    [[a, b], [b, c], [c, a]].map(|[a, b]| HalfEdge::new(a, b, index))
                })
        })
    }

    /// `each_side` lists the same sides every time.
    pub fn of_sides<I: Iterator<Item = HalfEdge>>(vertex_count: usize, each_side: impl Fn() -> I) -> Self {
        // A counting sort by the lesser vertex leaves only short runs to sort.
        let mut places = vec![0_u32; vertex_count + 1];
        each_side().for_each(|side| places[side.ends[0] as usize + 1] += 1);
        for vertex in 0..vertex_count {
            places[vertex + 1] += places[vertex];
        }
        let mut sides = vec![HalfEdge::default(); places[vertex_count] as usize];
        each_side().for_each(|side| {
            let place = &mut places[side.ends[0] as usize];
            sides[*place as usize] = side;
            *place += 1;
        });
        for run in sides.chunk_by_mut(|a, b| a.ends[0] == b.ends[0]) {
            run.sort_unstable_by_key(|side| u64::from(side.ends[1]) << 32 | u64::from(side.code));
        }
        Self { sides }
    }

    /// The sides at each edge, in the order of their triangles.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = &[HalfEdge]> {
        self.sides.chunk_by(|a, b| a.ends == b.ends)
    }

    /// The first side at each edge that has an odd number.
    pub fn odd(&self) -> impl Iterator<Item = HalfEdge> {
        self.edges().filter(|sides| sides.len() % 2 == 1).map(|sides| sides[0])
    }
}
