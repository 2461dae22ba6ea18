//! A convex body that is placed once in the frame of a mesh or of voxels, and is then measured against many parts.

use super::frame::LocalFrame;
use super::query_region::QueryRegion;
use crate::lanes::{BoxSieve, FourTriangles, LaneProjection, Points, Projections};
use crate::manifold::RawManifold;
use crate::pair::{DOUBT, Pair};
use crate::piece::{ConvexPiece, Core};
use crate::placed::{Cuboid, PairFrame, PlacedCore};
use crate::tolerance::CURVED_DEPTH;
use geom_core::internal::simd::{Simd, SimdBase, SimdMask};
use geom_core::internal::{Axes, V, greater, sum_norm};

/// A projection may be this share of the doubt from its proof, which is still several roundings.
const PROOF_ERROR: f64 = 1.0 / 64.0;

/// The point of a triangle that is nearest to one end of a round body's core.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub from: V,
    /// Relative to that end.
    pub nearest: LaneProjection,
}

/// How four triangles lie to a body.
pub struct Sightings<S: Simd> {
    /// In local coordinates.
    pub triangles: FourTriangles<S>,
    /// One bit for each that is certainly out of reach.
    pub clear: u64,
    of_round: Option<(Points<S>, Projections<S>)>,
}

impl<S: Simd> Sightings<S> {
    /// `None` unless the body is round, and the point passed its check.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Option<Sighting> {
        let (ends, projections) = self.of_round.as_ref()?;
        Some(Sighting { from: ends.lane(lane), nearest: projections.lane(lane)? })
    }
}

/// *Local* coordinates are along the mesh's axes, from a point of the body.
pub struct LocalBody<'a> {
    piece: &'a ConvexPiece<'a>,
    core: &'a PlacedCore<'a>,
    region: &'a QueryRegion<'a>,
    frame: &'a LocalFrame<'a>,
    /// The corners of the core's bounds.
    extent: [V; 2],
    /// `None` for a round body, which is measured directly.
    sieve: Option<BoxSieve>,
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
            sieve: if is_round(core) { None } else { Some(region.box_sieve()?) },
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
        is_round(self.core)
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

    /// Sifts triangles, which are in the mesh's own coordinates, for those within `distance` of the body.
    #[inline(always)]
    pub fn sight<S: Simd>(&self, own: &FourTriangles<S>, distance: f64) -> Sightings<S> {
        let simd = own.simd();
        let triangles = own.relative_to(&self.frame.pivot).relative_to(&self.region.relative_origin);
        let reach = distance + self.region.thickness;
        let mut clear = if self.is_ball() { 0 } else { self.beside(&triangles, reach) };
        if let Some(sieve) = &self.sieve {
            clear |= sieve.clears(&triangles, None, reach);
            return Sightings { triangles, clear, of_round: None };
        }

        let middle = Points::splat(simd, &self.middle);
        let (mut ends, mut far_ends) = (middle, middle);
        if let PlacedCore::Segment(span) = self.core {
            let [start, end] =
                [Points::splat(simd, &span.start), Points::splat(simd, &(span.start + span.edge))];
            let normals = triangles.normals();
            let rises = (normals.dot(end - start) * normals.dot(middle - triangles.0[0])).simd_ge(0.0);
            [ends, far_ends] = [start.or_else(rises, end), end.or_else(rises, start)];
        }
        let projections = Projections::new(&triangles.relative_to_each(ends), PROOF_ERROR * self.doubt);
        clear |= projections.beyond_segment(far_ends - ends, reach * reach);
        Sightings { triangles, clear, of_round: Some((ends, projections)) }
    }

    /// One bit for each local triangle that is farther than `reach` from the core's bounds.
    #[inline(always)]
    fn beside<S: Simd>(&self, FourTriangles([a, b, c]): &FourTriangles<S>, reach: f64) -> u64 {
        let mut beside = 0;
        for axis in 0..3 {
            let [a, b, c] = [a.0[axis], b.0[axis], c.0[axis]];
            let is_ahead = a.min(b).min(c).simd_gt(self.extent[1][axis] + reach);
            beside |= (is_ahead | a.max(b).max(c).simd_lt(self.extent[0][axis] - reach)).to_bitmask();
        }
        beside
    }

    /// Whether a triangle that has been sifted is yet certainly farther than `distance` from the body.
    #[inline]
    pub fn is_clear_of(&self, corners: &[V; 3], distance: f64) -> bool {
        // A box is its own sieve.
        !matches!(self.core, PlacedCore::Box(_))
            && self.region.is_across_a_plane(self.core, corners, distance)
    }

    /// Lends the pair of a triangle and the body. Its results are local, and it has no exact verdict.
    #[inline]
    pub fn with_pair<R>(&self, corners: &[V; 3], work: impl FnOnce(&Pair) -> R) -> R {
        self.paired(Core::Triangle(*corners), &PlacedCore::Triangle(*corners), corners, work)
    }

    /// The same for a box along the axes, from its lowest and its highest corner.
    #[inline]
    pub fn with_box_pair<R>(&self, corners @ [min, max]: &[V; 2], work: impl FnOnce(&Pair) -> R) -> R {
        let half = (max - min) * 0.5;
        let placed = PlacedCore::Box(Cuboid { center: min + half, axes: Axes::identity(), half });
        self.paired(Core::Aabb { min: *min, max: *max }, &placed, corners, work)
    }

    #[inline(always)]
    fn paired<R>(&self, core: Core, placed: &PlacedCore, corners: &[V], work: impl FnOnce(&Pair) -> R) -> R {
        let other = ConvexPiece::new(core);
        let reach = corners.iter().map(sum_norm).fold(0.0, greater);
        let size = reach + other.size() + self.piece.size() + sum_norm(&self.middle);
        let frame = PairFrame { origin: V::zeros(), scale: 1.0, size, position_error: self.region.error };
        work(&Pair::placed([&other, self.piece], [placed, self.core], frame, self.region.touch_tolerance))
    }
}

#[inline(always)]
fn is_round(core: &PlacedCore) -> bool {
    matches!(core, PlacedCore::Point(_) | PlacedCore::Segment(_))
}
