//! A convex part of space.

use geom_core::internal::{V, clip_polygon, perpendicular};

/// The solid is within this of the origin.
const FAR: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Plane {
    /// A unit vector.
    pub normal: V,
    pub offset: f64,
}

impl Plane {
    #[inline]
    pub fn height(&self, point: &V) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// What is behind some planes.
#[derive(Clone, Default)]
pub struct Cell {
    planes: Vec<Plane>,
}

impl Cell {
    /// Its part that is more than `slack` behind a plane, or with a `side` of −1 in front.
    pub fn beside(&self, plane: &Plane, side: f64, slack: f64) -> Self {
        let mut planes = self.planes.clone();
        planes.push(Plane { normal: plane.normal * side, offset: plane.offset * side - slack });
        let mut cell = Self { planes };
        let mut faces = cell.faces().into_iter();
        cell.planes.retain(|_| faces.next().is_some_and(|face| !face.is_empty()));
        cell
    }

    /// The corners on each plane, as far as they are near the solid.
    pub fn faces(&self) -> Vec<Vec<V>> {
        let face = |(number, plane): (usize, &Plane)| {
            let east = perpendicular(&plane.normal) * FAR;
            let north = plane.normal.cross(&east);
            let middle = plane.normal * plane.offset;
            let mut corners = [east + north, north - east, -east - north, east - north]
                .map(|corner| middle + corner)
                .to_vec();
            for (_, other) in self.planes.iter().enumerate().filter(|(other, _)| *other != number) {
                let before = std::mem::take(&mut corners);
                clip_polygon(&before, |corner| other.height(corner), |corner| corners.push(corner));
            }
            corners
        };
        self.planes.iter().enumerate().map(face).collect()
    }
}
