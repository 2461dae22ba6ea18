//! A convex body that is placed once in the frame of a mesh, and is then measured against many of its triangles.

use super::frame::LocalFrame;
use super::query_region::QueryRegion;
use crate::manifold::RawManifold;
use crate::pair::{DOUBT, Pair};
use crate::piece::{ConvexPiece, Core};
use crate::placed::{PairFrame, PlacedCore};
use crate::tolerance::CURVED_DEPTH;
use geom_core::internal::{V, greater, sum_norm};

/// *Local* coordinates are along the mesh's axes, from a point of the body.
pub struct LocalBody<'a> {
    piece: &'a ConvexPiece<'a>,
    core: &'a PlacedCore<'a>,
    region: &'a QueryRegion<'a>,
    frame: &'a LocalFrame<'a>,
    /// The corners of the core's bounds.
    extent: [V; 2],
    doubt: f64,
    pub middle: V,
    pub radius: f64,
}

impl<'a> LocalBody<'a> {
    /// `region` is that of the piece in the frame. `None` if the piece is unbounded, or its numbers are extreme.
    #[inline]
    pub fn new(
        piece: &'a ConvexPiece<'a>,
        region: &'a QueryRegion<'a>,
        frame: &'a LocalFrame<'a>,
    ) -> Option<Self> {
        let core = region.core.as_ref().filter(|_| piece.core.is_bounded())?;
        let extent = region.core_extent();
        let of_curves = if piece.core.is_exact() {
            0.0
        } else {
            region.touch_tolerance + CURVED_DEPTH * piece.core.reach()
        };
        let doubt = DOUBT * (region.error + of_curves);
        Some(Self {
            piece,
            core,
            region,
            frame,
            extent,
            doubt,
            middle: core.middle(),
            radius: piece.radius(),
        })
    }

    #[inline(always)]
    pub fn is_ball(&self) -> bool {
        matches!(self.core, PlacedCore::Point(_))
    }

    /// Whether it is a ball or a capsule.
    #[inline(always)]
    pub fn is_round(&self) -> bool {
        matches!(self.core, PlacedCore::Point(_) | PlacedCore::Segment(_))
    }

    /// The diagonal of its bounds.
    #[inline]
    pub fn diagonal(&self) -> f64 {
        (self.extent[1] - self.extent[0]).add_scalar(2.0 * self.radius).norm()
    }

    /// How far a local point, or a distance, can be from the truth.
    #[inline(always)]
    pub fn doubt(&self) -> f64 {
        self.doubt
    }

    /// A point in the mesh's own coordinates as a local one.
    #[inline(always)]
    pub fn to_local(&self, own: &V) -> V {
        (own - self.frame.pivot) - self.region.relative_origin
    }

    /// The inverse, to the rounding of the mesh's coordinates.
    #[inline(always)]
    pub fn to_own(&self, local: &V) -> V {
        self.frame.pivot + (self.region.relative_origin + local)
    }

    #[inline]
    pub fn move_to_world(&self, manifold: &mut RawManifold) {
        let turned = |vector: &V| self.frame.axes.to_world(vector);
        manifold.move_by(|point| self.region.world_origin + turned(point), turned);
    }

    /// The core's farthest point along a direction.
    #[inline(always)]
    pub fn support(&self, direction: &V) -> V {
        self.core.support(direction)
    }

    /// Whether a triangle is farther than `distance` from the body's bounds.
    #[inline(always)]
    pub fn is_beside(&self, [a, b, c]: &[V; 3], distance: f64) -> bool {
        let gaps = (a.inf(b).inf(c) - self.extent[1]).sup(&(self.extent[0] - a.sup(b).sup(c)));
        greater(greater(gaps.x, gaps.y), gaps.z) > distance + self.region.thickness
    }

    /// Whether a triangle is certainly farther than `distance` from the body.
    #[inline]
    pub fn is_clear_of(&self, corners: &[V; 3], distance: f64) -> bool {
        self.region.is_across_a_plane(self.core, corners, distance)
    }

    /// Lends the pair of a triangle and the body. Its results are local, and it has no exact verdict.
    #[inline]
    pub fn with_pair<R>(&self, corners: &[V; 3], work: impl FnOnce(&Pair) -> R) -> R {
        let triangle = ConvexPiece::new(Core::Triangle(*corners));
        let reach = corners.iter().map(sum_norm).fold(0.0, greater);
        let size = reach + triangle.size() + self.piece.size() + sum_norm(&self.middle);
        let frame = PairFrame { origin: V::zeros(), scale: 1.0, size, position_error: self.region.error };
        let cores = [&PlacedCore::Triangle(*corners), self.core];
        work(&Pair::placed([&triangle, self.piece], cores, frame, self.region.touch_tolerance))
    }
}
