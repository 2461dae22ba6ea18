//! Local searches for the direction of least penetration.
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

/// A search that ends this far from its start, a cosine of 2.6°, may not have reached the bottom, and goes on.
const SETTLED: f64 = 0.999;
/// Enough to follow a valley half way round the sphere.
const MAX_ROUNDS: usize = 6;
/// Two searches start at least this cosine apart, 32°: well inside each other's first chart.
const STARTS_APART: f64 = 0.85;

type Polygon = SmallVec<[Vector2<f64>; 16]>;

/// A unit vector, and the support value along it.
#[derive(Clone, Copy)]
pub(crate) struct WayOut {
    pub normal: V,
    pub depth: f64,
}

/// The shortest way out that is found from `best`, or from any of the `others`. A round difference can have
/// several that are nearly as short.
pub(crate) fn polish<D: Difference + ?Sized>(
    difference: &D,
    mut best: WayOut,
    others: impl Iterator<Item = V>,
) -> WayOut {
    let mut starts = SmallVec::<[V; 64]>::new();
    for start in core::iter::once(best.normal).chain(others) {
        if starts.iter().any(|earlier| earlier.dot(&start) > STARTS_APART) {
            continue;
        }
        starts.push(start);
        let mut found = WayOut { normal: start, depth: difference.support(&start).point.dot(&start) };
        for _ in 0..MAX_ROUNDS {
            let from = found.normal;
            found = descend(difference, found);
            if found.normal.dot(&from) > SETTLED {
                break;
            }
        }
        if found.depth < best.depth {
            best = found;
        }
    }
    best
}

/// A way out near the given one, and no longer.
fn descend<D: Difference + ?Sized>(difference: &D, WayOut { mut normal, mut depth }: WayOut) -> WayOut {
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
    WayOut { normal, depth }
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
