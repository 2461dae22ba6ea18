//! What the queries need to know of a shape.
#![allow(missing_docs, reason = "it is not public API")]

use super::answer::FacetAnswer;
use super::cells::Cells;
use super::grid::HeightGrid;
use super::local_ray::WorldRay;
use super::probe::Probe;
use super::region::{Flow, Region};
use super::tree::TriangleTree;
use core::ops::ControlFlow;
use geom_convex::mass::Moments;
use geom_convex::region::LocalFrame;
use geom_convex::stance::Stance;
use geom_convex::{ConvexPiece, Core, Pose, PoseChain, Proximity, placed};
use geom_core::internal::{V, round_outward, widen};
use geom_core::{Bounds, Error, RayHit, Real};

/// Any shape, as the queries see it. Match it with no wildcard.
#[derive(Clone, Copy)]
pub enum View<'a, T: Real> {
    Empty,
    Convex(ConvexPiece<'a>),
    Parts(&'a dyn Parts<T>),
}

/// Gets the key of a part, and says how far a search must still go.
pub type Visit<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<(), f64>;

/// A bounded shape that is the union of parts, which are in its own frame. Each has a key.
pub trait Parts<T: Real> {
    /// What takes its own frame to the world, or to the frame of the shape that holds it.
    fn pose(&self) -> &Pose;
    /// At least the 1-norm of any point's offset from the pose's pivot.
    fn reach(&self) -> f64;
    /// Holds every part, and all that counts as touching one.
    fn local_bounds(&self) -> Bounds<T>;
    /// The keys go from 0 to one less than this. `None` if they are sparse, and may be any numbers.
    fn part_count(&self) -> Option<u32>;

    /// Visits at least the parts that are in `region`, each once, up to a limit that starts as `limit` and becomes
    /// whatever `visit` returns.
    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow;

    /// Lends one part, which may be built on the stack.
    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow;

    /// The mass properties, with lengths multiplied by `scale`.
    fn moments(&self, scale: f64) -> Result<Moments, Error>;

    /// How many convex pieces the parts before a key hold. It may be the number of parts. Sparse parts all count as
    /// one piece.
    fn pieces_before(&self, key: u64) -> u32 {
        self.part_count().map_or(0, |_| key as u32)
    }

    /// Whether it has no parts at the moment.
    fn is_vacant(&self) -> bool {
        false
    }

    /// The parts as triangles over a grid, if they are that.
    fn grid(&self) -> Option<&HeightGrid<T>> {
        None
    }

    /// The shape as a solid, if its parts are the cells of a lattice.
    fn cells(&self) -> Option<&dyn Cells> {
        None
    }

    /// The shortest side of a cell, if it has cells or a part of it has.
    fn finest_cell(&self) -> Option<f64> {
        self.cells().map(Cells::least_side)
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

    /// The first hit on a facet, from inside a solid too.
    fn cast_at_surface(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
        self.cast_ray(frame, ray)
    }

    /// From a point to the nearest facet. The distance is zero exactly if the point is on it. From inside a solid it
    /// is negative, and the facet is the nearest that has the outside behind it.
    fn signed_proximity(&self, frame: &LocalFrame, point: &V) -> Option<FacetAnswer<Proximity>>;

    /// Whether the surface has an inside.
    fn is_solid(&self) -> bool;

    /// Whether a facet can have that inside on both its sides, with no other facet lying on it.
    fn may_bury_facets(&self) -> bool;

    /// Whether a piece that is one point, and is not on the surface, is inside it. Exact.
    fn encloses(&self, frame: &LocalFrame, point: &ConvexPiece) -> bool;

    /// Visits at least one facet of each connected stretch of the surface that is wholly within a piece.
    fn seeds(&self, frame: &LocalFrame, within: &ConvexPiece, visit: &mut dyn FnMut(usize) -> Flow) -> Flow;

    /// The unit normal from whose tip a facet's corners run anticlockwise. `None` if it has no area.
    fn face_normal(&self, frame: &LocalFrame, facet: usize) -> Option<V>;

    /// A unit vector that every front has a share of, if one is known.
    fn up(&self, _frame: &LocalFrame) -> Option<V> {
        None
    }

    /// Visits the face normal of each facet that rises from a probe.
    fn rising_faces(&self, frame: &LocalFrame, probe: &Probe, visit: &mut dyn FnMut(V) -> Flow) -> Flow;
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
        if parts.pose().is_finite() && !parts.is_vacant() { Self::Parts(parts) } else { Self::Empty }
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
    pub fn moments(&self, scale: f64) -> Result<Moments, Error> {
        match self {
            Self::Empty => Ok(Moments::none(V::zeros())),
            Self::Convex(piece) => Ok(Moments::of_piece(piece, scale)),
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
            Self::Parts(parts) => {
                parts.part_count().map_or(1, |count| parts.pieces_before(count.into()) as usize)
            }
        }
    }

    /// The shortest side of any cell in it.
    pub fn finest_cell(&self) -> Option<f64> {
        match self {
            Self::Parts(parts) => parts.finest_cell(),
            Self::Empty | Self::Convex(_) => None,
        }
    }
}
