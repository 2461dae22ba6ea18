use alloc::vec::Vec;

/// Union-find. The root of a set is its least member.
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The vertices, joined by the triangles.
    pub fn of_vertices(count: usize, triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        let mut sets = Self::new(count);
        for [a, b, c] in triangles {
            sets.join(a, b);
            sets.join(a, c);
        }
        sets
    }

    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        let parents = &mut self.parents;
        while parents[member as usize] != member {
            parents[member as usize] = parents[parents[member as usize] as usize];
            member = parents[member as usize];
        }
        member
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}
