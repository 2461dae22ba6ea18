use super::{fast, general};
use crate::shapes::ShapeRef;
use geom_core::Real;

/// For concrete shapes the table folds away at compile time, and only their own row is left.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn intersects<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>) -> bool {
    match fast::verdict(a, b) {
        Some(verdict) => verdict,
        None => general::intersects(a, b),
    }
}
