//! The face, edge or corner of a core that leads in a direction.

use super::corner::{Corners, MOST_CORNERS, PlacedHull, numbered};
use super::feature::Feature;
use super::probe;
use super::relief::Relief;
use super::rim::{BEARINGS, ODD_DIRECTION, Outline, Rim};
use crate::placed::{Frustum, PlacedCore};
use core::f64::consts::FRAC_1_SQRT_2;
use geom_core::internal::{V, face_normal, max_norm};

/// A hull's face counts as flat if it is uneven by at most this many ε of the user's precision, relative to its
/// coordinates.
const COPLANAR: f64 = 8.0;
/// The numbers of a frustum's corners: 0 and 1 for the line on its mantle, then the two rims.
const FIRST_ON_BASE: u32 = 2;
const FIRST_ON_TOP: u32 = FIRST_ON_BASE + BEARINGS;

/// `direction` has length 1. `epsilon` is that of the shape's own precision.
pub(super) fn leading<'a>(core: &'a PlacedCore<'a>, direction: &V, epsilon: f64) -> Feature<'a> {
    match core {
        PlacedCore::Segment(_) | PlacedCore::Ray(_) => {
            let ends = core.bounded_span().into_iter().flat_map(|span| [span.start, span.at(1.0)]);
            Feature::face(numbered(ends), None)
        }
        PlacedCore::Triangle(corners) => {
            Feature::face(numbered(*corners), face_normal(corners)).two_sided(direction)
        }
        PlacedCore::Box(cuboid) => Feature::of_box(cuboid, direction),
        PlacedCore::Hull { hull, center, axes, stretch } => {
            of_hull(PlacedHull { hull, center, axes, stretch: *stretch }, direction, epsilon)
        }
        PlacedCore::Frustum(frustum) => of_frustum(frustum, direction),
        PlacedCore::Flat { point, normal, .. } => {
            Feature::face(numbered([*point]), Some(normal * 1.0_f64.copysign(normal.dot(direction))))
        }
        PlacedCore::Custom { axes, .. } => probe::leading(core, direction, &axes.to_world(&ODD_DIRECTION)),
        PlacedCore::Point(_) | PlacedCore::Ellipsoid(_) => Feature::face(Corners::new(), None),
    }
}

/// The face that is most square to the direction, among those at the farthest vertex.
fn of_hull<'a>(placed: PlacedHull<'a>, direction: &V, epsilon: f64) -> Feature<'a> {
    let PlacedHull { hull, axes, .. } = placed;
    let local = axes.to_local(direction);
    let around_tip = hull.faces.at(hull.support(&local).0);
    let Some(face) = around_tip.max_by(|a, b| a.normal.dot(&local).total_cmp(&b.normal.dot(&local))) else {
        return Feature::edge((0..hull.offsets.len() as u32).map(|vertex| placed.corner(vertex)));
    };

    let normal = axes.to_world(&face.normal);
    let vertices = hull.faces.corners(face);
    let mut feature = if vertices.len() <= MOST_CORNERS {
        Feature::face(vertices.iter().map(|&vertex| placed.corner(vertex)).collect(), Some(normal))
    } else {
        let outline = Outline::Polygon { hull: placed, vertices };
        let rim = Rim::new(outline, normal, &axes.to_world(&ODD_DIRECTION));
        Feature { rim: Some(rim), ..Feature::face(rim.polygon(), Some(normal)) }
    };
    let largest_coordinate = 2.0 + max_norm(&hull.center) / hull.stretch;
    if face.unevenness > COPLANAR * epsilon * largest_coordinate {
        feature.relief = Relief::Planes { hull: placed, triangles: hull.faces.planes(face) };
    }
    feature.two_sided(direction)
}

/// A disc if the direction is within 45° of its normal, and otherwise a line on the mantle.
fn of_frustum<'a>(frustum: &Frustum, direction: &V) -> Feature<'a> {
    let Frustum { base, axis, height, radius, .. } = *frustum;
    let top = base + axis * height;
    let has_top_disc = frustum.top_radius() > 0.0;
    let rise = axis.dot(direction);
    if rise.abs() > FRAC_1_SQRT_2 && (rise < 0.0 || has_top_disc) {
        let (center, first) = if rise < 0.0 { (base, FIRST_ON_BASE) } else { (top, FIRST_ON_TOP) };
        let rim = Rim::new(Outline::Circle { center, radius, first }, axis, &ODD_DIRECTION);
        return Feature { rim: Some(rim), ..Feature::face(rim.polygon(), Some(axis * rise.signum())) };
    }
    let rim = frustum.rim(direction);
    Feature::face(numbered([base + rim, if has_top_disc { top + rim } else { top }]), None)
}
