//! The names of the edges and corners of two features, which a point's id is made of.

use super::corner::Corner;

/// The bit of a label that makes it name a corner, and not the edge that starts there.
const AT_CORNER: u32 = 0b10;

/// Names the edge that starts at a corner of the pair's first or second shape. The lowest bit is the shape, and
/// the next is left for [`AT_CORNER`].
#[inline(always)]
pub(super) fn edge_label(shape: usize, corner: &Corner) -> u32 {
    (corner.number + 1) << 2 | shape as u32
}

/// The id of the point where two edges cross.
#[inline(always)]
pub(super) fn crossing_id([first, second]: [u32; 2]) -> u64 {
    u64::from(first.min(second)) << 32 | u64::from(first.max(second))
}

/// The id of a point at the corner where an edge starts. No crossing has it.
#[inline(always)]
pub(super) fn corner_id(edge: u32) -> u64 {
    crossing_id([edge | AT_CORNER; 2])
}
