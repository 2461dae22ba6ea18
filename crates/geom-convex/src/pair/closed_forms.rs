//! Proximities of cores that need no iteration. A formula only proposes one, and two support queries check it.

use super::flats;
use super::placed_pair::Pair;
use crate::filter::spans::{Approach, LineSpan, nearest_to_box};
use crate::placed::PlacedCore::{Box, Flat, Point, Ray, Segment, Triangle};
use crate::placed::{Cuboid, PlacedCore};
use geom_core::internal::{
    V, greater, length, lesser, max_norm, moderated, perpendicular, reject, stable_cross, sum_norm, unit,
};
use geom_gjk::{Difference, Proximity};

/// Two rays whose sine is below this come closest so far away that floats would miss the promised bound.
const SHALLOW: f64 = 1.0 / 16.0;
/// Two rays whose sine is below this are parallel but for the rounding of their unit directions.
const LEVEL: f64 = 8.0 * f64::EPSILON;
/// Straightening only takes off rounding. If it leaves less than this share of an offset, that was all rounding.
const LEAST_KEPT: f64 = 0.5;
/// A proposal may be this many tolerances from its proof: one for the gap, and one for the witnesses.
const MISMATCH: f64 = 2.0;

/// The proximity of the pair's cores, if their kinds have a closed form and it holds here.
#[inline]
pub fn between_cores(pair: &Pair) -> Option<Proximity> {
    match (&pair.a, pair.a.span(), &pair.b, pair.b.span()) {
        (_, _, Flat { .. }, _) => flats::proximity(pair),
        (Point(a), _, Point(b), _) => Some(point_point(a, b)),
        (Ray(a), _, Ray(b), _) if has_sine_below(a, b, SHALLOW) && !pair.has_moved => {
            shallow_rays(pair, a, b)
        }
        // These can be nearest beyond where the support map of a ray ends.
        (Ray(a), _, Ray(b), _) => Some(span_span(a, b, pair.tolerance())),
        (Point(_), Some(a), Ray(b), _) if pair.has_moved => {
            Some(span_span(b, &a, pair.tolerance()).flipped())
        }
        // This formula is the box's support function.
        (Point(point), _, Box(cuboid), _) => Some(cuboid.proximity_from(point)),
        // The shorter span goes second, so that a point is projected straight onto the other.
        (Point(_), Some(a), _, Some(b)) => checked(pair, span_span(&b, &a, pair.tolerance()).flipped()),
        (_, Some(a), _, Some(b)) => checked(pair, span_span(&a, &b, pair.tolerance())),
        (Point(point), _, Triangle(corners), _) => checked(pair, point_triangle(point, corners)?),
        (Point(point), _, PlacedCore::Frustum(frustum), _) => {
            frustum.proximity_from_afar(point).or_else(|| checked(pair, frustum.proximity_from(point)))
        }
        (Segment(span), _, Box(cuboid), _) => segment_box(span, cuboid, pair.tolerance()),
        _ => None,
    }
}

/// The proposal, whose witnesses are on their cores, if its distance is both theirs and the gap along its normal.
#[inline(always)]
fn checked(pair: &Pair, proposal: Proximity) -> Option<Proximity> {
    let Proximity { distance, normal, on_a, on_b } = &proposal;
    let gap = -pair.support(normal).point.dot(normal);
    let mismatch = (gap - distance).abs() + max_norm(&(on_b - on_a - normal * *distance));
    (mismatch <= MISMATCH * pair.tolerance()).then_some(proposal)
}

#[inline(always)]
fn point_point(a: &V, b: &V) -> Proximity {
    Proximity { distance: length(&(b - a)), normal: unit(&(b - a)).unwrap_or(V::x()), on_a: *a, on_b: *b }
}

/// For two rays, whose edges are equally long.
fn has_sine_below(a: &LineSpan, b: &LineSpan, sine: f64) -> bool {
    sum_norm(&a.edge.cross(&b.edge)) < sine * a.edge.dot(&a.edge)
}

fn shallow_rays(pair: &Pair, a: &LineSpan, b: &LineSpan) -> Option<Proximity> {
    let found = pair.exact(b.start - a.start).separation(pair.frame.scale)?;
    Some(if found.normal == V::zeros() { Proximity { normal: across_both(a, b), ..found } } else { found })
}

fn across_both(a: &LineSpan, b: &LineSpan) -> V {
    let (long, short) =
        if max_norm(&a.edge) >= max_norm(&b.edge) { (&a.edge, &b.edge) } else { (&b.edge, &a.edge) };
    let along = moderated(long);
    let normal = unit(&reject(&stable_cross(&along, &moderated(short)), &along));
    normal.unwrap_or_else(|| perpendicular(long))
}

fn span_span(a: &LineSpan, b: &LineSpan, tolerance: f64) -> Proximity {
    // Moved rays that are parallel but for rounding must not meet far away.
    let is_ray = |span: &LineSpan| span.range[1] == f64::INFINITY;
    let are_level_rays = is_ray(a) && is_ray(b) && has_sine_below(a, b, LEVEL);
    let b = &if are_level_rays { LineSpan { range: [greater(b.range[0], -1.0), 1.0], ..*b } } else { *b };
    let Approach { s, t, across } = a.approach(b);
    let (on_a, on_b) = (a.at(s), b.at(t));
    let offset = on_b - on_a;

    // Rounding tilts a short offset. It is across every edge that its end is free to slide on.
    let is_free = |span: &LineSpan, at: f64| span.range[0] < at && at < span.range[1];
    let straightened = match (is_free(a, s), is_free(b, t)) {
        (true, true) => reject(&reject(&offset, &a.edge), &reject(&across, &a.edge)),
        (true, false) => reject(&offset, &a.edge),
        (false, true) => reject(&offset, &b.edge),
        (false, false) => offset,
    };
    let distance = length(&offset);
    let normal = unit(&straightened)
        .filter(|_| length(&straightened) > greater(tolerance, LEAST_KEPT * distance))
        .unwrap_or_else(|| {
            let normal = across_both(a, b);
            if normal.dot(&offset) < 0.0 { -normal } else { normal }
        });
    Proximity { distance, normal, on_a, on_b }
}

/// For segments of a moderate size, if they are so far apart that the offset of their nearest points proves itself.
#[inline(always)]
pub(crate) fn segments_from_afar(a: &LineSpan, b: &LineSpan, tolerance: f64) -> Option<Proximity> {
    let Approach { s, t, .. } = a.approach(b);
    let (on_a, on_b) = (a.at(s), b.at(t));
    let offset = on_b - on_a;
    let distance = offset.norm();
    let clearance = (b.start - a.start).dot(&offset) + lesser(b.edge.dot(&offset), 0.0)
        - greater(a.edge.dot(&offset), 0.0);
    (offset.norm_squared() - clearance < MISMATCH * tolerance * distance && distance > tolerance)
        .then(|| Proximity { distance, normal: offset * (1.0 / distance), on_a, on_b })
}

/// `None` if the point is on the triangle, where that gives no normal.
fn point_triangle(point: &V, [a, b, c]: &[V; 3]) -> Option<Proximity> {
    let projection = geom_gjk::project_on_triangle(&(a - point), &(b - point), &(c - point));
    let distance = length(&projection.point);
    let on_b = a + (b - a) * projection.weights[1] + (c - a) * projection.weights[2];
    Some(Proximity { distance, normal: unit(&projection.point)?, on_a: *point, on_b })
}

/// `None` unless the two are clearly apart along the normal found.
fn segment_box(span: &LineSpan, cuboid: &Cuboid, tolerance: f64) -> Option<Proximity> {
    let local = LineSpan::segment(cuboid.to_local(&span.start), cuboid.axes.to_local(&span.edge));
    let found = cuboid.proximity_from(&span.at(nearest_to_box(&local, &cuboid.half)));
    let lower_bound =
        (found.on_b - span.start).dot(&found.normal) - greater(span.edge.dot(&found.normal), 0.0);
    (found.distance > tolerance && found.distance - lower_bound <= tolerance).then_some(found)
}
