use super::support_grid::SupportGrid;
use crate::base::*;
use alloc::vec::Vec;

/// A hull in its own frame, in `f64`.
pub(crate) struct HullGeometry {
    /// The corners, exactly.
    pub vertices: Vec<V>,
    pub triangles: Vec<[u32; 3]>,
    pub is_solid: bool,
    pub center: V,
    /// At least the 1-norm of any corner's offset from the centre.
    pub reach: f64,
    /// Each corner's offset from the centre, divided by `stretch` so that it is about 1.
    pub offsets: Vec<V>,
    pub stretch: f64,
    grid: SupportGrid,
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
        let grid = SupportGrid::new(&offsets);
        let (triangles, is_solid) = (hull.triangles, hull.is_solid);
        Self {
            vertices,
            triangles,
            is_solid,
            center,
            reach: sum_norm(&extent),
            offsets,
            stretch: 1.0 / shrink,
            grid,
        }
    }

    /// A few corners, among which is the farthest along every direction within 1e-9 of `direction`.
    pub fn candidates(&self, direction: &V) -> impl Iterator<Item = &V> {
        let mut previous = u32::MAX;
        let listed = self.grid.candidates(direction).as_flattened().iter();
        listed
            .filter(move |&&index| core::mem::replace(&mut previous, index) != index)
            .map(|&index| &self.vertices[index as usize])
    }

    /// The index of the corner farthest along `direction`, to rounding.
    #[inline(always)]
    pub fn support(&self, direction: &V) -> usize {
        let (mut best, mut greatest) = (0, f64::NEG_INFINITY);
        for chunk in self.grid.candidates(direction) {
            for &index in chunk {
                let height = self.offsets[index as usize].dot(direction);
                best = core::hint::select_unpredictable(height > greatest, index, best);
                greatest = greater(height, greatest);
            }
        }
        best as usize
    }
}
