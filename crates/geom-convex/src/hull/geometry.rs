use super::faces::{HullFaces, Triangulation};
use super::support_grid::SupportGrid;
use super::support_scan::{self, SupportScan};
use crate::filter::rays::FacePlane;
use crate::tolerance::PLANE_ERROR;
use alloc::vec::Vec;
use geom_core::internal::{Axes, V, digest_vector, greater, lesser, max_norm, normalizer, sum_norm};

/// A corner this far below the highest is still a candidate. Turning a direction by 1e-9 changes the
/// difference of two heights by under 1.2e-8, since no two offsets are more than 4 apart on any axis.
const CANDIDATE_SLACK: f64 = 1e-7;

/// A hull in its own frame, in `f64`. What moving and bounding it read comes first, so that it is in few cache lines.
#[repr(C)]
pub struct HullGeometry {
    /// At least the 1-norm of any corner's offset from the centre.
    pub reach: f64,
    pub stretch: f64,
    /// Tells it from other hulls.
    pub digest: u64,
    /// How far the corners are from the centre on each axis.
    pub extent: V,
    index: Index,
    pub center: V,
    /// The radius, over `stretch`, of a ball about the centre that is inside. Negative if there is none.
    pub inradius: f64,
    /// The same for the least ball about the centre that holds it, to rounding.
    pub circumradius: f64,
    pub is_solid: bool,
    /// The corners, exactly.
    pub vertices: Vec<V>,
    /// Each corner's offset from the centre, divided by `stretch` so that it is about 1.
    pub offsets: Vec<V>,
    pub triangles: Vec<[u32; 3]>,
    /// Each triangle's plane, relative to the centre and over `stretch`.
    pub planes: Vec<FacePlane>,
    pub faces: HullFaces,
}

enum Index {
    Scan(SupportScan),
    Grid(SupportGrid),
}

impl HullGeometry {
    pub fn new(points: &[V]) -> Self {
        let hull = geom_gjk::hull(points);
        let vertices: Vec<V> = hull.vertices.iter().map(|&index| points[index as usize]).collect();
        let (min, max) =
            vertices.iter().fold((vertices[0], vertices[0]), |(min, max), v| (min.inf(v), max.sup(v)));
        let center = min * 0.5 + max * 0.5;
        let extent = (max - center).sup(&(center - min));
        let shrink = normalizer(max_norm(&extent));
        let offsets: Vec<V> = vertices.iter().map(|vertex| (vertex - center) * shrink).collect();
        let is_small = offsets.len() <= support_scan::MOST;
        let index = if is_small {
            Index::Scan(SupportScan::new(&offsets))
        } else {
            Index::Grid(SupportGrid::new(&offsets))
        };
        let geom_gjk::Hull { triangles, normals, is_solid, .. } = hull;
        let plane = |(normal, triangle): (V, &[u32; 3])| FacePlane {
            normal,
            distance: normal.dot(&offsets[triangle[0] as usize]),
        };
        let planes: Vec<_> = normals.into_iter().zip(&triangles).map(plane).collect();
        let least = planes.iter().map(|plane| plane.distance).fold(f64::INFINITY, lesser);
        let inradius = if is_solid { least - PLANE_ERROR } else { -1.0 };
        let faces =
            HullFaces::new(&Triangulation { points: &offsets, triangles: &triangles, planes: &planes });
        Self {
            digest: vertices.iter().fold(0, digest_vector),
            vertices,
            faces,
            triangles,
            planes,
            inradius,
            circumradius: offsets.iter().map(V::norm).fold(0.0, greater),
            is_solid,
            center,
            extent,
            reach: sum_norm(&extent),
            offsets,
            stretch: 1.0 / shrink,
            index,
        }
    }

    /// A few corners, among which is the farthest along every direction within 1e-9 of `direction`,
    /// whose size is about 1.
    pub fn candidates(&self, direction: &V) -> impl Iterator<Item = &V> {
        let (listed, count) = match &self.index {
            Index::Scan(_) => ([&[][..]; 2], self.offsets.len()),
            Index::Grid(grid) => {
                let (first, rest) = grid.candidates(direction);
                ([&first[..], rest], 0)
            }
        };
        let enough = self.support(direction).1.dot(direction) - CANDIDATE_SLACK;
        let runs = listed.into_iter().flat_map(|list| list.chunk_by(|a, b| a == b));
        let distinct = runs.map(|run| run[0] as usize).chain(0..count);
        let direction = *direction;
        distinct
            .filter(move |&index| self.offsets[index].dot(&direction) >= enough)
            .map(|index| &self.vertices[index])
    }

    /// The lower and the upper corner of the bounds of the offsets, once they are turned onto `axes`.
    #[inline]
    pub fn turned_extent(&self, Axes([x, y, z]): &Axes) -> [V; 2] {
        let directions = [0, 1, 2].map(|i| V::new(x[i], y[i], z[i]));
        match &self.index {
            Index::Scan(scan) => scan.heights(&directions),
            Index::Grid(_) => [-1.0, 1.0]
                .map(|sign| V::from_fn(|i, _| self.support(&(directions[i] * sign)).1.dot(&directions[i]))),
        }
    }

    /// The index and the offset of the corner farthest along `direction`, to rounding.
    #[inline(always)]
    pub fn support(&self, direction: &V) -> (usize, V) {
        let grid = match &self.index {
            Index::Scan(scan) => return scan.farthest(direction),
            Index::Grid(grid) => grid,
        };
        let height = |index: u32| (index as usize, self.offsets[index as usize].dot(direction));
        let higher = |(first, its): (usize, f64), (second, other): (usize, f64)| {
            (core::hint::select_unpredictable(other > its, second, first), greater(other, its))
        };
        let (&[a, b, c, d], rest) = grid.candidates(direction);
        let of_four = higher(higher(height(a), height(b)), higher(height(c), height(d)));
        let (best, _) = rest.iter().fold(of_four, |best, &index| higher(best, height(index)));
        (best, self.offsets[best])
    }
}
