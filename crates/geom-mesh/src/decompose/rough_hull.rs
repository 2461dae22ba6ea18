//! Estimating the volume of a hull, thousands of times for one decomposition.
//!
//! It is Quickhull, which takes the highest point first and stops early. The points are moved to a lattice so coarse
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
            Self::Coarse => 48,
            Self::Outline => 80,
            Self::Fine => MOST_CORNERS,
        }
    }

    /// A point is left out if it is above the hull by less than this share of its thickness.
    fn least_height(self) -> f64 {
        match self {
            Self::Coarse => 1e-2,
            Self::Outline => 2e-3,
            Self::Fine => 1e-3,
        }
    }
}

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Face {
    corners: [u8; 3],
    normal: V,
    offset: f64,
    /// One over the normal's length.
    shrink: f64,
    /// The points that wait above it, as a list whose head is the highest.
    first: u32,
    height: f64,
}

impl Face {
    /// Six times the volume of the pyramid up to a point.
    #[inline]
    fn gain(&self, point: &V) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// Its buffers serve one hull after another.
#[derive(Default)]
pub struct RoughHull {
    /// A point of the lattice is `low` plus so many of `step`.
    low: V,
    step: V,
    points: Vec<V>,
    /// For each point, the next in its face's list.
    next: Vec<u32>,
    corners: Vec<V>,
    faces: Vec<Face>,
    /// Six times the volume, and twice the area.
    volume: f64,
    area: f64,
    /// The points that need a face.
    orphans: Vec<u32>,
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
        let on_lattice =
            |point: &V| (point - low).component_mul(&inverse).add_scalar(ROUNDER).add_scalar(-ROUNDER);
        self.points.clear();
        self.points.extend(points.into_iter().map(on_lattice));
        if self.start().is_none() {
            return 0.0;
        }
        self.adopt(0, detail);
        while self.corners.len() < detail.corners() {
            let highest = self
                .faces
                .iter()
                .fold(&self.faces[0], |best, face| if face.height > best.height { face } else { best });
            let Some(&apex) = self.points.get(highest.first as usize) else { break };
            let first_new = self.take_in(apex);
            self.adopt(first_new, detail);
        }
        // The pyramids that are left make up for much of what stopping early loses.
        let left =
            self.faces.iter().filter_map(|face| Some(face.gain(self.points.get(face.first as usize)?)));
        (self.volume + left.sum::<f64>()) * self.step.product() / 6.0
    }

    /// Those of the last hull.
    pub fn corners(&self) -> Vec<V> {
        self.corners.iter().map(|corner| self.low + corner.component_mul(&self.step)).collect()
    }

    /// Makes a tetrahedron, unless the points are flat.
    fn start(&mut self) -> Option<()> {
        self.corners.clear();
        self.faces.clear();
        self.area = 0.0;
        self.is_side.resize(MOST_CORNERS, Default::default());
        self.next.resize(self.points.len(), NONE);
        self.orphans.clear();
        self.orphans.extend(0..self.points.len() as u32);

        let a = farthest(&self.points, V::norm_squared)?;
        let b = farthest(&self.points, |point| (point - a).norm_squared())?;
        let c = farthest(&self.points, |point| (point - a).cross(&(b - a)).norm_squared())?;
        let normal = (b - a).cross(&(c - a));
        let d = farthest(&self.points, |point| (point - a).dot(&normal).abs())?;
        let volume = (d - a).dot(&normal);
        self.corners.extend(if volume > 0.0 { [a, c, b, d] } else { [a, b, c, d] });
        self.volume = volume.abs();
        (volume != 0.0).then(|| {
            [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]].into_iter().for_each(|face| self.add_face(face))
        })
    }

    /// Returns where the new faces start.
    fn take_in(&mut self, apex: V) -> usize {
        let mut place = 0;
        while let Some(face) = self.faces.get(place) {
            if face.gain(&apex) > 0.0 {
                self.volume += face.gain(&apex);
                self.area -= 1.0 / face.shrink;
                let [a, b, c] = face.corners;
                self.sides.extend([[a, b], [b, c], [c, a]]);
                let mut point = face.first;
                while point != NONE {
                    self.orphans.push(point);
                    point = self.next[point as usize];
                }
                self.faces.swap_remove(place);
            } else {
                place += 1;
            }
        }

        let first_new = self.faces.len();
        let number = self.corners.len() as u8;
        self.corners.push(apex);
        let mut sides = std::mem::take(&mut self.sides);
        for &[from, to] in &sides {
            self.is_side[usize::from(from)][usize::from(to / 64)] |= 1 << (to % 64);
        }
        for &[from, to] in &sides {
            if self.is_side[usize::from(to)][usize::from(from / 64)] >> (from % 64) & 1 == 0 {
                self.add_face([from, to, number]);
            }
        }
        sides.drain(..).for_each(|[from, _]| self.is_side[usize::from(from)] = Default::default());
        self.sides = sides;
        first_new
    }

    fn add_face(&mut self, corners: [u8; 3]) {
        let [a, b, c] = corners.map(|corner| self.corners[usize::from(corner)]);
        let normal = (b - a).cross(&(c - a));
        self.area += normal.norm();
        let shrink = 1.0 / normal.norm();
        self.faces.push(Face { corners, normal, offset: normal.dot(&a), shrink, first: NONE, height: 0.0 });
    }

    /// Gives each orphan to the face that it is highest above. One that is above no new face is inside.
    fn adopt(&mut self, first_new: usize, detail: Detail) {
        let least = detail.least_height() * self.volume / self.area;
        for orphan in self.orphans.drain(..) {
            let point = &self.points[orphan as usize];
            let mut above = highest_above(&self.faces, first_new, point);
            // A point that is nearly in the plane of one face may be far beyond another.
            if above.height > 0.0 && above.height <= least {
                above = highest_above(&self.faces, 0, point);
            }
            if above.height > least {
                let face = &mut self.faces[above.face];
                if above.height > face.height {
                    face.height = above.height;
                    self.next[orphan as usize] = std::mem::replace(&mut face.first, orphan);
                } else {
                    self.next[orphan as usize] =
                        std::mem::replace(&mut self.next[face.first as usize], orphan);
                }
            }
        }
    }
}

struct Above {
    face: usize,
    height: f64,
}

#[inline]
fn highest_above(faces: &[Face], first: usize, point: &V) -> Above {
    let mut best = Above { face: 0, height: 0.0 };
    for (place, face) in faces.iter().enumerate().skip(first) {
        let height = face.gain(point) * face.shrink;
        best.face = std::hint::select_unpredictable(height > best.height, place, best.face);
        best.height = greater(height, best.height);
    }
    best
}

#[inline]
pub fn farthest(points: &[V], distance: impl Fn(&V) -> f64) -> Option<V> {
    let distances = points.iter().map(|point| (distance(point), point));
    distances.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, point)| *point)
}
