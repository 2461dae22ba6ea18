//! The stretches of a surface that have one winding.

use super::edges::EdgeTable;
use alloc::{vec, vec::Vec};

/// The sets of triangles that are connected across edges which only two of them share.
pub struct Patches {
    /// The triangles, patch after patch.
    members: Vec<u32>,
    /// Where each patch starts among those, and then where they end.
    starts: Vec<u32>,
    /// The patch of each triangle that counts.
    pub numbers: Vec<u32>,
    /// Whether each triangle is wound against the first of its patch.
    pub is_reversed: Vec<bool>,
}

impl Patches {
    /// Of the triangles up to `count` that `counts`, which are those of the table.
    pub fn new(edges: &EdgeTable, count: usize, counts: impl Fn(usize) -> bool) -> Self {
        const NONE: u32 = u32::MAX;
        // Twice a neighbour's index, and 1 if it is wound the other way.
        let mut neighbours = vec![[NONE; 3]; count];
        for sides in edges.edges() {
            if let [a, b] = sides {
                for (own, other) in [(a, b), (b, a)] {
                    let list = &mut neighbours[own.triangle()];
                    *list =
                        [(other.triangle() as u32) << 1 | u32::from(a.sign() == b.sign()), list[0], list[1]];
                }
            }
        }

        let mut members = Vec::with_capacity(count);
        let mut starts = vec![0];
        let mut numbers = vec![NONE; count];
        let mut is_reversed = vec![false; count];
        for seed in 0..count {
            if numbers[seed] != NONE || !counts(seed) {
                continue;
            }
            numbers[seed] = starts.len() as u32 - 1;
            let mut next = members.len();
            members.push(seed as u32);
            while let Some(&member) = members.get(next) {
                next += 1;
                for code in neighbours[member as usize].into_iter().filter(|code| *code != NONE) {
                    let neighbour = (code >> 1) as usize;
                    if numbers[neighbour] == NONE {
                        numbers[neighbour] = numbers[seed];
                        is_reversed[neighbour] = is_reversed[member as usize] != (code & 1 == 1);
                        members.push(code >> 1);
                    }
                }
            }
            starts.push(members.len() as u32);
        }
        Self { members, starts, numbers, is_reversed }
    }

    pub fn members(&self, patch: usize) -> &[u32] {
        &self.members[self.starts[patch] as usize..self.starts[patch + 1] as usize]
    }

    /// The triangles of each patch.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.starts.len() - 1).map(|patch| self.members(patch))
    }
}
