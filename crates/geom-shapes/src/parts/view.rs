//! What the queries need to know of a shape.
#![allow(missing_docs, reason = "it is not public API")]

use super::region::{Flow, Region};
use super::tree::TriangleTree;
use core::ops::ControlFlow;
use geom_convex::mass::Moments;
use geom_convex::region::LocalFrame;
use geom_convex::stance::Stance;
use geom_convex::{ConvexPiece, Core, Pose, PoseChain, Proximity, placed};
use geom_core::internal::{V, round_outward, widen};
use geom_core::{Bounds, RayHit, Real};
use geom_gjk::project_on_triangle;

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

    /// The parts as triangles in a tree, if they are that. Two such shapes are searched together.
    fn triangles(&self) -> Option<&TriangleTree<T>> {
        None
    }

    /// The shape as one surface, if its parts are convex facets of that and not shapes in their own right.
    fn facets(&self) -> Option<&dyn Facets> {
        None
    }

    /// What tells its parts from those of any other shape, if anything does. Without it, no manifold is kept.
    fn digest(&self) -> Option<u64> {
        None
    }

    /// Whether a body is pushed out only at the front of each facet.
    fn is_one_sided(&self) -> bool {
        false
    }
}

/// What a surface knows that its facets do not. `frame` says where it is; points and normals are in the world.
pub trait Facets {
    /// The first hit, by the surface's own loop. A ray that starts inside a solid hits at once.
    fn cast_ray(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>>;

    /// From a point to the nearest facet. The distance is zero exactly if the point is on it. From inside a solid it
    /// is negative, and the facet is the nearest that has the outside behind it.
    fn signed_proximity(&self, frame: &LocalFrame, point: &V) -> Option<FacetAnswer<Proximity>>;

    /// Whether the surface has an inside.
    fn is_solid(&self) -> bool;

    /// Whether a facet can have that inside on both its sides, with no other facet lying on it.
    fn may_bury_facets(&self) -> bool;

    /// Whether a piece that is one point, and is not on the surface, is inside it. Exact.
    fn encloses(&self, frame: &LocalFrame, point: &ConvexPiece) -> bool;

    /// One facet of each connected stretch of the surface.
    fn seeds(&self) -> &[u32];

    /// The unit normal from whose tip a facet's corners run anticlockwise. `None` if it has no area.
    fn face_normal(&self, frame: &LocalFrame, facet: usize) -> Option<V>;

    /// Visits the face normal of each facet that rises from a probe.
    fn rising_faces(&self, frame: &LocalFrame, probe: &Probe, visit: &mut dyn FnMut(V) -> Flow) -> Flow;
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

/// Asks what rises from a point of a shape. A normal is the shape's own there only if nothing does.
#[derive(Clone, Copy)]
pub struct Probe {
    pub point: V,
    /// A unit vector.
    pub up: V,
    /// The sine of the least slope that counts.
    pub slope: f64,
    /// How far parts that are meant to meet at the point can be from it.
    pub near: f64,
}

impl Probe {
    /// Whether a part that goes from the point by `offset` rises.
    #[inline]
    pub fn sees(&self, offset: &V) -> bool {
        let height = offset.dot(&self.up) - self.near;
        height > 0.0 && height * height > self.slope * self.slope * offset.norm_squared()
    }

    /// Whether a triangle, whose corners are at these offsets from the point, holds it and rises.
    #[inline]
    pub fn sees_triangle(&self, corners @ [a, b, c]: &[V; 3]) -> bool {
        (self.sees(a) | self.sees(b) | self.sees(c))
            && project_on_triangle(a, b, c).combination(corners).norm_squared() <= self.near * self.near
    }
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

    #[inline(always)]
    pub fn stance(&self) -> Option<Stance> {
        match self {
            Self::Empty => None,
            Self::Convex(piece) => Stance::of_piece(piece),
            Self::Parts(parts) => {
                Some(Stance::of_pose(parts.pose(), &V::repeat(parts.reach()), parts.digest()?))
            }
        }
    }

    /// Whether a body can be in it and touch none of its pieces.
    #[inline]
    pub fn may_enclose(&self) -> bool {
        match self {
            Self::Empty | Self::Convex(_) => false,
            Self::Parts(parts) => parts.facets().is_none_or(Facets::is_solid),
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
