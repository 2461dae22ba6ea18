//! A segment or a triangle against a box, in the box's frame.

use super::widest_gap::WidestGap;
use crate::filter::spans::{LineSpan, excess};
use crate::placed::Cuboid;
use core::hint::select_unpredictable;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{Axes, V, greater, max_norm, sqrt, stable_cross};
use geom_gjk::project_on_triangle;
use geom_sat::Interval;

/// Axes are numbered: the box's three, then the triangle's normal,
const FACE: usize = 3;
/// and then three across each edge.
const FIRST_CROSSED: usize = 4;

/// For the two or three corners of a segment or a triangle.
pub(super) fn simplex_box<const N: usize>(corners: &[V; N], cuboid: &Cuboid, tolerance: f64) -> WidestGap {
    let corners = corners.map(|corner| cuboid.to_local(&corner));
    let edge = |start: usize| corners[(start + 1) % N] - corners[start];
    let face = || stable_cross(&edge(0), &edge(1));
    // The gaps if the box is ahead along an axis, and if it is behind.
    let gaps = |axis: &V| {
        let heights = Interval::enclosing(corners.iter().map(|corner| corner.dot(axis)));
        let reach = axis.abs().dot(&cuboid.half);
        [-heights.max - reach, heights.min - reach]
    };
    let mut widest = f64::NEG_INFINITY;
    let mut best = 0;
    let mut offer = |number: usize, axis: V, penalty: f64| {
        let [ahead, behind] = gaps(&axis);
        let square = axis.dot(&axis);
        let gap = greater(ahead, behind) / sqrt(square) - penalty;
        let is_wider = (gap > widest) & (square > UNDERFLOW);
        best = select_unpredictable(is_wider, number, best);
        widest = select_unpredictable(is_wider, gap, widest);
    };
    let own_axes = Axes::identity().0;
    if N == 3 {
        offer(FACE, face(), 0.0);
    }
    for (i, axis) in own_axes.iter().enumerate() {
        offer(i, *axis, 0.0);
    }
    for start in 0..if N == 3 { 3 } else { 1 } {
        let along = edge(start);
        let crossed =
            [V::new(0.0, -along.z, along.y), V::new(along.z, 0.0, -along.x), V::new(-along.y, along.x, 0.0)];
        for (i, axis) in crossed.into_iter().enumerate() {
            offer(FIRST_CROSSED + 3 * start + i, axis, tolerance);
        }
    }

    let (start, i) = (best.saturating_sub(FIRST_CROSSED) / 3, best.saturating_sub(FIRST_CROSSED) % 3);
    let axis = match best {
        ..FACE => own_axes[best],
        FACE => face(),
        _ => own_axes[i].cross(&edge(start)),
    }
    .normalize();
    let [ahead, behind] = gaps(&axis);
    let (normal, gap) = (axis * 1.0_f64.copysign(ahead - behind), greater(ahead, behind));
    let mut leading = cuboid.local_corner(&-normal);
    let on_a = match best {
        ..FACE => corners
            .into_iter()
            .fold(corners[0], |a, b| select_unpredictable((b - a).dot(&normal) > 0.0, b, a)),
        FACE => {
            let offsets = [0, 1, N - 1].map(|corner| corners[corner] - leading);
            leading + project_on_triangle(&offsets[0], &offsets[1], &offsets[2]).combination(&offsets)
        }
        _ => {
            leading[i] = -cuboid.half[i];
            let own = LineSpan::segment(corners[start], edge(start));
            own.at(own.approach(&LineSpan::segment(leading, own_axes[i] * (2.0 * cuboid.half[i]))).s)
        }
    };
    let is_on_both = max_norm(&excess(&(on_a + normal * gap), &cuboid.half)) <= tolerance;
    WidestGap { normal: cuboid.axes.to_world(&normal), gap, on_a: is_on_both.then(|| cuboid.to_world(&on_a)) }
}
