//! The two rules for what is inside a closed mesh.
#![allow(missing_docs, reason = "it is not public API")]

use alloc::sync::Arc;
use core::sync::atomic::AtomicU8;

/// Which winding numbers are inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FillRule {
    /// That of `to_solid`. It does not matter how the triangles are wound.
    Odd,
    /// That of a repaired mesh, which is the union of its shells.
    NonZero,
}

impl FillRule {
    #[inline]
    pub fn fills(self, winding: i32) -> bool {
        match self {
            Self::Odd => winding % 2 != 0,
            Self::NonZero => winding != 0,
        }
    }
}

/// A solid's rule, and what that needs to know of each triangle.
#[derive(Clone)]
pub(super) enum Interior {
    /// Whether it is part of the boundary, and not a duplicate.
    Odd(Arc<[bool]>),
    /// Whether it is buried, once a query has found out.
    NonZero(Arc<[AtomicU8]>),
}

impl Interior {
    pub fn non_zero(triangle_count: usize) -> Self {
        Self::NonZero((0..triangle_count).map(|_| AtomicU8::default()).collect())
    }

    /// The same rule, without what queries have found out.
    pub fn for_other_vertices(&self) -> Self {
        match self {
            Self::Odd(_) => self.clone(),
            Self::NonZero(states) => Self::non_zero(states.len()),
        }
    }

    #[inline]
    pub fn rule(&self) -> FillRule {
        match self {
            Self::Odd(_) => FillRule::Odd,
            Self::NonZero(_) => FillRule::NonZero,
        }
    }

    /// Whether a triangle adds to the winding number.
    #[inline]
    pub fn counts(&self, triangle: usize) -> bool {
        match self {
            Self::Odd(boundary) => boundary[triangle],
            Self::NonZero(_) => true,
        }
    }
}
