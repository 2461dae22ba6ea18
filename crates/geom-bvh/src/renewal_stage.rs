//! How far a renewal has got.

use arrayvec::ArrayVec;
use core::ops::Range;
use geom_core::{Bounds, Real};

#[derive(Debug, Clone, Default)]
pub(crate) enum Stage<T: Real> {
    #[default]
    Idle,
    Copying {
        centers: Bounds<T>,
    },
    Building,
    Cutting(Cut<T>),
    Repeating,
}

/// Some of the leaves, and bounds of their centres.
#[derive(Debug, Clone)]
pub(crate) struct Run<T: Real> {
    pub range: Range<usize>,
    pub centers: Bounds<T>,
}

#[derive(Debug, Clone)]
pub(crate) struct OpenNode<T: Real> {
    pub index: usize,
    /// How many levels it may have, with its own.
    pub levels: u32,
    /// Those of its children that are not yet built.
    pub runs: ArrayVec<Run<T>, 4>,
    pub cuts_left: u32,
}

/// A run that is being sorted into two. The leaves from the end of the second up to `end` are yet to be.
#[derive(Debug, Clone)]
pub(crate) struct Cut<T: Real> {
    pub axis: usize,
    pub middle: T,
    pub sides: [Run<T>; 2],
    pub end: usize,
}
