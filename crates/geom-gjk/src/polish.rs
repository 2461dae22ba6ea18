//! A local search for the direction of least penetration.
//!
//! Each support point tells on which side of a line, in a chart of directions, the better ones lie.
//! Cutting a polygon through its centroid shrinks it by a fixed share each time, however flat or
//! creased the support function is.

use crate::Difference;
use geom_core::internal::{V, perpendicular, unit};
use nalgebra::Vector2;
use smallvec::SmallVec;

/// Half-widths of the successive charts, as tangents of an angle.
const CHARTS: [f64; 3] = [1.0, 0.2, 0.01];
/// Each cut keeps at most 5/9 of the area.
const CUTS: usize = 48;

type Polygon = SmallVec<[Vector2<f64>; 16]>;

/// A direction near `normal` and its support value, which is at most `depth`.
pub(crate) fn polish<D: Difference + ?Sized>(difference: &D, mut normal: V, mut depth: f64) -> (V, f64) {
    for reach in CHARTS {
        let pole = normal;
        let east = perpendicular(&pole);
        let north = pole.cross(&east);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let mut region: Polygon = corners.iter().map(|&corner| Vector2::from(corner) * reach).collect();
        for _ in 0..CUTS {
            let Some(middle) = centroid(&region) else { break };
            let Some(direction) = unit(&(pole + east * middle.x + north * middle.y)) else { break };
            let point = difference.support(&direction).point;
            let value = point.dot(&direction);
            if value < depth {
                normal = direction;
                depth = value;
            }
            let uphill = point - direction * value;
            region = cut(&region, &middle, &Vector2::new(uphill.dot(&east), uphill.dot(&north)));
        }
    }
    (normal, depth)
}

fn centroid(region: &Polygon) -> Option<Vector2<f64>> {
    let first = region.first()?;
    let mut moment = Vector2::zeros();
    let mut area = 0.0;
    for pair in region[1..].windows(2) {
        let (a, b) = (pair[0] - first, pair[1] - first);
        moment += (a + b) * a.perp(&b);
        area += a.perp(&b);
    }
    (area > 0.0).then(|| first + moment / (3.0 * area))
}

/// The part of `region` that is not uphill of `through`.
fn cut(region: &Polygon, through: &Vector2<f64>, uphill: &Vector2<f64>) -> Polygon {
    let mut kept = Polygon::new();
    for (start, end) in region.iter().zip(region.iter().cycle().skip(1)) {
        let (from, to) = ((start - through).dot(uphill), (end - through).dot(uphill));
        if from <= 0.0 {
            kept.push(*start);
        }
        if (from <= 0.0) != (to <= 0.0) {
            kept.push(start + (end - start) * (from / (from - to)));
        }
    }
    kept
}
