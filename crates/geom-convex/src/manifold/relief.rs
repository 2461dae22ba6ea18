//! How the surface of a face that is not quite flat departs from its plane.

use super::corner::{Corner, PlacedHull};
use geom_core::internal::{V, greater, lesser};

/// A plane this edge-on to the direction is a side. It can stop a rise, but a drop that it asks for is rounding.
const EDGE_ON: f64 = 1e-3;
/// The rounding of a height over a hull's plane, in units of its `stretch`.
const HEIGHT_ERROR: f64 = 16.0 * f64::EPSILON;

#[derive(Clone, Copy)]
pub(super) enum Relief<'a> {
    Flat,
    /// The hull's own surface, which these triangles bound.
    Planes {
        hull: PlacedHull<'a>,
        triangles: &'a [u32],
    },
    /// Only the corners are known. The triangles that fan out from the first are inside the shape.
    Fan,
}

impl Relief<'_> {
    /// How far a point within the face's outline must move along the unit vector `outward` to be on the surface.
    #[inline]
    pub fn rise(&self, corners: &[Corner], point: &V, outward: &V) -> f64 {
        let rise = match self {
            Self::Flat => return 0.0,
            Self::Planes { hull, triangles } => to_planes(hull, triangles, point, outward),
            Self::Fan => to_fan(corners, point, outward),
        };
        if rise.is_finite() { rise } else { 0.0 }
    }
}

fn to_planes(hull: &PlacedHull, triangles: &[u32], point: &V, outward: &V) -> f64 {
    let point = hull.axes.to_local(&(point - hull.center)) / hull.stretch;
    let outward = hull.axes.to_local(outward);
    let exit = |triangle: &u32| {
        let plane = &hull.hull.planes[*triangle as usize];
        let cosine = plane.normal.dot(&outward);
        let depth = plane.distance - plane.normal.dot(&point);
        // Without the allowance, a steep side would turn the rounding of a point on its edge into a drop.
        let exit = (depth + HEIGHT_ERROR) / cosine;
        (cosine > 0.0).then_some(if cosine > EDGE_ON { exit } else { greater(exit, 0.0) })
    };
    triangles.iter().filter_map(exit).fold(f64::INFINITY, lesser) * hull.stretch
}

fn to_fan(corners: &[Corner], point: &V, outward: &V) -> f64 {
    let mut most_inside = f64::NEG_INFINITY;
    let mut rise = 0.0;
    for side in corners[1..].windows(2) {
        let [a, b, c] = [&corners[0], &side[0], &side[1]].map(|corner| corner.point - point);
        let areas = V::new(b.cross(&c).dot(outward), c.cross(&a).dot(outward), a.cross(&b).dot(outward));
        let weights = areas / areas.sum();
        if weights.min() > most_inside {
            most_inside = weights.min();
            let weights = weights.map(|weight| greater(weight, 0.0));
            rise = (a * weights.x + b * weights.y + c * weights.z).dot(outward) / weights.sum();
        }
    }
    rise
}
