//! How the surface of a face that is not quite flat departs from its plane.

use super::corner::{Corner, PlacedHull};
use geom_core::internal::{V, greater};
use geom_gjk::project_on_triangle;

/// The rounding of a height over a hull's plane, in units of its `stretch`.
const HEIGHT_ERROR: f64 = 16.0 * f64::EPSILON;
/// A point this near one of its triangles, in the same units, is on the hull.
const ON_TRIANGLE: f64 = 4.0 * HEIGHT_ERROR;

#[derive(Clone, Copy)]
pub(super) enum Relief<'a> {
    Flat,
    /// The hull's own surface. Nearly all of it is among these triangles.
    Planes {
        hull: PlacedHull<'a>,
        triangles: &'a [u32],
    },
    /// Only the corners are known. The triangles that fan out from the first are inside the shape.
    Fan,
}

impl Relief<'_> {
    /// How far a point within the face's outline must move along the unit vector `outward` to be on the surface. `None`
    /// if it misses the surface, as it can by rounding at the rim of a thin hull.
    #[inline]
    pub fn rise(&self, corners: &[Corner], point: &V, outward: &V) -> Option<f64> {
        let rise = match self {
            Self::Flat => return Some(0.0),
            Self::Planes { hull, triangles } => {
                let to_inside = to_fan(corners, point, outward);
                to_inside + to_surface(hull, triangles, &(point + outward * to_inside), outward)?
            }
            Self::Fan => to_fan(corners, point, outward),
        };
        Some(if rise.is_finite() { rise } else { 0.0 })
    }
}

/// From a point that should be in the hull. An exit stands only if it is on a triangle. The likely ones are tried first.
fn to_surface(placed: &PlacedHull, likely: &[u32], point: &V, outward: &V) -> Option<f64> {
    let hull = placed.hull;
    let point = placed.axes.to_local(&(point - placed.center)) / placed.stretch;
    let outward = placed.axes.to_local(outward);
    let exit = |triangle: usize| {
        let plane = &hull.planes[triangle];
        let cosine = plane.normal.dot(&outward);
        // Without the allowance, a steep side would stop a point on its edge by rounding alone.
        (cosine > 0.0)
            .then(|| ((plane.distance - plane.normal.dot(&point) + HEIGHT_ERROR) / cosine, triangle))
    };
    let earlier = |a: (f64, usize), b: (f64, usize)| if b.0 < a.0 { b } else { a };
    let is_on = |rise: f64, triangle: usize| {
        let corners @ [a, b, c] =
            &hull.triangles[triangle].map(|corner| hull.offsets[corner as usize] - (point + outward * rise));
        project_on_triangle(a, b, c).combination(corners).norm_squared() <= ON_TRIANGLE * ON_TRIANGLE
    };
    let proposed = likely.iter().filter_map(|&triangle| exit(triangle as usize)).reduce(earlier);
    if let Some((rise, triangle)) = proposed
        && is_on(rise, triangle)
    {
        return Some(rise * placed.stretch);
    }
    let all = 0..hull.planes.len();
    let of_all = all.clone().filter_map(exit).reduce(earlier).map(|(rise, _)| rise);
    let rise =
        of_all.into_iter().chain([0.0]).find(|&rise| all.clone().any(|triangle| is_on(rise, triangle)))?;
    Some(rise * placed.stretch)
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
