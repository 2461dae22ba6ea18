//! Sets of the 4 × 4 × 4 places in a cube, as the bits of a word. Place `[x, y, z]` is bit `x + 4y + 16z`.

/// The side of a cube is 2 to this power of its children's.
pub const SHIFT: u32 = 2;

/// A position on each axis, which is never negative.
pub type Place = [u32; 3];

/// The first and the last place of a box, both included.
pub type PlaceRange = [Place; 2];

/// For each axis, the places before each position on it.
const BEFORE: [[u64; 5]; 3] = [
    [0, 0x1111_1111_1111_1111, 0x3333_3333_3333_3333, 0x7777_7777_7777_7777, u64::MAX],
    [0, 0x000f_000f_000f_000f, 0x00ff_00ff_00ff_00ff, 0x0fff_0fff_0fff_0fff, u64::MAX],
    [0, 0xffff, 0xffff_ffff, 0xffff_ffff_ffff, u64::MAX],
];

/// The places from one position on an axis to another. Either may be outside the cube.
#[inline(always)]
pub fn between(axis: usize, first: i32, last: i32) -> u64 {
    BEFORE[axis][(last + 1).clamp(0, 4) as usize] & !BEFORE[axis][first.clamp(0, 4) as usize]
}

/// The bit of the child that holds a place, in a cube whose children have sides of `1 << shift`.
#[inline(always)]
pub fn bit_of([x, y, z]: Place, shift: u32) -> usize {
    (x >> shift & 3 | (y >> shift & 3) << 2 | (z >> shift & 3) << 4) as usize
}

#[inline(always)]
pub fn position_of(bit: usize) -> Place {
    [bit & 3, bit >> 2 & 3, bit >> 4 & 3].map(|position| position as u32)
}

/// How many places come before a bit.
#[inline(always)]
pub fn rank(mask: u64, bit: usize) -> usize {
    (mask & !(u64::MAX << bit)).count_ones() as usize
}

/// The smallest box around a set that is not empty.
#[inline(always)]
pub fn range_of(mask: u64) -> PlaceRange {
    let halves = (mask | mask >> 32) as u32;
    let layer = (halves | halves >> 16) & 0xffff;
    let row = (layer | layer >> 4 | layer >> 8 | layer >> 12) & 0xf;
    [
        [row.trailing_zeros(), layer.trailing_zeros() / 4, mask.trailing_zeros() / 16],
        [row.ilog2(), layer.ilog2() / 4, mask.ilog2() / 16],
    ]
}
