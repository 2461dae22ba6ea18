//! The triangle nearest to a point.

use super::placed::PlacedSurface;
use crate::parts::answer::FacetAnswer;
use crate::parts::region::Region;
use crate::parts::triangles::Triangles;
use core::ops::ControlFlow::{Break, Continue};
use geom_bvh::fixed::Order;
use geom_convex::lanes::{FourTriangles, Projections};
use geom_convex::pair::Pair;
use geom_convex::region::{QueryRegion, RelativePoint};
use geom_convex::{ConvexPiece, Proximity};
use geom_core::Bounds;
use geom_core::internal::simd::on_wide_lanes;
use geom_core::internal::{V, greater, is_moderate, sqrt, sum_norm};
use geom_gjk::{Projection, project_on_triangle};
use nalgebra::Point3;

/// A float distance of more than this many errors proves that the point is off the triangle: one error for
/// the point, and one for the triangle.
const PROVEN_OFF: f64 = 2.0;
/// A projection may be this fraction of the error from its proof, which is still several roundings.
const PROOF_ERROR: f64 = 1.0 / 16.0;
/// The rounding of a relative point as it is added to the pivot, in ε × the sum.
const PIVOT_ROUNDING: f64 = 2.0;

impl<G: Triangles> PlacedSurface<'_, G> {
    /// From a world point to the nearest triangle that `counts` at its relative point nearest to it. The distance is
    /// zero exactly if the point is on it.
    pub fn nearest_triangle(
        &self,
        point: &V,
        counts: impl Fn(usize, &V) -> bool,
    ) -> Option<FacetAnswer<Proximity>> {
        let relative = self.frame.relative(point);
        match in_floats(self, point, &relative, &counts) {
            Some(found) if found.answer.distance > PROVEN_OFF * relative.error => Some(found),
            // Twice the float distance covers its rounding, and the search adds the error itself.
            Some(found) => with_exact_verdicts(self, point, 2.0 * found.answer.distance, &counts),
            None => with_exact_verdicts(self, point, f64::INFINITY, &counts),
        }
    }
}

/// `None` if the numbers are extreme, or a projection fails its check.
#[inline]
fn in_floats(
    surface: &PlacedSurface<impl Triangles>,
    point: &V,
    relative: &RelativePoint,
    counts: &impl Fn(usize, &V) -> bool,
) -> Option<FacetAnswer<Proximity>> {
    if !is_moderate(relative.error / f64::EPSILON) {
        return None;
    }
    let at = Point3::from(surface.frame.pivot + relative.point);
    let region =
        Bounds::new(at, at).expanded(relative.error + PIVOT_ROUNDING * f64::EPSILON * sum_norm(&at.coords));
    let mut least_square = f64::INFINITY;
    let mut limit = f64::INFINITY;
    let mut best = None;
    let tolerance = PROOF_ERROR * relative.error;
    let triangles = surface.triangles;
    let search = triangles.near(&region.into(), limit, Order::NearestFirst, |leaf| {
        on_wide_lanes!(triangles.level(), simd => {
            let four = FourTriangles::new(simd, &triangles.gather(leaf));
            let offsets = four.relative_to(&surface.frame.pivot).relative_to(&relative.point);
            if triangles.members(leaf, offsets.far_beyond(least_square)).next().is_none() {
                return Continue(limit);
            }
            let projections = Projections::new(&offsets, tolerance);
            for (lane, triangle) in triangles.members(leaf, projections.beyond(least_square)) {
                let offset = match projections.lane(lane) {
                    Some(proven) => proven.point,
                    None => match projected(&offsets.lane(lane), tolerance) {
                        Some(projection) => projection.point,
                        None => return Break(()),
                    },
                };
                if offset.norm_squared() < least_square && counts(triangle.index(), &(relative.point + offset)) {
                    least_square = offset.norm_squared();
                    limit = sqrt(least_square);
                    best = Some((leaf, lane, triangle.index()));
                }
            }
            Continue(limit)
        })
    });

    let (leaf, lane, facet) = best.filter(|_| search.is_continue())?;
    let [a, b, c] = surface.relative(&triangles.corners_in(leaf, lane));
    let projection = projected(&[a - relative.point, b - relative.point, c - relative.point], tolerance)?;
    let [_, s, t] = projection.weights;
    let distance = projection.point.norm();
    let answer = Proximity {
        distance,
        normal: surface.frame.axes.to_world(&projection.point) / distance,
        on_a: *point,
        on_b: surface.frame.to_world(&(a + (b - a) * s + (c - a) * t)),
    };
    Some(FacetAnswer { facet, answer })
}

/// The point of any triangle, a sliver too, if it passes its checks.
#[inline(never)]
fn projected(offsets @ [a, b, c]: &[V; 3], tolerance: f64) -> Option<Projection> {
    let projection = project_on_triangle(a, b, c);
    (projection.is_nearest(offsets, tolerance) & projection.is_on(offsets, tolerance)).then_some(projection)
}

fn with_exact_verdicts(
    surface: &PlacedSurface<impl Triangles>,
    point: &V,
    limit: f64,
    counts: &dyn Fn(usize, &V) -> bool,
) -> Option<FacetAnswer<Proximity>> {
    let probe = ConvexPiece::point(*point);
    let region = QueryRegion::new(surface.frame, &probe);
    let mut best: Option<FacetAnswer<Proximity>> = None;
    let _ = surface.triangles.search(&Region::Near(&region), limit, |facet, corners| {
        let triangle = surface.piece(corners);
        let pair = Pair::new(&probe, &triangle);
        let found = pair.proximity_given(pair.intersects());
        if best.is_none_or(|best| found.distance < best.answer.distance)
            && counts(facet, &surface.frame.relative(&found.on_b).point)
        {
            let answer = Proximity { distance: greater(found.distance, 0.0), ..found };
            best = Some(FacetAnswer { facet, answer });
        }
        Continue(best.map_or(limit, |best| best.answer.distance))
    });
    best
}
