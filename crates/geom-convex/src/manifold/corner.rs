//! The named corners of a feature.

use crate::hull::HullGeometry;
use arrayvec::ArrayVec;
use geom_core::internal::{Axes, V};

/// Room for the polygon that stands for a round face, where it is finest.
pub(super) const MOST_CORNERS: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: V,
    /// Names the corner on its shape.
    pub number: u32,
}

pub(super) type Corners = ArrayVec<Corner, MOST_CORNERS>;

/// The places of the two corners that are farthest apart.
pub(super) fn diameter(corners: &[Corner]) -> Option<[usize; 2]> {
    let square = |[i, j]: &[usize; 2]| (corners[*j].point - corners[*i].point).norm_squared();
    (0..corners.len())
        .flat_map(|j| (0..j).map(move |i| [i, j]))
        .max_by(|a, b| square(a).total_cmp(&square(b)))
}

/// A hull in the frame of its pair.
#[derive(Clone, Copy)]
pub(super) struct PlacedHull<'a> {
    pub hull: &'a HullGeometry,
    pub center: &'a V,
    pub axes: &'a Axes,
    pub stretch: f64,
}

impl PlacedHull<'_> {
    #[inline]
    pub fn corner(&self, number: u32) -> Corner {
        let offset = self.hull.offsets[number as usize] * self.stretch;
        Corner { point: self.center + self.axes.to_world(&offset), number }
    }
}
