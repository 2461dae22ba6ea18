//! The points of four triangles that are nearest the origin. Each is a proposal, with its check.

use super::points::{FourTriangles, Points};
use crate::tolerance::SLIVER;
use geom_core::internal::V;
use geom_core::internal::simd::{Select, Simd, SimdBase, SimdMask, f64x4};
use geom_core::internal::tolerance::UNDERFLOW;

/// The place of a point that is on no edge.
const INSIDE: f64 = -1.0;

/// A point that is proven nearest.
#[derive(Clone, Copy)]
pub struct LaneProjection {
    pub point: V,
    /// How many edges it is along the boundary, from the first corner.
    place: f64,
}

impl LaneProjection {
    /// The corners that the point is between, which are the same if it is at one. `None` if it is inside the face.
    #[inline(always)]
    pub fn ends(&self) -> Option<[usize; 2]> {
        let start = self.place as i32;
        let end = start + i32::from(f64::from(start) < self.place);
        (self.place >= 0.0).then_some([start as usize % 3, end as usize % 3])
    }
}

pub struct Projections<S: Simd> {
    points: Points<S>,
    places: f64x4<S>,
    squares: f64x4<S>,
    /// How far each triangle is along its point's direction, times the point's length.
    clearances: f64x4<S>,
    proven: u64,
}

/// The nearest point of an edge.
#[derive(Clone, Copy)]
struct OnEdge<S: Simd> {
    point: Points<S>,
    square: f64x4<S>,
    place: f64x4<S>,
}

impl<S: Simd> OnEdge<S> {
    #[inline(always)]
    fn new(start: Points<S>, edge: Points<S>, number: f64) -> Self {
        let length = edge.dot(edge);
        let [zero, one] = [f64x4::splat(length.simd, 0.0), f64x4::splat(length.simd, 1.0)];
        let inverse = -one / length.max(UNDERFLOW);
        let free = start.dot(edge) * inverse;
        let fraction = free.simd_gt(0.0).select(free.min(one), zero);
        let point = start + edge * fraction;
        // A second pass makes the direction of a short vector accurate.
        let point = point + edge * fraction.simd_eq(free).select(point.dot(edge) * inverse, zero);
        Self { point, square: point.dot(point), place: fraction + number }
    }

    #[inline(always)]
    fn or_nearer(self, other: Self) -> Self {
        let is_nearer = other.square.simd_lt(self.square);
        Self {
            point: other.point.or_else(is_nearer, self.point),
            square: other.square.min(self.square),
            place: is_nearer.select(other.place, self.place),
        }
    }
}

impl<S: Simd> FourTriangles<S> {
    /// One bit for each whose squared distance is above `square` along the line to its middle. That costs a fraction
    /// of a projection, and rules out most that are far for their size.
    #[inline(always)]
    pub fn far_beyond(&self, square: f64) -> u64 {
        let [a, b, c] = self.0;
        let toward = a + b + c;
        have_gaps_beyond(self.along(toward)[0], toward.dot(toward), square)
    }
}

/// The gaps are along axes with these squared lengths.
#[inline(always)]
fn have_gaps_beyond<S: Simd>(gaps: f64x4<S>, squares: f64x4<S>, square: f64) -> u64 {
    (gaps * gaps.abs()).simd_gt(squares * square + UNDERFLOW).to_bitmask()
}

impl<S: Simd> Projections<S> {
    /// A point is proven if no other is nearer by more than about `tolerance`.
    #[inline(always)]
    pub fn new(triangles: &FourTriangles<S>, tolerance: f64) -> Self {
        let [a, b, c] = triangles.0;
        let [ab, bc, ca] = [b - a, c - b, a - c];
        let on_edge =
            OnEdge::new(a, ab, 0.0).or_nearer(OnEdge::new(b, bc, 1.0)).or_nearer(OnEdge::new(c, ca, 2.0));

        let normal = ca.cross(ab);
        let area = normal.dot(normal);
        let inside = a.cross(ab).dot(normal).min(b.cross(bc).dot(normal)).min(c.cross(ca).dot(normal));
        // Over a sliver, the point of an edge is proposed, and fails.
        let is_over_face = inside.simd_gt(0.0) & area.simd_gt(ab.dot(ab) * ca.dot(ca) * SLIVER + UNDERFLOW);
        let points = (normal * (a.dot(normal) / area.max(UNDERFLOW))).or_else(is_over_face, on_edge.point);

        let squares = points.dot(points);
        let [clearances, _] = triangles.along(points);
        let [x, y, z] = points.abs().0;
        Self {
            points,
            places: is_over_face.select(f64x4::splat(triangles.simd(), INSIDE), on_edge.place),
            squares,
            clearances,
            proven: (squares - clearances).simd_le((x + y + z) * tolerance).to_bitmask(),
        }
    }

    /// One bit for each triangle whose squared distance is certainly above `square`.
    #[inline(always)]
    pub fn beyond(&self, square: f64) -> u64 {
        have_gaps_beyond(self.clearances, self.squares, square)
    }

    /// The same from a segment, which runs from the origin by `edge`.
    #[inline(always)]
    pub(crate) fn beyond_segment(&self, edge: Points<S>, square: f64) -> u64 {
        have_gaps_beyond(self.clearances - edge.dot(self.points).max(0.0), self.squares, square)
    }

    /// `None` if the point failed its check.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Option<LaneProjection> {
        let found = LaneProjection { point: self.points.lane(lane), place: self.places[lane % 4] };
        (self.proven >> lane & 1 == 1).then_some(found)
    }
}
