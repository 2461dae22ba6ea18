//! The face, edge or corner of a core that leads in a direction.

use super::Form;
use super::form::{Cuboid, Lathe};
use crate::HullGeometry;
use crate::base::*;
use arrayvec::ArrayVec;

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

pub(super) struct Feature {
    /// In order around a face, each with a number that names it on its shape.
    pub corners: ArrayVec<(V, u32), MOST_CORNERS>,
    /// The outward unit normal of a face. A flat is a face of one corner and no sides.
    pub normal: Option<V>,
}

impl Feature {
    fn of(corners: impl IntoIterator<Item = (V, u32)>, normal: Option<V>) -> Self {
        Self { corners: corners.into_iter().collect(), normal }
    }

    /// `direction` has length 1. `epsilon` is that of the shape's own precision.
    pub fn leading(form: &Form, direction: &V, epsilon: f64) -> Self {
        match form {
            Form::Segment(_) | Form::Ray(_) => Self::of(
                form.bounded_rod().into_iter().flat_map(|rod| [(rod.start, 0), (rod.at(1.0), 1)]),
                None,
            ),
            Form::Triangle([a, b, c]) => {
                Self::of([(*a, 0), (*b, 1), (*c, 2)], unit(&stable_cross(&(b - a), &(c - a))))
                    .two_sided(direction)
            }
            Form::Box(cuboid) => Self::of_box(cuboid, direction),
            Form::Hull { hull, center, axes, stretch } => {
                let mut local = Self::of_hull(hull, &axes.to_local(direction), epsilon);
                local
                    .corners
                    .iter_mut()
                    .for_each(|(corner, _)| *corner = center + axes.to_world(&(*corner * *stretch)));
                Self { normal: local.normal.map(|normal| axes.to_world(&normal)), ..local }
            }
            Form::Cylinder(lathe) => Self::of_lathe(lathe, direction, lathe.radius),
            Form::Cone(lathe) => Self::of_lathe(lathe, direction, 0.0),
            Form::Flat { point, normal, .. } => {
                Self::of([(*point, 0)], Some(normal * 1.0_f64.copysign(normal.dot(direction))))
            }
            Form::Point(_) | Form::Ellipsoid(_) | Form::Custom { .. } => Self::of([], None),
        }
    }

    #[inline(always)]
    pub fn of_box(cuboid: &Cuboid, direction: &V) -> Self {
        let local = cuboid.axes.to_local(direction);
        let (x, y, z) = (local.x.abs(), local.y.abs(), local.z.abs());
        let i = core::hint::select_unpredictable(z > greater(x, y), 2, usize::from(y > x));
        let (j, k) = ([1, 2, 0][i], [2, 0, 1][i]);
        let normal = cuboid.axes.0[i] * 1.0_f64.copysign(local[i]);
        let (middle, u, v) = (
            cuboid.center + normal * cuboid.half[i],
            cuboid.axes.0[j] * cuboid.half[j],
            cuboid.axes.0[k] * cuboid.half[k],
        );
        let (base, along_u, along_v) = (u32::from(local[i] > 0.0) << i, 1 << j, 1 << k);
        let mut corners = ArrayVec::new();
        for corner in [
            (middle - u - v, base),
            (middle + u - v, base | along_u),
            (middle + u + v, base | along_u | along_v),
            (middle - u + v, base | along_v),
        ] {
            corners.push(corner);
        }
        Self { corners, normal: Some(normal) }
    }

    /// A thin face, turned to face `direction`, or its leading edge if it is edge-on.
    fn two_sided(mut self, direction: &V) -> Self {
        self.normal = self
            .normal
            .filter(|normal| normal.dot(direction).abs() > FACING)
            .map(|normal| normal * normal.dot(direction).signum());
        let point = |index: usize| self.corners[index].0;
        let span = |&(i, j): &(usize, usize)| (point(j) - point(i)).norm_squared();
        let ends = (0..self.corners.len())
            .flat_map(|j| (0..j).map(move |i| (i, j)))
            .max_by(|a, b| span(a).total_cmp(&span(b)));
        let Some((first, second)) = ends else { return self };
        let is_in_line = |corner: &(V, u32)| {
            (corner.0 - point(first)).cross(&(point(second) - point(first))).norm()
                <= SLIVER * span(&(first, second))
        };
        if self.corners.iter().all(is_in_line) {
            return Self::of([self.corners[first], self.corners[second]], None);
        }
        if self.normal.is_none() {
            self.corners.sort_unstable_by(|a, b| b.0.dot(direction).total_cmp(&a.0.dot(direction)));
            self.corners.truncate(2);
        }
        self
    }

    fn of_hull(hull: &HullGeometry, direction: &V, epsilon: f64) -> Self {
        let (leader, tip) = hull.support(direction);
        let around = hull
            .planes
            .iter()
            .zip(&hull.triangles)
            .filter(|(_, triangle)| triangle.contains(&(leader as u32)));
        let Some((&(normal, distance), _)) =
            around.max_by(|a, b| a.0.0.dot(direction).total_cmp(&b.0.0.dot(direction)))
        else {
            return Self::of(hull.offsets.iter().copied().zip(0..), None);
        };
        // Rounded corners of one face are not exactly coplanar.
        let thickness =
            8.0 * epsilon * (2.0 + max_norm(&hull.center) / hull.stretch) + HullGeometry::PLANE_ERROR;
        let on_face = || {
            hull.offsets
                .iter()
                .copied()
                .zip(0_u32..)
                .filter(|(corner, _)| distance - normal.dot(corner) <= thickness)
        };
        let (east, count) = (perpendicular(&normal), on_face().count());
        let north = normal.cross(&east);
        let mut corners: ArrayVec<_, MOST_CORNERS> = ArrayVec::new();
        if count <= MOST_CORNERS {
            corners.extend(on_face());
        } else {
            let farthest = |[x, y]: [f64; 2]| {
                on_face().max_by(|a, b| {
                    a.0.dot(&(east * x + north * y)).total_cmp(&b.0.dot(&(east * x + north * y)))
                })
            };
            corners.extend(RIM.into_iter().filter_map(farthest));
        }
        let middle = corners.iter().fold(tip, |sum, (corner, _)| sum + corner) / (corners.len() + 1) as f64;
        // A number that rises with the angle around the middle.
        let bearing = |corner: &V| {
            let (x, y) = ((corner - middle).dot(&east), (corner - middle).dot(&north));
            (1.0 - x / (x.abs() + y.abs())).copysign(y)
        };
        corners.sort_unstable_by(|a, b| bearing(&a.0).total_cmp(&bearing(&b.0)));
        Self { corners, normal: Some(normal) }.two_sided(direction)
    }

    fn of_lathe(lathe: &Lathe, direction: &V, top_radius: f64) -> Self {
        let (rise, top) = (lathe.axis.dot(direction), lathe.base + lathe.axis * lathe.height);
        if rise.abs() > core::f64::consts::FRAC_1_SQRT_2 && (rise < 0.0 || top_radius > 0.0) {
            // Against an odd direction, so that the polygon does not spin as an upright axis wobbles.
            let east = unit(&lathe.axis.cross(&V::new(0.48, 0.6, 0.64)))
                .unwrap_or_else(|| perpendicular(&lathe.axis))
                * lathe.radius;
            let (north, (center, first)) =
                (lathe.axis.cross(&east), if rise < 0.0 { (lathe.base, 2) } else { (top, 14) });
            return Self::of(
                RIM.into_iter().map(|[x, y]| center + east * x + north * y).zip(first..),
                Some(lathe.axis * rise.signum()),
            );
        }
        let rim = lathe.rim(direction);
        Self::of([(lathe.base + rim, 0), (if top_radius > 0.0 { top + rim } else { top }, 1)], None)
    }
}
