//! Many shapes at once: SIMD [`Batch`]es, and a [`Scene`] over a bounding-volume tree.
#![no_std]

extern crate alloc;

mod batch;
mod scene;

pub use batch::{Batch, BatchShape};
pub use scene::{
    ClosestPair, ContactOptions, ContactPair, Contacts, Filter, Scene, SceneHit, SceneIter, ShapeId,
};
