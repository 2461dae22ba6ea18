//! Many shapes at once: SIMD [`Batch`]es, and a [`Scene`] over a bounding-volume tree.
#![no_std]

extern crate alloc;

mod batch;
mod scene;

pub use batch::{Batch, BatchShape};
pub use scene::{
    ContactOptions, ContactPair, Contacts, Filter, NearestPair, Scene, SceneHit, SceneIter, ShapeId,
};
