//! A convex polyhedron that grows a vertex at a time, for hulls and for the penetration search.
//!
//! Which faces a vertex sees is decided exactly, so the surface is always closed and convex.

use geom_core::internal::tolerance::SAFE_SQUARES;
use geom_core::internal::{V, is_moderate, sqrt, sum_norm, unit};
use geom_exact::{orientation, triangle_normal};
use smallvec::SmallVec;

/// A triangle whose squared sine is below this gets its normal from exact arithmetic.
const SLIVER: f64 = 1.0 / 1024.0;
/// Error of a height over a face, in ε × the distance to its corner. The normal's is 4u / sine ≤ 64ε
/// in each coordinate.
const HEIGHT_FILTER: f64 = 128.0;

pub(crate) type Indices = SmallVec<[u32; 32]>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Face {
    /// Anticlockwise from outside.
    pub corners: [u32; 3],
    /// The face across the edge that starts at each corner.
    pub neighbours: [u32; 3],
    pub normal: V,
    /// The signed distance from the origin to the face's plane. Infinite once the face is removed.
    pub offset: f64,
    pub is_live: bool,
}

pub(crate) struct Polyhedron {
    pub points: SmallVec<[V; 64]>,
    pub faces: SmallVec<[Face; 128]>,
    /// For each point on the current horizon, the new face whose horizon edge starts there.
    fan: SmallVec<[u32; 64]>,
    free: Indices,
    /// The faces that the last `expand` made.
    pub created: Indices,
}

impl Polyhedron {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            points: SmallVec::new(),
            faces: SmallVec::new(),
            fan: SmallVec::new(),
            free: Indices::new(),
            created: Indices::new(),
        }
    }

    #[inline]
    pub fn add_point(&mut self, point: V) -> u32 {
        self.points.push(point);
        self.fan.push(0);
        self.points.len() as u32 - 1
    }

    /// Makes the first tetrahedron, unless the four points are coplanar.
    pub fn start(&mut self, [a, b, c, d]: [u32; 4]) -> bool {
        let side = orientation(self.point(a), self.point(b), self.point(c), self.point(d));
        let (b, c) = if side.is_gt() { (c, b) } else { (b, c) };
        if side.is_ne() {
            for (corners, neighbours) in [
                ([a, b, c], [1, 2, 3]),
                ([b, a, d], [0, 3, 2]),
                ([c, b, d], [0, 1, 3]),
                ([a, c, d], [0, 2, 1]),
            ] {
                let face = self.face(corners, neighbours);
                self.faces.push(face);
            }
        }
        side.is_ne()
    }

    #[inline(always)]
    pub fn point(&self, index: u32) -> &V {
        &self.points[index as usize]
    }

    #[inline(always)]
    fn face(&self, corners: [u32; 3], neighbours: [u32; 3]) -> Face {
        let (a, b, c) = (self.point(corners[0]), self.point(corners[1]), self.point(corners[2]));
        let (first, second) = (b - a, c - a);
        let cross = first.cross(&second);
        let squared = cross.dot(&cross);
        let scale = first.dot(&first) * second.dot(&second);
        let normal = if squared > SLIVER * scale && SAFE_SQUARES.contains(&scale) {
            cross * (1.0 / sqrt(squared))
        } else {
            unit(&triangle_normal(a, b, c)).unwrap_or(V::x())
        };
        Face { corners, neighbours, normal, offset: normal.dot(a), is_live: true }
    }

    /// How far `point` is above a face, in floats.
    #[inline(always)]
    pub fn height(&self, face: &Face, point: &V) -> f64 {
        face.normal.dot(&(point - self.point(face.corners[0])))
    }

    /// Whether `point` is strictly above a face, exactly.
    #[inline(always)]
    pub fn sees(&self, face: &Face, point: &V) -> bool {
        let height = self.height(face, point);
        let reach = sum_norm(&(point - self.point(face.corners[0])));
        if height.abs() > HEIGHT_FILTER * f64::EPSILON * reach && is_moderate(reach) {
            return height > 0.0;
        }
        let [a, b, c] = face.corners;
        orientation(self.point(a), self.point(b), self.point(c), point).is_gt()
    }

    /// Takes in the point `apex`, which sees face `first`. Calls `removed` for each face that goes.
    #[inline]
    pub fn expand(&mut self, first: u32, apex: u32, mut removed: impl FnMut(u32)) {
        let point = *self.point(apex);
        let mut visible = Indices::new();
        let mut horizon = SmallVec::<[[u32; 3]; 32]>::new();
        visible.push(first);
        self.faces[first as usize].is_live = false;
        let mut next = 0;
        while let Some(&index) = visible.get(next) {
            next += 1;
            let Face { corners, neighbours, .. } = self.faces[index as usize];
            for (edge, neighbour) in neighbours.into_iter().enumerate() {
                let face = &self.faces[neighbour as usize];
                if face.is_live && self.sees(face, &point) {
                    self.faces[neighbour as usize].is_live = false;
                    visible.push(neighbour);
                } else if face.is_live {
                    horizon.push([corners[edge], corners[(edge + 1) % 3], neighbour]);
                }
            }
        }
        for &index in &visible {
            self.faces[index as usize].offset = f64::INFINITY;
            self.free.push(index);
            removed(index);
        }
        self.cover(&horizon, apex);
    }

    /// Joins each edge (start, end, face beyond) of the hole to `apex`.
    #[inline(always)]
    fn cover(&mut self, horizon: &[[u32; 3]], apex: u32) {
        self.created.clear();
        for &[start, end, beyond] in horizon {
            let face = self.face([start, end, apex], [beyond, 0, 0]);
            let index = self.free.pop().unwrap_or(self.faces.len() as u32);
            match self.faces.get_mut(index as usize) {
                Some(slot) => *slot = face,
                None => self.faces.push(face),
            }
            let beyond = &mut self.faces[beyond as usize];
            let edge = usize::from(beyond.corners[1] == end) + 2 * usize::from(beyond.corners[2] == end);
            beyond.neighbours[edge] = index;
            self.fan[start as usize] = index;
            self.created.push(index);
        }
        for (&[_, end, _], &index) in horizon.iter().zip(&self.created) {
            let following = self.fan[end as usize];
            self.faces[index as usize].neighbours[1] = following;
            self.faces[following as usize].neighbours[2] = index;
        }
    }
}
