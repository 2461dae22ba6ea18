//! What the queries need to know of a shape.

use core::ops::ControlFlow;
use geom_bvh::Bvh;
use geom_convex::mass::Moments;
use geom_convex::region::{LocalFrame, QueryRegion};
use geom_convex::{ConvexPiece, Core, Pose, PoseChain, Proximity, placed};
use geom_core::internal::{V, round_outward, widen};
use geom_core::{Bounds, RayHit, Real};

/// Whether a walk goes on.
pub type Flow = ControlFlow<()>;

/// Any shape, as the queries see it. Match it with no wildcard.
#[derive(Clone, Copy)]
pub enum View<'a, T: Real> {
    Empty,
    Convex(ConvexPiece<'a>),
    Parts(&'a dyn Parts<T>),
}

/// A bounded shape that is the union of numbered parts, which are in its own frame.
pub trait Parts<T: Real> {
    /// What takes its own frame to the world, or to the frame of the shape that holds it.
    fn pose(&self) -> &Pose;
    /// At least the 1-norm of any point's offset from the pose's pivot.
    fn reach(&self) -> f64;
    /// Holds every part, and all that counts as touching one.
    fn local_bounds(&self) -> Bounds<T>;
    /// Parts are numbered from 0 to one less than this.
    fn part_count(&self) -> usize;

    /// Visits at least the parts that are in `region`, up to a limit that starts as `limit` and becomes
    /// whatever `visit` returns.
    fn search(
        &self,
        region: &Region,
        limit: f64,
        visit: &mut dyn FnMut(usize) -> ControlFlow<(), f64>,
    ) -> Flow;

    /// Lends one part, which may be built on the stack.
    fn with_part(&self, index: usize, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow;

    /// The mass properties, with lengths multiplied by `scale`.
    fn moments(&self, scale: f64) -> Moments;

    /// How many convex pieces the parts before `index` hold. It may be the number of parts.
    fn pieces_before(&self, index: usize) -> usize {
        index
    }

    /// A tree whose leaves are the parts, so that two such shapes can be searched together.
    fn tree(&self) -> Option<&Bvh<T>> {
        None
    }

    /// The shape as one surface, if its parts are convex facets of that and not shapes in their own right.
    fn facets(&self) -> Option<&dyn Facets> {
        None
    }
}

/// Where to search, in a shape's own frame.
pub enum Region<'a> {
    /// Near a piece. The limit is a distance.
    Near(&'a QueryRegion),
    /// Where a box of these `half` extents goes, from `start` on. The limit is a multiple of `direction`.
    Along {
        start: V,
        direction: V,
        half: V,
    },
    Everywhere,
}

/// What a surface knows that its facets do not. `frame` says where it is; points and normals are in the world.
pub trait Facets {
    /// The first hit, by the surface's own loop. A ray that starts inside a solid hits at once.
    fn cast_ray(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>>;

    /// From a point to the nearest facet. The distance is zero exactly if the point is on it.
    fn nearest_to_point(&self, frame: &LocalFrame, point: &V) -> Option<FacetAnswer<Proximity>>;

    /// Whether the surface has an inside.
    fn is_solid(&self) -> bool;

    /// Whether a piece that is one point, and is not on the surface, is inside it. Exact.
    fn encloses(&self, frame: &LocalFrame, point: &ConvexPiece) -> bool;

    /// One facet of each connected stretch of the surface.
    fn seeds(&self) -> &[u32];

    /// Whether `normal` is that of the facet's face, either way round.
    fn is_face_normal(&self, frame: &LocalFrame, facet: usize, normal: &V) -> bool;

    /// The outward normal to use in place of the contact's, if the facet has that but the surface does not.
    fn allowed_normal(&self, frame: &LocalFrame, contact: &FacetContact) -> Option<V>;
}

/// A ray up to `origin + max_t * direction`.
#[derive(Clone, Copy)]
pub struct WorldRay {
    pub origin: V,
    pub direction: V,
    pub max_t: f64,
}

/// An answer, and the facet that gave it.
#[derive(Clone, Copy)]
pub struct FacetAnswer<A> {
    pub facet: usize,
    pub answer: A,
}

/// Where a facet, taken alone, touches another piece.
pub struct FacetContact<'a> {
    pub facet: usize,
    pub point: V,
    /// The unit normal from the facet towards the other piece.
    pub outward: V,
    pub other: &'a ConvexPiece<'a>,
}

impl<T: Real> dyn Parts<T> + '_ {
    /// A box around the parts. `chain` starts with their pose.
    pub fn envelope<'c>(&self, chain: &'c PoseChain<'c>) -> ConvexPiece<'c> {
        let bounds = self.local_bounds();
        let core = Core::Aabb { min: widen(&bounds.min.coords), max: widen(&bounds.max.coords) };
        ConvexPiece::new(core).under(Some(chain))
    }
}

impl<'a, T: Real> View<'a, T> {
    #[inline(always)]
    pub fn of_parts(parts: &'a impl Parts<T>) -> Self {
        if parts.pose().is_finite() { Self::Parts(parts) } else { Self::Empty }
    }

    /// Calls `work` with the shape if it is convex, and otherwise with a box around it.
    pub fn with_envelope<R>(&self, work: impl FnOnce(&ConvexPiece) -> R) -> Option<R> {
        match self {
            Self::Empty => None,
            Self::Convex(piece) => Some(work(piece)),
            Self::Parts(parts) => {
                Some(work(&parts.envelope(&PoseChain { pose: parts.pose(), parent: None })))
            }
        }
    }

    /// The bounds of a bounded shape.
    pub fn bounds(&self) -> Bounds<T> {
        self.with_envelope(placed::bounds).map_or(Bounds::empty(), |bounds| round_outward(&bounds))
    }

    /// The mass properties of a bounded shape, with lengths multiplied by `scale`.
    pub fn moments(&self, scale: f64) -> Moments {
        match self {
            Self::Empty => Moments::none(V::zeros()),
            Self::Convex(piece) => Moments::of_piece(piece, scale),
            Self::Parts(parts) => parts.moments(scale),
        }
    }

    pub fn piece_count(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Convex(_) => 1,
            Self::Parts(parts) => parts.pieces_before(parts.part_count()),
        }
    }
}
