//! Segments with a radius. A closed form proposes the nearest points; they prove a hit if they are close
//! enough, and the direction between them proves a miss if the shapes are apart along it. So only the
//! proof needs an error bound, not the closed form.

use crate::tolerance::PARALLEL;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{V, clamp, greater, lesser, sum_norm};
use geom_exact::{Estimate, Verdict};

/// The points `start + t * edge` for `t` in `range`.
#[derive(Clone, Copy)]
pub struct LineSpan {
    pub start: V,
    pub edge: V,
    pub range: [f64; 2],
}

/// The nearest points of two spans, as parameters.
pub struct Approach {
    pub s: f64,
    pub t: f64,
    /// The part of the second edge that is across the first.
    pub across: V,
}

impl LineSpan {
    #[inline(always)]
    pub fn segment(start: V, edge: V) -> Self {
        Self { start, edge, range: [0.0, 1.0] }
    }

    #[inline(always)]
    pub fn at(&self, t: f64) -> V {
        self.start + self.edge * t
    }

    #[inline(always)]
    fn clamp(&self, t: f64) -> f64 {
        clamp(t, self.range[0], self.range[1])
    }

    /// Gram–Schmidt in place of the usual determinant, which loses half its digits on nearly parallel spans.
    #[inline(always)]
    pub fn approach(&self, other: &Self) -> Approach {
        let offset = other.start - self.start;
        let (square, other_square) = (self.edge.dot(&self.edge), other.edge.dot(&other.edge));
        let (inverse, other_inverse) =
            (1.0 / greater(square, UNDERFLOW), 1.0 / greater(other_square, UNDERFLOW));
        let shared = self.edge.dot(&other.edge);
        let (offset_along, edge_along) = (offset.dot(&self.edge) * inverse, shared * inverse);
        let offset_across = offset - self.edge * offset_along;
        let across = other.edge - self.edge * edge_along;
        let least_square = PARALLEL * other_square + UNDERFLOW;
        let t = other.clamp(-offset_across.dot(&across) / (across.dot(&across) + least_square));
        let free = offset_along + t * edge_along;
        let s = self.clamp(free);
        let corrected = other.clamp((s * shared - offset.dot(&other.edge)) * other_inverse);
        Approach { s, t: core::hint::select_unpredictable(s == free, t, corrected), across }
    }
}

/// `between` joins a point of each core; `clearance` is their gap along it, times its length.
#[inline(always)]
pub(crate) fn certify(between: &V, clearance: f64, radius: f64, slack: f64) -> Estimate<f64> {
    let square = between.dot(between);
    let (inner, outer) = (greater(radius - slack, 0.0), radius + slack);
    Estimate {
        floor: clearance * clearance.abs() - outer * outer * square,
        ceiling: square - inner * inner,
        error: UNDERFLOW,
    }
}

/// Whether two segments come within `radius`.
#[inline(always)]
pub fn span_span(a: &LineSpan, b: &LineSpan, radius: f64, slack: f64) -> Estimate<f64> {
    // A proposal need not be accurate, so this takes the determinant, whose divisions run side by side.
    let offset = b.start - a.start;
    let (square_a, square_b) = (a.edge.dot(&a.edge), b.edge.dot(&b.edge));
    let shared = a.edge.dot(&b.edge);
    let (along_a, along_b) = (offset.dot(&a.edge), offset.dot(&b.edge));
    let (inverse_a, inverse_b) = (1.0 / square_a, 1.0 / square_b);
    let free =
        clamp((along_a * square_b - along_b * shared) / (square_a * square_b - shared * shared), 0.0, 1.0);
    let t = clamp(free * (shared * inverse_b) - along_b * inverse_b, 0.0, 1.0);
    let s = clamp(t * (shared * inverse_a) + along_a * inverse_a, 0.0, 1.0);
    let between = offset + b.edge * t - a.edge * s;
    certify_spans(a, b, &between, radius, slack)
}

#[inline(always)]
fn certify_spans(a: &LineSpan, b: &LineSpan, between: &V, radius: f64, slack: f64) -> Estimate<f64> {
    let clearance = (b.start - a.start).dot(between) + lesser(b.edge.dot(between), 0.0)
        - greater(a.edge.dot(between), 0.0);
    certify(between, clearance, radius, slack)
}

/// Two cylinders miss if the capsules around them do, and meet if a point between their axes is in both.
#[inline(always)]
pub fn cylinders(a: &LineSpan, radius_a: f64, b: &LineSpan, radius_b: f64, slack: f64) -> Verdict {
    let Approach { s, t, .. } = a.approach(b);
    let between = b.at(t) - a.at(s);
    let radius = radius_a + radius_b;
    let capsules = certify_spans(a, b, &between, radius, slack).verdict();
    // The point that divides `between` as the radii do is within both, so only its heights are in doubt.
    let is_level = |span: &LineSpan, at: f64, rise: f64| {
        let whole = span.edge.dot(&span.edge) * radius;
        (at * whole + rise >= 0.0) & (at * whole + rise <= whole)
    };
    let is_in_both =
        is_level(a, s, radius_a * between.dot(&a.edge)) & is_level(b, t, -radius_b * between.dot(&b.edge));
    if (capsules == Verdict::Apart) | is_in_both { capsules } else { Verdict::Unsure }
}

/// The point of a span nearest the origin.
#[inline(always)]
pub fn toward_origin(span: &LineSpan) -> V {
    span.at(span.clamp(-span.start.dot(&span.edge) / span.edge.dot(&span.edge)))
}

/// Whether a segment comes within `radius` of the origin.
#[inline(always)]
pub fn ball_span(span: &LineSpan, radius: f64, slack: f64) -> Estimate<f64> {
    let between = toward_origin(span);
    certify(&between, span.start.dot(&between) + lesser(span.edge.dot(&between), 0.0), radius, slack)
}

/// How far a point is outside a box centred on the origin, on each axis.
#[inline(always)]
pub fn excess(point: &V, half: &V) -> V {
    let outside = |i: usize| point[i] - clamp(point[i], -half[i], half[i]);
    V::new(outside(0), outside(1), outside(2))
}

/// Where a segment is nearest to a box centred on the origin.
///
/// The slope of the squared distance rises, and is linear between the places where the segment crosses
/// a face's plane. So its zero is between the last place where it is negative and the next.
#[inline(always)]
pub fn nearest_to_box(span: &LineSpan, half: &V) -> f64 {
    let slope = |t: f64| excess(&span.at(t), half).dot(&span.edge);
    let mut places = [0.0; 8];
    places[7] = 1.0;
    for i in 0..3 {
        let inverse = 1.0 / span.edge[i];
        places[2 * i + 1] = clamp((-half[i] - span.start[i]) * inverse, 0.0, 1.0);
        places[2 * i + 2] = clamp((half[i] - span.start[i]) * inverse, 0.0, 1.0);
    }
    let (mut low, mut high) = (0.0, 1.0);
    for t in places {
        let is_falling = slope(t) < 0.0;
        low = greater(low, if is_falling { t } else { 0.0 });
        high = lesser(high, if is_falling { 1.0 } else { t });
    }
    let (before, after) = (slope(low), slope(high));
    low + (high - low) * clamp(before / (before - after), 0.0, 1.0)
}

/// Whether a segment comes within `radius` of a box centred on the origin.
#[inline(always)]
pub fn span_box(span: &LineSpan, half: &V, radius: f64, slack: f64) -> Estimate<f64> {
    let between = excess(&span.at(nearest_to_box(span, half)), half);
    let clearance = span.start.dot(&between) + lesser(span.edge.dot(&between), 0.0) - between.abs().dot(half);
    certify(&between, clearance, radius, slack)
}

/// A cylinder misses a box centred on the origin if the capsule around it does, and meets it if the box's point that is
/// nearest to the axis is in it.
#[inline(always)]
pub fn cylinder_box(axis: &LineSpan, radius: f64, half: &V, slack: f64) -> Verdict {
    let along = nearest_to_box(axis, half);
    let between = excess(&axis.at(along), half);
    let clearance = axis.start.dot(&between) + lesser(axis.edge.dot(&between), 0.0) - between.abs().dot(half);
    let capsule = certify(&between, clearance, radius, slack).verdict();
    let whole = axis.edge.dot(&axis.edge);
    let rise = along * whole - between.dot(&axis.edge);
    let inset = slack * sum_norm(&axis.edge);
    let is_level = (rise > inset) & (rise < whole - inset);
    if (capsule == Verdict::Apart) | is_level { capsule } else { Verdict::Unsure }
}

/// Whether a triangle comes within `radius` of the origin.
#[inline]
pub fn ball_triangle(corners @ [a, b, c]: &[V; 3], radius: f64, slack: f64) -> Verdict {
    // The projection has the more accurate direction, but only its weights give a point that must be on the triangle.
    let projection = geom_gjk::project_on_triangle(a, b, c);
    let miss = certify(&projection.point, projection.clearance(corners), radius, slack);
    let hit = certify(&projection.combination(corners), 0.0, radius, slack);
    Estimate { ceiling: hit.ceiling, ..miss }.verdict()
}
