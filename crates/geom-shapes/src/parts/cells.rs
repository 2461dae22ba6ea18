//! What a solid that is made of the cells of a lattice knows, and they do not.
#![allow(missing_docs, reason = "it is not public API")]

use super::local_ray::WorldRay;
use geom_convex::Proximity;
use geom_convex::region::LocalFrame;
use geom_core::internal::V;
use geom_core::{Bounds, RayHit};
use smallvec::SmallVec;

/// `frame` says where the solid is. Points and normals are in the world.
pub trait Cells {
    /// The first hit, on a face that no other cell covers. A ray that starts inside hits at once.
    fn cast_ray(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<CellAnswer<RayHit<f64>>>;

    /// From a point of the solid to the nearest point of its surface.
    fn exit(&self, frame: &LocalFrame, point: &V) -> Option<CellAnswer<Proximity>>;

    /// The key of a cell with an open face at a point of the surface, the one that most faces `outward`.
    fn key_at(&self, frame: &LocalFrame, point: &V, outward: &V) -> Option<u64>;

    /// Adds at least the cells that reach into a region of its own frame, merged into a few blocks that do not overlap.
    /// `None` if they are too many.
    fn blocks(&self, region: &Bounds<f64>, blocks: &mut Blocks) -> Option<()>;

    /// The shortest side of a cell.
    fn least_side(&self) -> f64;
}

/// An answer, and the cell that gave it.
pub struct CellAnswer<A> {
    pub key: u64,
    pub answer: A,
}

/// A box of filled cells. It has the key of the one that is nearest to the middle of the region.
pub struct Block {
    pub bounds: Bounds<f64>,
    pub key: u64,
}

pub type Blocks = SmallVec<[Block; 8]>;
