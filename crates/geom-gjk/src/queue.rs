//! The faces of a growing polyhedron, in order of some key.

use crate::polyhedron::Polyhedron;
use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: i64,
    index: u32,
    /// A face's place is reused once it is removed. Its corners tell whether it is still there.
    corners: [u32; 3],
}

#[derive(Default)]
pub(crate) struct FaceQueue(BinaryHeap<Reverse<Entry>>);

impl FaceQueue {
    pub fn push(&mut self, polyhedron: &Polyhedron, index: u32, key: f64) {
        // The bits of a float are in its order, once those of a negative one are turned round.
        let bits = key.to_bits() as i64;
        let key = if bits < 0 { bits ^ i64::MAX } else { bits };
        self.0.push(Reverse(Entry { key, index, corners: polyhedron.faces[index as usize].corners }));
    }

    /// Takes the live face with the least key.
    pub fn pop(&mut self, polyhedron: &Polyhedron) -> Option<u32> {
        loop {
            let Reverse(Entry { index, corners, .. }) = self.0.pop()?;
            let face = &polyhedron.faces[index as usize];
            if face.is_live && face.corners == corners {
                return Some(index);
            }
        }
    }
}
