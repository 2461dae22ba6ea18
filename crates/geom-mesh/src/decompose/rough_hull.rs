//! Estimating the volume of a hull, thousands of times for one decomposition.
//!
//! It is Quickhull, which takes the largest pyramid first and stops early. The points are moved to a lattice so coarse
//! that every product is exact in `f64`, so it needs neither tolerances nor exact arithmetic.

use crate::points::extent;
use geom_core::internal::{V, greater};

/// The lattice has this many steps on each axis. Six products of three then stay below 2⁵³.
const STEPS: f64 = 65_535.0;
/// Adding and subtracting this rounds to a whole number.
const ROUNDER: f64 = 3.0 * (1_u64 << 51) as f64;
const MOST_CORNERS: usize = 256;

#[derive(Clone, Copy)]
pub enum Detail {
    /// For comparing planes.
    Coarse,
    /// For standing in for a piece. Two such fit in a fine hull whole.
    Outline,
    Fine,
}

impl Detail {
    fn corners(self) -> usize {
        match self {
            Self::Coarse => 28,
            Self::Outline => 80,
            Self::Fine => MOST_CORNERS,
        }
    }

    /// A pyramid that adds less than this share of the volume is left out.
    fn least_gain(self) -> f64 {
        match self {
            Self::Coarse => 1e-3,
            Self::Outline => 5e-5,
            Self::Fine => 1e-5,
        }
    }
}

#[derive(Clone, Copy)]
struct Face {
    corners: [u8; 3],
    normal: V,
    offset: f64,
    /// The range of the points that wait above it.
    waiting: [usize; 2],
    /// The highest of those, and six times the volume of its pyramid.
    apex: usize,
    gain: f64,
}

/// Its buffers serve one hull after another.
#[derive(Default)]
pub struct RoughHull {
    /// A point of the lattice is `low` plus so many of `step`.
    low: V,
    step: V,
    corners: Vec<V>,
    faces: Vec<Face>,
    waiting: Vec<V>,
    orphans: Vec<V>,
    /// The sides of the faces that a new corner sees, and one bit for each by its two ends.
    sides: Vec<[u8; 2]>,
    is_side: Vec<[u64; MOST_CORNERS / 64]>,
}

impl RoughHull {
    pub fn volume<'a>(&mut self, points: impl IntoIterator<Item = &'a V> + Clone, detail: Detail) -> f64 {
        let [low, high] = extent(points.clone());
        self.low = low;
        self.step = (high - low) / STEPS;
        let inverse = self.step.map(|step| if step > f64::MIN_POSITIVE { 1.0 / step } else { 0.0 });
        self.orphans.clear();
        self.orphans.extend(
            points
                .into_iter()
                .map(|point| (point - low).component_mul(&inverse).add_scalar(ROUNDER).add_scalar(-ROUNDER)),
        );
        self.corners.clear();
        self.faces.clear();
        self.waiting.clear();
        self.is_side.resize(MOST_CORNERS, Default::default());

        let Some(mut volume) = self.start() else { return 0.0 };
        while self.corners.len() < detail.corners() {
            let best = self
                .faces
                .iter()
                .fold(&self.faces[0], |best, face| if face.gain > best.gain { face } else { best });
            if !(best.gain > detail.least_gain() * volume) {
                break;
            }
            volume += self.take_in(self.waiting[best.apex]);
        }
        // The pyramids that are left make up for most of what stopping early loses.
        (volume + self.faces.iter().map(|face| face.gain).sum::<f64>()) * self.step.product() / 6.0
    }

    /// Those of the last hull, the weightiest first.
    pub fn corners(&self) -> Vec<V> {
        self.corners.iter().map(|corner| self.low + corner.component_mul(&self.step)).collect()
    }

    /// Makes a tetrahedron, and returns six times its volume. `None` if the points are flat.
    fn start(&mut self) -> Option<f64> {
        let farthest = |distance: &dyn Fn(&V) -> f64| {
            let distances = self.orphans.iter().map(|point| (distance(point), point));
            distances.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, point)| *point)
        };
        let a = farthest(&|point| point.norm_squared())?;
        let b = farthest(&|point| (point - a).norm_squared())?;
        let c = farthest(&|point| (point - a).cross(&(b - a)).norm_squared())?;
        let normal = (b - a).cross(&(c - a));
        let d = farthest(&|point| (point - a).dot(&normal).abs())?;
        let volume = (d - a).dot(&normal);
        self.corners.extend(if volume > 0.0 { [a, c, b, d] } else { [a, b, c, d] });
        if volume == 0.0 {
            return None;
        }
        for corners in [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]] {
            self.add_face(corners);
        }
        Some(volume.abs())
    }

    /// Returns six times the volume that it adds.
    fn take_in(&mut self, apex: V) -> f64 {
        let mut gain = 0.0;
        self.orphans.clear();
        let mut place = 0;
        while let Some(face) = self.faces.get(place) {
            let height = face.normal.dot(&apex) - face.offset;
            if height > 0.0 {
                gain += height;
                let [a, b, c] = face.corners;
                self.sides.extend([[a, b], [b, c], [c, a]]);
                self.orphans.extend_from_slice(&self.waiting[face.waiting[0]..face.waiting[1]]);
                self.faces.swap_remove(place);
            } else {
                place += 1;
            }
        }
        self.corners.push(apex);
        let mut sides = std::mem::take(&mut self.sides);
        sides
            .iter()
            .for_each(|&[from, to]| self.is_side[usize::from(from)][usize::from(to / 64)] |= 1 << (to % 64));
        for &[from, to] in &sides {
            if self.is_side[usize::from(to)][usize::from(from / 64)] >> (from % 64) & 1 == 0 {
                self.add_face([from, to, (self.corners.len() - 1) as u8]);
            }
        }
        sides.drain(..).for_each(|[from, _]| self.is_side[usize::from(from)] = Default::default());
        self.sides = sides;
        gain
    }

    /// It takes the orphans that are above it. Which those are cannot be predicted, so each is written to both lists.
    fn add_face(&mut self, corners: [u8; 3]) {
        let [a, b, c] = corners.map(|corner| self.corners[usize::from(corner)]);
        let normal = (b - a).cross(&(c - a));
        let offset = normal.dot(&a);
        let start = self.waiting.len();
        self.waiting.resize(start + self.orphans.len(), V::zeros());
        let (mut end, mut left) = (start, 0);
        let (mut apex, mut gain) = (start, 0.0);
        for place in 0..self.orphans.len() {
            let point = self.orphans[place];
            let height = normal.dot(&point) - offset;
            apex = std::hint::select_unpredictable(height > gain, end, apex);
            gain = greater(height, gain);
            self.waiting[end] = point;
            self.orphans[left] = point;
            end += usize::from(height > 0.0);
            left += usize::from(height <= 0.0);
        }
        self.waiting.truncate(end);
        self.orphans.truncate(left);
        self.faces.push(Face { corners, normal, offset, waiting: [start, end], apex, gain });
    }
}
