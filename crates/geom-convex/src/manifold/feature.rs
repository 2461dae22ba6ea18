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
    /// How far the surface can be from the plane of a face that counts as flat.
    pub unevenness: f64,
    /// Where more corners come from, if these only stand for the face.
    pub rim: Option<Rim<'a>>,
}

/// A feature is large, so each is filled in where it is to stay.
impl Feature<'_> {
    #[inline(always)]
    pub fn none() -> Self {
        Self {
            corners: Corners::new(),
            normal: None,
            tips: None,
            relief: Relief::Flat,
            unevenness: 0.0,
            rim: None,
        }
    }

    /// Gives it corners with numbers from 0 on.
    #[inline(always)]
    pub fn set_corners<const N: usize>(&mut self, points: [V; N]) {
        for (point, number) in points.into_iter().zip(0..) {
            self.corners.push(Corner { point, number });
        }
    }

    /// A corner's number has one bit for each axis on whose positive side it is.
    #[inline(always)]
    pub fn set_to_box(&mut self, cuboid: &Cuboid, direction: &V) {
        let local = cuboid.axes.to_local(direction);
        let (x, y, z) = (local.x.abs(), local.y.abs(), local.z.abs());
        let i = core::hint::select_unpredictable(z > greater(x, y), 2, usize::from(y > x));
        let (j, k) = ([1, 2, 0][i], [2, 0, 1][i]);
        let normal = cuboid.axes.0[i] * 1.0_f64.copysign(local[i]);
        let middle = cuboid.center + normal * cuboid.half[i];
        let (u, v) = (cuboid.axes.0[j] * cuboid.half[j], cuboid.axes.0[k] * cuboid.half[k]);
        let face_bit = u32::from(local[i] > 0.0) << i;
        let (u_bit, v_bit) = (1 << j, 1 << k);
        let corners = &mut self.corners;
        corners.push(Corner { point: middle - u - v, number: face_bit });
        corners.push(Corner { point: middle + u - v, number: face_bit | u_bit });
        corners.push(Corner { point: middle + u + v, number: face_bit | u_bit | v_bit });
        corners.push(Corner { point: middle - u + v, number: face_bit | v_bit });
        self.normal = Some(normal);
    }

    /// Turns a thin face to `direction`. If it is edge-on or a sliver, only its leading edge is left.
    #[inline]
    pub fn turn_to(&mut self, direction: &V) {
        if !self.is_plainly_wide() {
            self.measure_width();
        }
        match self.normal {
            Some(normal) if normal.dot(direction).abs() > FACING => {
                self.normal = Some(normal * 1.0_f64.copysign(normal.dot(direction)));
            }
            _ if self.corners.len() > 2 => self.keep_leading_edge(direction),
            _ => self.forget_face(),
        }
    }

    #[inline(always)]
    fn is_plainly_wide(&self) -> bool {
        let [a, b, c] = &self.corners[..] else { return self.rim.as_ref().is_some_and(Rim::is_circle) };
        let sides = [b.point - a.point, c.point - b.point, a.point - c.point];
        let longest =
            greater(greater(sides[0].norm_squared(), sides[1].norm_squared()), sides[2].norm_squared());
        sides[0].cross(&sides[1]).norm_squared() > NARROW * NARROW * longest * longest
    }

    /// Makes a sliver an edge, and gives a narrow face its tips.
    fn measure_width(&mut self) {
        let Some(ends) = diameter(&self.corners) else { return self.forget_face() };
        let tips = ends.map(|end| self.corners[end]);
        let chord = tips[1].point - tips[0].point;
        let area = |corner: &Corner| (corner.point - tips[0].point).cross(&chord).norm_squared();
        let widest = sqrt(self.corners.iter().map(area).fold(0.0, greater));
        self.tips = (widest <= NARROW * chord.norm_squared()).then_some(ends);
        if widest <= SLIVER * chord.norm_squared() {
            self.corners.clear();
            self.corners.extend(tips);
            self.forget_face();
        }
    }

    fn keep_leading_edge(&mut self, direction: &V) {
        self.corners.sort_unstable_by(|a, b| b.point.dot(direction).total_cmp(&a.point.dot(direction)));
        self.corners.truncate(2);
        self.forget_face();
    }

    /// Leaves only the corners.
    fn forget_face(&mut self) {
        self.normal = None;
        self.tips = None;
        self.relief = Relief::Flat;
        self.rim = None;
    }

    /// The same face with more corners around `focus`, if its own only stand for it.
    pub fn finer_near(&self, focus: &V) -> Option<Self> {
        let mut finer = Self { corners: self.rim?.polygon_near(focus), ..self.clone() };
        finer.turn_to(&self.normal?);
        Some(finer)
    }

    /// How far a point of the feature must move along the unit vector `outward` to be on the core's surface.
    #[inline(always)]
    pub fn rise(&self, point: &V, outward: &V) -> Option<f64> {
        self.relief.rise(&self.corners, point, outward)
    }
}
