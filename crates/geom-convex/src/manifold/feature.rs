//! A face, an edge or a corner of a core.

use super::corner::{Corner, Corners, diameter};
use super::relief::Relief;
use super::rim::Rim;
use crate::placed::Cuboid;
use geom_core::internal::{V, greater, sqrt};

/// A face that is turned farther than this cosine from the direction leads with an edge.
const FACING: f64 = 0.1;
/// A face that is narrower than this, relative to its length, is an edge. Its sides could not be told apart.
const SLIVER: f64 = 1e-4;
/// Where the sides of a face meet, they multiply rounding by its length over its width. Up to this, that is harmless.
const NARROW: f64 = 1.0 / 16.0;

#[derive(Clone)]
pub(super) struct Feature<'a> {
    /// In order around a face. A smooth core has none.
    pub corners: Corners,
    /// The outward unit normal of a face. A flat is a face of one corner and no sides.
    pub normal: Option<V>,
    /// Which corners are the ends of a face so narrow that its sides alone would let rounding far past them.
    pub tips: Option<[usize; 2]>,
    pub relief: Relief<'a>,
    /// Where more corners come from, if these only stand for the face.
    pub rim: Option<Rim<'a>>,
}

impl Feature<'_> {
    #[inline(always)]
    pub fn face(corners: Corners, normal: Option<V>) -> Self {
        Self { corners, normal, tips: None, relief: Relief::Flat, rim: None }
    }

    /// An edge, a corner or nothing.
    pub fn edge(corners: impl IntoIterator<Item = Corner>) -> Self {
        Self::face(corners.into_iter().collect(), None)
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
        let mut corners = Corners::new();
        corners.push(Corner { point: middle - u - v, number: face_bit });
        corners.push(Corner { point: middle + u - v, number: face_bit | u_bit });
        corners.push(Corner { point: middle + u + v, number: face_bit | u_bit | v_bit });
        corners.push(Corner { point: middle - u + v, number: face_bit | v_bit });
        Self::face(corners, Some(normal))
    }

    /// A thin face, turned to face `direction`, or its leading edge if it is edge-on.
    pub fn two_sided(mut self, direction: &V) -> Self {
        let Some(ends) = diameter(&self.corners) else { return Self::edge(self.corners) };
        let tips = ends.map(|end| self.corners[end]);
        let chord = tips[1].point - tips[0].point;
        let area = |corner: &Corner| (corner.point - tips[0].point).cross(&chord).norm_squared();
        let widest = sqrt(self.corners.iter().map(area).fold(0.0, greater));
        if widest <= SLIVER * chord.norm_squared() {
            return Self::edge(tips);
        }
        let Some(normal) = self.normal.filter(|normal| normal.dot(direction).abs() > FACING) else {
            self.corners.sort_unstable_by(|a, b| b.point.dot(direction).total_cmp(&a.point.dot(direction)));
            return Self::edge(self.corners.into_iter().take(2));
        };
        self.normal = Some(normal * normal.dot(direction).signum());
        self.tips = (widest <= NARROW * chord.norm_squared()).then_some(ends);
        self
    }

    /// The same face with more corners around `focus`, if its own only stand for it.
    pub fn finer_near(&self, focus: &V) -> Option<Self> {
        let finer = Self { corners: self.rim?.polygon_near(focus), ..self.clone() };
        Some(finer.two_sided(&self.normal?))
    }

    /// How far a point of the feature must move along the unit vector `outward` to be on the core's surface.
    #[inline(always)]
    pub fn rise(&self, point: &V, outward: &V) -> f64 {
        self.relief.rise(&self.corners, point, outward)
    }
}
