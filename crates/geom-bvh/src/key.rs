//! What the builder and its ways of splitting share.

use crate::LeafId;
use geom_core::Bounds;

pub(crate) type Leaf<T> = (LeafId, Bounds<T>);

/// A Morton code above the position of its leaf.
pub(crate) type Key = u64;

/// Reorders two or more keys if need be, and says where to cut them in two.
pub(crate) type Cut<T> = fn(&mut [Key], &[Leaf<T>]) -> usize;
