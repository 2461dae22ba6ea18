//! The face, edge or corner of a core that leads in a direction.

use crate::filter::rays::FacePlane;
use crate::hull::HullGeometry;
use crate::placed::{Cuboid, Frustum, PlacedCore};
use crate::tolerance::PLANE_ERROR;
use arrayvec::ArrayVec;
use core::f64::consts::FRAC_1_SQRT_2;
use geom_core::internal::{V, face_normal, greater, max_norm, perpendicular, sqrt, unit};

/// A face with more corners is thinned out.
pub(super) const MOST_CORNERS: usize = 16;
/// The corners of the polygon that stands for a disc.
const RIM: [[f64; 2]; 12] = {
    let (half, most) = (0.5, 0.866_025_403_784_438_6);
    [
        [1., 0.],
        [most, half],
        [half, most],
        [0., 1.],
        [-half, most],
        [-most, half],
        [-1., 0.],
        [-most, -half],
        [-half, -most],
        [0., -1.],
        [half, -most],
        [most, -half],
    ]
};
/// A face that is turned farther than this cosine from the direction leads with an edge.
const FACING: f64 = 0.1;
/// A face that is narrower than this, relative to its length, is an edge. Its sides could not be told apart.
const SLIVER: f64 = 1e-4;
/// Where the sides of a face meet, they multiply rounding by its length over its width. Up to this, that is harmless.
const NARROW: f64 = 1.0 / 16.0;
/// A hull's corner is on a face if it is within this many ε of the user's precision, relative to its
/// coordinates. Rounded corners of one face are not exactly coplanar.
const COPLANAR: f64 = 8.0;
/// The polygon of a disc is laid out against this odd direction, so that it does not spin as an upright axis
/// wobbles.
const ODD_DIRECTION: V = V::new(0.48, 0.6, 0.64);
/// The numbers of a frustum's corners: 0 and 1 for the line on its mantle, then the two rims.
const FIRST_ON_BASE: u32 = 2;
const FIRST_ON_TOP: u32 = FIRST_ON_BASE + RIM.len() as u32;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: V,
    /// Names the corner on its shape.
    pub number: u32,
}

/// The points as corners, with numbers from `first` on.
fn numbered(points: impl IntoIterator<Item = V>, first: u32) -> impl Iterator<Item = Corner> {
    points.into_iter().zip(first..).map(|(point, number)| Corner { point, number })
}

pub(super) struct Feature {
    /// In order around a face. A smooth core has none.
    pub corners: ArrayVec<Corner, MOST_CORNERS>,
    /// The outward unit normal of a face. A flat is a face of one corner and no sides.
    pub normal: Option<V>,
    /// Which corners are the ends of a face so narrow that its sides alone would let rounding far past them.
    pub tips: Option<[usize; 2]>,
}

impl Feature {
    fn face(corners: impl IntoIterator<Item = Corner>, normal: Option<V>) -> Self {
        Self { corners: corners.into_iter().collect(), normal, tips: None }
    }

    /// An edge, a corner or nothing.
    fn edge(corners: impl IntoIterator<Item = Corner>) -> Self {
        Self::face(corners, None)
    }

    /// `direction` has length 1. `epsilon` is that of the shape's own precision.
    pub fn leading(core: &PlacedCore, direction: &V, epsilon: f64) -> Self {
        match core {
            PlacedCore::Segment(_) | PlacedCore::Ray(_) => {
                let ends = core.bounded_span().into_iter().flat_map(|span| [span.start, span.at(1.0)]);
                Self::edge(numbered(ends, 0))
            }
            PlacedCore::Triangle(corners) => {
                Self::face(numbered(*corners, 0), face_normal(corners)).two_sided(direction)
            }
            PlacedCore::Box(cuboid) => Self::of_box(cuboid, direction),
            PlacedCore::Hull { hull, center, axes, stretch } => {
                let mut feature = Self::of_hull(hull, &axes.to_local(direction), epsilon);
                for corner in &mut feature.corners {
                    corner.point = center + axes.to_world(&(corner.point * *stretch));
                }
                feature.normal = feature.normal.map(|normal| axes.to_world(&normal));
                feature
            }
            PlacedCore::Frustum(frustum) => Self::of_frustum(frustum, direction),
            PlacedCore::Flat { point, normal, .. } => {
                Self::face(numbered([*point], 0), Some(normal * 1.0_f64.copysign(normal.dot(direction))))
            }
            PlacedCore::Point(_) | PlacedCore::Ellipsoid(_) | PlacedCore::Custom { .. } => Self::edge([]),
        }
    }

    /// A corner's number has one bit for each axis on whose positive side it is.
    #[inline(always)]
    pub fn of_box(cuboid: &Cuboid, direction: &V) -> Self {
        let local = cuboid.axes.to_local(direction);
        let (x, y, z) = (local.x.abs(), local.y.abs(), local.z.abs());
        let i = core::hint::select_unpredictable(z > greater(x, y), 2, usize::from(y > x));
        let (j, k) = ([1, 2, 0][i], [2, 0, 1][i]);
        let normal = cuboid.axes.0[i] * 1.0_f64.copysign(local[i]);
        let middle = cuboid.center + normal * cuboid.half[i];
        let (u, v) = (cuboid.axes.0[j] * cuboid.half[j], cuboid.axes.0[k] * cuboid.half[k]);
        let face_bit = u32::from(local[i] > 0.0) << i;
        let (u_bit, v_bit) = (1 << j, 1 << k);
        let mut corners = ArrayVec::new();
        corners.push(Corner { point: middle - u - v, number: face_bit });
        corners.push(Corner { point: middle + u - v, number: face_bit | u_bit });
        corners.push(Corner { point: middle + u + v, number: face_bit | u_bit | v_bit });
        corners.push(Corner { point: middle - u + v, number: face_bit | v_bit });
        Self { corners, normal: Some(normal), tips: None }
    }

    /// A thin face, turned to face `direction`, or its leading edge if it is edge-on.
    fn two_sided(mut self, direction: &V) -> Self {
        self.normal = self
            .normal
            .filter(|normal| normal.dot(direction).abs() > FACING)
            .map(|normal| normal * normal.dot(direction).signum());

        let chord = |&(i, j): &(usize, usize)| self.corners[j].point - self.corners[i].point;
        let longest = (0..self.corners.len())
            .flat_map(|j| (0..j).map(move |i| (i, j)))
            .max_by(|a, b| chord(a).norm_squared().total_cmp(&chord(b).norm_squared()));
        let Some(ends @ (first, second)) = longest else { return self };
        let tips = [self.corners[first], self.corners[second]];
        let area = |corner: &Corner| (corner.point - tips[0].point).cross(&chord(&ends)).norm_squared();
        let widest = sqrt(self.corners.iter().map(area).fold(0.0, greater));
        let squared_length = chord(&ends).norm_squared();
        if widest <= SLIVER * squared_length {
            return Self::edge(tips);
        }
        self.tips = (widest <= NARROW * squared_length).then_some([first, second]);
        if self.normal.is_none() {
            self.corners.sort_unstable_by(|a, b| b.point.dot(direction).total_cmp(&a.point.dot(direction)));
            self.corners.truncate(2);
        }
        self
    }

    /// In the hull's own frame, relative to its centre and over its `stretch`.
    fn of_hull(hull: &HullGeometry, direction: &V, epsilon: f64) -> Self {
        let all = || numbered(hull.offsets.iter().copied(), 0);
        let (leader, tip) = hull.support(direction);
        let around_tip = hull
            .planes
            .iter()
            .zip(&hull.triangles)
            .filter(|(_, triangle)| triangle.contains(&(leader as u32)));
        let most_facing = around_tip
            .map(|(plane, _)| plane)
            .max_by(|a, b| a.normal.dot(direction).total_cmp(&b.normal.dot(direction)));
        let Some(&FacePlane { normal, distance }) = most_facing else { return Self::edge(all()) };

        let largest_coordinate = 2.0 + max_norm(&hull.center) / hull.stretch;
        let thickness = COPLANAR * epsilon * largest_coordinate + PLANE_ERROR;
        let on_face = || all().filter(|corner| distance - normal.dot(&corner.point) <= thickness);
        let east = perpendicular(&normal);
        let north = normal.cross(&east);
        let mut face = if on_face().count() <= MOST_CORNERS {
            Self::face(on_face(), Some(normal))
        } else {
            let farthest = |[x, y]: [f64; 2]| {
                let outward = east * x + north * y;
                on_face().max_by(|a, b| a.point.dot(&outward).total_cmp(&b.point.dot(&outward)))
            };
            Self::face(RIM.into_iter().filter_map(farthest), Some(normal))
        };

        let middle =
            face.corners.iter().fold(tip, |sum, corner| sum + corner.point) / (face.corners.len() + 1) as f64;
        // A number that rises with the angle around the middle.
        let bearing = |corner: &Corner| {
            let (x, y) = ((corner.point - middle).dot(&east), (corner.point - middle).dot(&north));
            (1.0 - x / (x.abs() + y.abs())).copysign(y)
        };
        face.corners.sort_unstable_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        face.two_sided(direction)
    }

    /// A disc if the direction is within 45° of its normal, and otherwise a line on the mantle.
    fn of_frustum(frustum: &Frustum, direction: &V) -> Self {
        let Frustum { base, axis, height, radius, .. } = *frustum;
        let top = base + axis * height;
        let has_top_disc = frustum.top_radius() > 0.0;
        let rise = axis.dot(direction);
        if rise.abs() > FRAC_1_SQRT_2 && (rise < 0.0 || has_top_disc) {
            let east = unit(&axis.cross(&ODD_DIRECTION)).unwrap_or_else(|| perpendicular(&axis)) * radius;
            let north = axis.cross(&east);
            let (center, first) = if rise < 0.0 { (base, FIRST_ON_BASE) } else { (top, FIRST_ON_TOP) };
            let rim = RIM.into_iter().map(|[x, y]| center + east * x + north * y);
            return Self::face(numbered(rim, first), Some(axis * rise.signum()));
        }
        let rim = frustum.rim(direction);
        Self::edge(numbered([base + rim, if has_top_disc { top + rim } else { top }], 0))
    }
}
