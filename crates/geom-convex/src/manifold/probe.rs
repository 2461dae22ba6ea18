//! The face or edge of a custom shape, from its support map alone.
//!
//! The support points along a cone of directions make a ring. On a curved surface the ring shrinks with the cone.
//! On a face it stays the face's outline.

use super::corner::{Corners, diameter};
use super::feature::Feature;
use super::relief::Relief;
use super::rim::{Outline, Rim};
use crate::placed::PlacedCore;
use geom_core::internal::{V, area_vector, greater, lesser, reject, unit};

/// The tangent of the wide cone's half angle, 11°. It finds a face that is tilted by less.
const WIDE: f64 = 0.2;
/// That of the narrow cone. On a rounded edge, its points are within 5e-5 radii of the face's plane.
const NARROW: f64 = 0.01;
/// A face's narrow ring is at least this share of its wide one across. A ball's is `NARROW / WIDE`.
const KEPT_WIDTH: f64 = 0.25;
/// How uneven a face may be, relative to its width.
const UNEVEN: f64 = 0.01;
/// How far an edge may bulge, in its length times the cone's tangent. Any arc bulges by a quarter.
const BULGE: f64 = 1.0 / 16.0;
/// On a cylinder's mantle each round straightens the edge by the cone's tangent times its diameter over its length.
const EDGE_ROUNDS: usize = 3;

/// `across` is an odd direction that turns with the shape, so that corners keep their numbers.
pub(super) fn leading<'a>(core: &'a PlacedCore<'a>, direction: &V, across: &V) -> Feature<'a> {
    let ring = |axis: V, lean: f64| Ring::new(Rim::new(Outline::Probed { core, lean }, axis, across));
    let wide = ring(*direction, WIDE);
    let is_tilted = |normal: &V| normal.cross(direction).norm() > 0.25 * NARROW;
    if let Some(axis) = wide.normal.filter(is_tilted)
        && let Some(face) = ring(axis, NARROW).as_face(core, wide.width, direction)
    {
        return face;
    }
    let narrow = ring(*direction, NARROW);
    if let Some(face) = narrow.as_face(core, wide.width, direction) {
        return face;
    }
    let ends = narrow.as_edge(core, direction, NARROW).or_else(|| wide.as_edge(core, direction, WIDE));
    let mut edge = Feature::none();
    if let Some([from, to]) = ends {
        edge.set_corners(if (to - from).dot(across) > 0.0 { [from, to] } else { [to, from] });
    }
    edge
}

struct Ring<'a> {
    rim: Rim<'a>,
    corners: Corners,
    /// Between the two corners that are farthest apart.
    chord: V,
    /// The outward normal of the plane that fits the corners.
    normal: Option<V>,
    width: f64,
}

impl<'a> Ring<'a> {
    fn new(rim: Rim<'a>) -> Self {
        let corners = rim.polygon();
        let chord = diameter(&corners).map_or(V::zeros(), |[i, j]| corners[j].point - corners[i].point);
        let area = area_vector(corners.iter().map(|corner| corner.point));
        let normal = unit(&area);
        let width = if normal.is_some() { area.norm() / chord.norm() } else { 0.0 };
        Self { rim, corners, chord, normal, width }
    }

    fn as_face(&self, core: &PlacedCore, wide_width: f64, direction: &V) -> Option<Feature<'a>> {
        let normal = self.normal.filter(|_| self.width >= KEPT_WIDTH * wide_width)?;
        let heights = self.corners.iter().map(|corner| corner.point.dot(&normal));
        let lowest = heights.clone().fold(f64::INFINITY, lesser);
        let highest = heights.fold(core.support(&normal).dot(&normal), greater);
        (highest - lowest <= UNEVEN * self.width).then(|| {
            let corners = self.corners.clone();
            let mut face = Feature {
                unevenness: 0.0,
                corners,
                normal: Some(normal),
                tips: None,
                relief: Relief::Fan,
                rim: Some(self.rim),
            };
            face.turn_to(direction);
            face
        })
    }

    /// The ends of a straight edge that runs about along the ring's chord.
    fn as_edge(&self, core: &PlacedCore, direction: &V, lean: f64) -> Option<[V; 2]> {
        let mut ends = [V::zeros(), self.chord];
        for _ in 0..EDGE_ROUNDS {
            let along = unit(&reject(&(ends[1] - ends[0]), direction))?;
            ends = [-lean, lean].map(|lean| core.support(&(direction + along * lean)));
        }
        let edge = ends[1] - ends[0];
        let outward = unit(&reject(direction, &edge))?;
        let bulge = (core.support(&outward) - ends[0]).dot(&outward);
        (bulge < BULGE * lean * edge.norm()).then_some(ends)
    }
}
