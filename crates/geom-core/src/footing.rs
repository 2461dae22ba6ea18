//! What a sweep that ignores leaving starts on.

use crate::numeric::vector::V;
use alloc::vec::Vec;

/// The planes of the contacts that a moving shape starts in.
#[derive(Debug, Clone, Default)]
pub struct Footing {
    /// Those of a whole scene come before those of one shape, and otherwise the deepest first.
    pub planes: Vec<StartPlane>,
}

/// The plane of one such contact.
#[derive(Debug, Clone, Copy)]
pub struct StartPlane {
    /// A unit vector from the moving shape towards what it touches.
    pub normal: V,
    /// The point that it touches.
    pub point: V,
    /// The signed distance along the normal.
    pub gap: f64,
    /// How it was found.
    pub source: PlaneSource,
}

/// What a [`StartPlane`] is made by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlaneSource {
    /// It is the contact of one pair of pieces.
    Pair,
    /// Several pieces make it together, so that none has its normal when taken alone.
    Joint,
    /// It is a face that the moving shape must be lifted off to be free. So it is no seam, whatever other planes say.
    Bed,
}
