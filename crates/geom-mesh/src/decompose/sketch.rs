//! A piece with few points, on which planes are tried.

use super::cell::Plane;
use super::piece::SLACK;
use super::polygons::Polygons;
use super::rough_hull::{Detail, RoughHull};
use crate::paths::{Edge, distinct};
use crate::points::extent;
use geom_core::internal::{V, crossing_point};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

/// Polygons with more corners than this in all are simplified,
const MOST_CORNERS: usize = 1500;
/// on a grid with this many steps on each axis.
const STEPS: usize = 10;

/// The corners that share a cell of a grid become the one of them that is farthest out.
pub fn simplified(polygons: &Polygons) -> Option<Polygons> {
    if polygons.corners.len() <= MOST_CORNERS {
        return None;
    }
    let [low, high] = extent(&polygons.corners);
    let inverse = (high - low).map(|size| if size > SLACK { 1.0 / size } else { 0.0 });
    let place = |corner: &V| (corner - low).component_mul(&inverse);
    let cell = |corner: &V| {
        place(corner).iter().fold(0, |cell, x| cell * STEPS + ((x * STEPS as f64) as usize).min(STEPS - 1))
    };
    let mut farthest = vec![(-1.0, V::zeros()); STEPS * STEPS * STEPS];
    let mut triangles = Vec::new();
    let mut cells = Vec::new();
    for polygon in polygons.iter() {
        cells.clear();
        for corner in polygon {
            let own = cell(corner);
            let square = place(corner).add_scalar(-0.5).norm_squared();
            if square > farthest[own].0 {
                farthest[own] = (square, *corner);
            }
            cells.push(own);
        }
        cells.dedup();
        // One that has shrunk to an edge may be all that there is of a rod.
        cells.extend((cells.len() == 2).then(|| cells[1]));
        triangles
            .extend(cells[1..].windows(2).map(|pair| [cells[0], pair[0], pair[1]].map(|own| own as u16)));
    }
    triangles.sort_unstable();
    triangles.dedup();
    let mut simple = Polygons::default();
    triangles.iter().for_each(|triangle| simple.push(triangle.map(|own| farthest[usize::from(own)].1)));
    // So that a lump inside one cell is not lost.
    farthest.iter().filter(|(square, _)| *square >= 0.0).for_each(|(_, corner)| simple.push([*corner]));
    Some(simple)
}

pub struct Sketch {
    points: Vec<V>,
    edges: Vec<Edge>,
    heights: Vec<f64>,
    halves: [Vec<V>; 2],
}

impl Sketch {
    /// Of some polygons, which may be mere points and segments.
    pub fn new<'a>(polygons: impl Iterator<Item = &'a [V]>) -> Self {
        let mut points = Vec::new();
        let mut numbers = HashMap::new();
        let mut number = |point: &V| match numbers.entry([point.x, point.y, point.z].map(f64::to_bits)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                points.push(*point);
                *new.insert(points.len() as u32 - 1)
            }
        };
        let mut edges = Vec::new();
        for polygon in polygons {
            let first = number(&polygon[0]);
            let mut previous = first;
            for corner in &polygon[1..] {
                let own = number(corner);
                edges.push([previous, own]);
                previous = own;
            }
            edges.push([previous, first]);
        }
        Self { points, edges: distinct(edges), heights: Vec::new(), halves: Default::default() }
    }

    pub fn volume(&self, rough: &mut RoughHull) -> f64 {
        rough.volume(&self.points, Detail::Coarse)
    }

    /// The least and the greatest height along a direction.
    pub fn range(&self, direction: &V) -> [f64; 2] {
        let heights = self.points.iter().map(|point| point.dot(direction));
        heights.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], own| [low.min(own), high.max(own)])
    }

    /// The sum of the volumes of the hulls on both sides of a plane.
    pub fn volume_if_cut(&mut self, plane: &Plane, rough: &mut RoughHull) -> f64 {
        let Self { points, edges, heights, halves } = self;
        halves.iter_mut().for_each(Vec::clear);
        heights.clear();
        for point in points.iter() {
            let height = plane.height(point);
            heights.push(if height.abs() > SLACK { height } else { 0.0 });
            if height.abs() > SLACK {
                halves[usize::from(height > 0.0)].push(*point);
            }
        }
        for edge in edges.iter() {
            let ends = edge.map(|end| end as usize);
            let own @ [first, second] = ends.map(|end| heights[end]);
            if first * second <= 0.0 && first != second {
                let crossing = crossing_point(ends.map(|end| &points[end]), own);
                halves[0].extend((first.min(second) < 0.0).then_some(crossing));
                halves[1].extend((first.max(second) > 0.0).then_some(crossing));
            }
        }
        halves.iter().map(|half| rough.volume(half, Detail::Coarse)).sum()
    }
}
