//! The expanding polytope algorithm in plain floats, which `epa` backs up.
//!
//! Its proof needs no convex polytope. A closed surface on points of the difference, whose triangles all face away
//! from the origin, holds the ball up to the nearest of their planes. So faces need no links and no exact tests: a
//! step scans them all, and keeps the surface closed or gives up.

use crate::triangle::project_on_triangle;
use crate::{Difference, Vertex};
use arrayvec::ArrayVec;
use core::hint::select_unpredictable;
use geom_core::internal::simd::{SimdBase, SimdMask, quad, set_bits, splat};
use geom_core::internal::{V, lesser, sqrt, sum_norm};

/// A set of vertices is the bits of a `u64`, and a set of faces those of a `u128`.
const MOST_VERTICES: usize = 64;
const MOST_FACES: usize = 128;
/// A point must be this many ε of its own size above a face to see it, so that a flat facet stays whole.
const ABOVE: f64 = 4.0;

/// Where the shortest way out of a difference leaves it.
pub(crate) struct Exit {
    pub normal: V,
    /// The support value along the normal.
    pub depth: f64,
    /// The origin is at least this deep.
    pub lower_bound: f64,
    /// The point of `A` behind the difference's point at the lower bound, if the surface gave it.
    pub witness: Option<V>,
}

struct Surface {
    vertices: ArrayVec<Vertex, MOST_VERTICES>,
    /// Anticlockwise from outside.
    corners: [[u8; 3]; MOST_FACES],
    /// The unit normals by coordinate, and then the offsets, four faces at a time. An unused face is infinitely far.
    planes: ArrayVec<[[f64; 4]; 4], { MOST_FACES / 4 }>,
    used: u128,
}

/// Grows a tetrahedron around the origin until the bounds on the depth are within `tolerance`. A witness may be
/// `mismatch` from the exit. `None` if floats do not get there in a few dozen steps.
#[inline]
pub(crate) fn search<D: Difference + ?Sized>(
    difference: &D,
    [a, b, c, d]: &[Vertex; 4],
    tolerance: f64,
    mismatch: f64,
) -> Option<Exit> {
    let is_mirrored = (b.point - a.point).cross(&(c.point - a.point)).dot(&(d.point - a.point)) > 0.0;
    let mut surface = Surface {
        vertices: ArrayVec::new(),
        corners: [[0; 3]; MOST_FACES],
        planes: ArrayVec::new(),
        used: 0,
    };
    surface.vertices.extend(if is_mirrored { [*a, *c, *b, *d] } else { [*a, *b, *c, *d] });
    for corners in [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]] {
        surface.add_face(corners)?;
    }
    loop {
        let nearest = surface.nearest_face();
        let (normal, lower_bound) = (surface.normal(nearest), surface.offset(nearest));
        let vertex = difference.support(&normal);
        let depth = vertex.point.dot(&normal);
        if depth - lower_bound <= tolerance {
            return Some(Exit { normal, depth, lower_bound, witness: surface.witness(nearest, mismatch) });
        }
        let visible = surface.faces_below(&vertex.point);
        if visible >> nearest & 1 == 0 {
            return None;
        }
        surface.vertices.try_push(vertex).ok()?;
        surface.replace(visible)?;
    }
}

impl Surface {
    #[inline(always)]
    fn normal(&self, face: usize) -> V {
        let [x, y, z, _] = &self.planes[face / 4];
        V::new(x[face % 4], y[face % 4], z[face % 4])
    }

    #[inline(always)]
    fn offset(&self, face: usize) -> f64 {
        self.planes[face / 4][3][face % 4]
    }

    /// `None` unless it faces away from the origin, and there is room for it.
    #[inline(always)]
    fn add_face(&mut self, corners: [u8; 3]) -> Option<()> {
        let point = |which: usize| self.vertices[usize::from(corners[which])].point;
        let (a, b, c) = (point(0), point(1), point(2));
        let cross = (b - a).cross(&(c - a));
        let inverse = 1.0 / sqrt(cross.dot(&cross));
        // The least of the three holds for the whole triangle, however poor the normal is.
        let offset = lesser(lesser(cross.dot(&a), cross.dot(&b)), cross.dot(&c)) * inverse;
        let face = self.used.trailing_ones() as usize;
        *self.corners.get_mut(face)? = corners;
        self.used |= 1 << face;
        if face / 4 == self.planes.len() {
            self.planes.push([[0.0; 4], [0.0; 4], [0.0; 4], [f64::INFINITY; 4]]);
        }
        let plane = [cross.x * inverse, cross.y * inverse, cross.z * inverse, offset];
        for (lanes, value) in self.planes[face / 4].iter_mut().zip(plane) {
            lanes[face % 4] = value;
        }
        (offset > 0.0 && offset < f64::INFINITY).then_some(())
    }

    #[inline(always)]
    fn nearest_face(&self) -> usize {
        let mut nearest = 0;
        let mut least = f64::INFINITY;
        for (group, [.., offsets]) in self.planes.iter().enumerate() {
            for (lane, &offset) in offsets.iter().enumerate() {
                nearest = select_unpredictable(offset < least, 4 * group + lane, nearest);
                least = lesser(offset, least);
            }
        }
        nearest
    }

    /// The faces that a point is clearly above.
    #[inline(always)]
    fn faces_below(&self, point: &V) -> u128 {
        let (x, y, z) = (splat(point.x), splat(point.y), splat(point.z));
        let least_height = splat(ABOVE * f64::EPSILON * sum_norm(point));
        let mut faces = 0;
        for (group, [xs, ys, zs, offsets]) in self.planes.iter().enumerate() {
            let heights = quad(xs) * x + quad(ys) * y + quad(zs) * z - quad(offsets);
            faces |= u128::from(heights.simd_gt(least_height).to_bitmask()) << (4 * group);
        }
        faces
    }

    /// Joins the rim of some faces to the last vertex, in their place. `None` if the rim touches itself.
    #[inline(always)]
    fn replace(&mut self, faces: u128) -> Option<()> {
        // For each vertex, the ends of the edges that leave it. An edge between two of the faces cancels out.
        let mut leaving = [0_u64; MOST_VERTICES];
        let mut arriving = [0_u64; MOST_VERTICES];
        let mut touched = 0;
        for face in members(faces) {
            let [a, b, c] = self.corners[face].map(usize::from);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                leaving[from] |= 1 << to;
                arriving[to] |= 1 << from;
                touched |= 1 << from;
            }
            self.planes[face / 4][3][face % 4] = f64::INFINITY;
        }
        self.used &= !faces;
        let apex = self.vertices.len() as u8 - 1;
        for from in set_bits(touched) {
            match leaving[from] & !arriving[from] {
                0 => {}
                ends if ends & (ends - 1) == 0 => {
                    self.add_face([from as u8, ends.trailing_zeros() as u8, apex])?
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// A facet may be cut into several faces, so those that are as near are tried too.
    fn witness(&self, nearest: usize, mismatch: f64) -> Option<V> {
        let offset = self.offset(nearest);
        let exit = self.normal(nearest) * offset;
        let as_near =
            members(self.used & !(1 << nearest)).filter(|&face| self.offset(face) <= offset + mismatch);
        core::iter::once(nearest).chain(as_near).find_map(|face| {
            let vertices = self.corners[face].map(|corner| &self.vertices[usize::from(corner)]);
            let corners @ [a, b, c] = &vertices.map(|vertex| vertex.point - exit);
            let projection = project_on_triangle(a, b, c);
            let is_on_face = projection.combination(corners).norm_squared() <= mismatch * mismatch;
            is_on_face.then(|| projection.combination(&vertices.map(|vertex| vertex.on_a)))
        })
    }
}

/// The faces in a set.
#[inline(always)]
fn members(mut faces: u128) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (faces != 0).then(|| faces.trailing_zeros() as usize);
        faces &= faces.wrapping_sub(1);
        lowest
    })
}
