//! What a `PairCache` holds. It is plain data here, since the query traits name it; `geom-convex` works on it.

use crate::Part;
use crate::numeric::vector::V;
use smallvec::SmallVec;

/// The last normal of a pair, and its manifolds in a form that moves with the shapes.
#[derive(Clone, Default)]
pub struct PairMemory {
    /// Where the shapes were when the patches were kept, or if there are none, at the last call.
    pub stance: PairStance,
    /// When the patches still hold.
    pub terms: Terms,
    /// How many calls the patches have served.
    pub uses: u32,
    /// How many calls are to pass before the next attempt to keep some.
    pub pause: u32,
    /// A convex pair's one patch needs no allocation.
    pub patches: SmallVec<[KeptPatch; 1]>,
    /// A unit vector from `a` towards `b`.
    pub normal: Option<V>,
}

/// Two shapes, each as the image of a fixed one under a linear map.
#[derive(Clone, Copy, Default)]
pub struct PairStance {
    /// Digests of the fixed shapes, whose coordinates are within ±1.
    pub kinds: [u64; 2],
    /// From the origin of the first to that of the second.
    pub between: V,
    /// The columns of each map.
    pub spans: [[V; 3]; 2],
}

/// When kept patches may stand for new ones.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    /// The margin that they were made for.
    pub margin: f64,
    /// How far a point of one shape may have moved against the other.
    pub drift: f64,
    /// The least and the greatest distance that the deepest point may have.
    pub deepest: [f64; 2],
    /// A depth below this may be only rounding, and would not show that the shapes meet.
    pub doubt: f64,
}

/// Points that are fixed in one shape, over a face that is fixed in the other.
#[derive(Clone, Copy)]
pub struct KeptPatch {
    /// A unit vector from `a` towards `b`, in the world.
    pub normal: V,
    /// Which shape has the face.
    pub reference: usize,
    /// A point of the face and two directions in it, in that shape's coordinates.
    pub face: [V; 3],
    /// How far each shape extends beyond these points of its core.
    pub radii: [f64; 2],
    /// The pieces that it is between.
    pub parts: [Part; 2],
    /// How many of the points count.
    pub len: usize,
    /// In the other shape's coordinates.
    pub points: [V; 4],
    /// The id of each point.
    pub ids: [u64; 4],
}
