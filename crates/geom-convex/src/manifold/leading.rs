//! The face, edge or corner of a core that leads in a direction.

use super::corner::{MOST_CORNERS, PlacedHull};
use super::feature::Feature;
use super::probe;
use super::relief::Relief;
use super::rim::{BEARINGS, ODD_DIRECTION, Outline, Rim};
use crate::piece::Profile;
use crate::placed::{Frustum, PlacedCore};
use core::f64::consts::FRAC_1_SQRT_2;
use core::hint::select_unpredictable;
use geom_core::internal::{V, face_normal, greater, max_norm, perpendicular, sqrt};

/// A hull's face counts as flat if it is uneven by at most this many ε of the user's precision, relative to its
/// coordinates.
const COPLANAR: f64 = 8.0;
/// The numbers of a frustum's corners: 0 and 1 for the line on its mantle, then the two rims.
const FIRST_ON_BASE: u32 = 2;
const FIRST_ON_TOP: u32 = FIRST_ON_BASE + BEARINGS;

impl<'a> Feature<'a> {
    /// Makes an empty feature that of a core. `direction` has length 1. `epsilon` is that of the shape's own precision.
    #[inline]
    pub fn lead(&mut self, core: &'a PlacedCore<'a>, direction: &V, epsilon: f64) {
        match core {
            PlacedCore::Segment(_) | PlacedCore::Ray(_) => {
                if let Some(span) = core.bounded_span() {
                    self.set_corners([span.start, span.at(1.0)]);
                }
            }
            PlacedCore::Triangle(corners) => {
                self.set_corners(*corners);
                self.normal = face_normal(corners);
                self.turn_to(direction);
            }
            PlacedCore::Box(cuboid) => self.set_to_box(cuboid, direction),
            PlacedCore::Hull { hull, center, axes, stretch } => {
                self.set_to_hull(PlacedHull { hull, center, axes, stretch: *stretch }, direction, epsilon);
            }
            PlacedCore::Frustum(frustum) => self.set_to_frustum(frustum, direction),
            PlacedCore::Flat { point, normal, .. } => {
                self.set_corners([*point]);
                self.normal = Some(normal * 1.0_f64.copysign(normal.dot(direction)));
            }
            PlacedCore::Custom { axes, .. } => {
                *self = probe::leading(core, direction, &axes.to_world(&ODD_DIRECTION))
            }
            PlacedCore::Point(_) | PlacedCore::Ellipsoid(_) => {}
        }
    }

    /// The face that is most square to the direction, among those at the farthest vertex.
    fn set_to_hull(&mut self, placed: PlacedHull<'a>, direction: &V, epsilon: f64) {
        let PlacedHull { hull, axes, .. } = placed;
        let local = axes.to_local(direction);
        let mut around_tip = hull.faces.at(hull.support(&local).0);
        let Some(mut face) = around_tip.next() else {
            return self.corners.extend((0..hull.offsets.len() as u32).map(|vertex| placed.corner(vertex)));
        };
        let mut squarest = face.normal.dot(&local);
        for other in around_tip {
            let cosine = other.normal.dot(&local);
            face = select_unpredictable(cosine >= squarest, other, face);
            squarest = greater(cosine, squarest);
        }

        let normal = axes.to_world(&face.normal);
        let vertices = hull.faces.corners(face);
        self.normal = Some(normal);
        if vertices.len() <= MOST_CORNERS {
            vertices.iter().for_each(|&vertex| self.corners.push(placed.corner(vertex)));
        } else {
            self.set_rim(Rim::new(
                Outline::Polygon { hull: placed, vertices },
                normal,
                &axes.to_world(&ODD_DIRECTION),
            ));
        }
        let largest_coordinate = 2.0 + max_norm(&hull.center) / hull.stretch;
        if face.unevenness > COPLANAR * epsilon * largest_coordinate {
            self.relief = Relief::Planes { hull: placed, triangles: hull.faces.planes(face) };
        } else {
            self.unevenness = face.unevenness * placed.stretch;
        }
        self.turn_to(direction);
    }

    /// A disc if the direction is within 45° of its normal and nearer to that than to the mantle's. Otherwise a line on
    /// the mantle.
    fn set_to_frustum(&mut self, frustum: &Frustum, direction: &V) {
        let Frustum { base, axis, height, radius, profile } = *frustum;
        let top = base + axis * height;
        let rise = axis.dot(direction);
        let is_at_top = match profile {
            Profile::Cylinder => rise > FRAC_1_SQRT_2 && radius > 0.0,
            Profile::Taper(_) => rise > sqrt(0.5 + 0.5 * frustum.slant().y),
            Profile::Cone => false,
            // This is on the mantle whenever that leads, and otherwise still ends in the farthest point.
            Profile::Drop => return self.set_corners([base + frustum.on_ball(direction), top]),
        };
        if is_at_top || rise < -FRAC_1_SQRT_2 {
            let disc = if is_at_top {
                Outline::Circle { center: top, radius: frustum.top_radius(), first: FIRST_ON_TOP }
            } else {
                Outline::Circle { center: base, radius, first: FIRST_ON_BASE }
            };
            self.normal = Some(axis * rise.signum());
            return self.set_rim(Rim::new(disc, axis, &ODD_DIRECTION));
        }
        // Along the axis all lines of the mantle lead alike. The axis itself will not do, since it is inside.
        let rim = Some(frustum.rim(direction)).filter(|rim| *rim != V::zeros());
        let rim = rim.unwrap_or_else(|| perpendicular(&axis) * radius);
        self.set_corners([base + rim, top + rim * profile.narrowing()]);
    }

    fn set_rim(&mut self, rim: Rim<'a>) {
        self.corners = rim.polygon();
        self.rim = Some(rim);
    }
}
