//! The surface that is in a cell, as convex polygons.

use super::cell::Plane;
use geom_core::internal::{V, area_vector, clip_polygon};

#[derive(Default)]
pub struct Polygons {
    pub corners: Vec<V>,
    /// Where each ends among those. They run anticlockwise from outside.
    ends: Vec<usize>,
}

impl Polygons {
    pub fn push(&mut self, corners: impl IntoIterator<Item = V>) {
        self.corners.extend(corners);
        self.ends.push(self.corners.len());
    }

    pub fn iter(&self) -> impl Iterator<Item = &[V]> + Clone {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(start, end)| &self.corners[*start..*end])
    }

    /// Those behind a plane, and those in front. A polygon that is beyond it by no more than `slack` stays whole, so
    /// that a cut along a face leaves nothing of that on the wrong side.
    pub fn split(&self, plane: &Plane, slack: f64) -> [Self; 2] {
        let mut halves = [Self::default(), Self::default()];
        for polygon in self.iter() {
            let heights = polygon.iter().map(|corner| plane.height(corner));
            let (is_behind, is_in_front) = heights.fold((false, false), |(behind, in_front), height| {
                (behind | (height < -slack), in_front | (height > slack))
            });
            if is_behind && is_in_front {
                for (half, side) in halves.iter_mut().zip([1.0, -1.0]) {
                    clip_polygon(
                        polygon,
                        |corner| side * plane.height(corner),
                        |corner| half.corners.push(corner),
                    );
                    half.ends.push(half.corners.len());
                }
            } else {
                let goes_in_front = is_in_front
                    || (!is_behind && area_vector(polygon.iter().copied()).dot(&plane.normal) < 0.0);
                halves[usize::from(goes_in_front)].push(polygon.iter().copied());
            }
        }
        halves
    }
}
