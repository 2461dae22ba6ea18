//! How a piece of a whole shape is named.

use geom_core::Part;

/// What results call a piece, and what finds it again.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartName {
    pub part: Part,
    /// Its key in the shape that holds it directly. Inside a compound, `part` has no room for a sparse one.
    pub(super) key: u64,
}

impl PartName {
    /// Of a part of a shape that is in no other.
    #[inline(always)]
    pub fn outermost(key: u64) -> Self {
        Self { part: Part::new(key as u32, (key >> 32) as u32), key }
    }

    #[inline(always)]
    pub fn public([a, b]: [Self; 2]) -> [Part; 2] {
        [a.part, b.part]
    }
}
