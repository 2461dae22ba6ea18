//! Polygons in space.

use super::vector::V;

/// Twice a polygon's area, along the normal from which it runs anticlockwise.
pub fn area_vector(mut points: impl Iterator<Item = V>) -> V {
    let first = points.next().unwrap_or_default();
    let mut area = V::zeros();
    let mut previous = V::zeros();
    for offset in points.map(|point| point - first) {
        area += previous.cross(&offset);
        previous = offset;
    }
    area
}

/// Where the segment between two points, whose heights have opposite signs, is at height zero. Their order does not
/// change a bit of it.
#[inline]
pub fn crossing_point(ends: [&V; 2], heights: [f64; 2]) -> V {
    let low = usize::from(heights[1] < heights[0]);
    ends[low] + (ends[1 - low] - ends[low]) * (heights[low] / (heights[low] - heights[1 - low]))
}

/// Gives `keep` the corners of the part of a convex polygon whose `height` is not above zero.
#[inline]
pub fn clip_polygon(corners: &[V], height: impl Fn(&V) -> f64, mut keep: impl FnMut(V)) {
    let Some(mut previous) = corners.last() else { return };
    let mut before = height(previous);
    for corner in corners {
        let now = height(corner);
        if (before < 0.0 && now > 0.0) || (before > 0.0 && now < 0.0) {
            keep(crossing_point([previous, corner], [before, now]));
        }
        if now <= 0.0 {
            keep(*corner);
        }
        (previous, before) = (corner, now);
    }
}
