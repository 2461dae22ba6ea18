//! Which solver the cores of a pair go to.

use super::boxes::widest_axis;
use super::simplex_box::simplex_box;
use super::widest_gap::WidestGap;
use crate::filter::spans::LineSpan;
use crate::pair::placed_pair::Pair;
use crate::placed::PlacedCore;
use geom_core::internal::{V, stable_cross};
use geom_gjk::Proximity;
use geom_sat::{Interval, Polytope};

/// The penetration of the pair's cores, if they are boxes, triangles or segments.
pub fn penetration(pair: &Pair) -> Option<Proximity> {
    let separation = against_box(pair).or_else(|| {
        let widest = geom_sat::separation(&Faceted::new(&pair.a)?, &Faceted::new(&pair.b)?)?;
        Some(WidestGap { normal: widest.normal, gap: widest.gap, on_a: None })
    })?;
    Some(separation.proximity(pair))
}

/// For a box, a triangle or a segment against a box.
#[inline]
pub fn against_box(pair: &Pair) -> Option<WidestGap> {
    match (&pair.a, &pair.b) {
        (PlacedCore::Triangle(corners), PlacedCore::Box(cuboid)) => {
            Some(simplex_box(corners, cuboid, pair.tolerance()))
        }
        (PlacedCore::Segment(span), PlacedCore::Box(cuboid)) => {
            Some(simplex_box(&[span.start, span.at(1.0)], cuboid, pair.tolerance()))
        }
        _ => of_boxes(pair),
    }
}

#[inline]
pub fn of_boxes(pair: &Pair) -> Option<WidestGap> {
    let (PlacedCore::Box(a), PlacedCore::Box(b)) = (&pair.a, &pair.b) else { return None };
    let widest = widest_axis(a, b, pair.tolerance())?;
    Some(WidestGap { normal: widest.normal, gap: widest.gap, on_a: widest.witness(a, b, pair.tolerance()) })
}

/// A core as the general solver sees it.
enum Faceted<'a> {
    Segment(&'a LineSpan),
    Triangle(&'a [V; 3]),
}

impl<'a> Faceted<'a> {
    fn new(core: &'a PlacedCore) -> Option<Self> {
        match core {
            PlacedCore::Segment(span) => Some(Self::Segment(span)),
            PlacedCore::Triangle(corners) => Some(Self::Triangle(corners)),
            _ => None,
        }
    }
}

impl Polytope<f64> for Faceted<'_> {
    fn face_normals(&self) -> impl Iterator<Item = V> {
        let normal = match *self {
            Self::Segment(_) => None,
            Self::Triangle([a, b, c]) => Some(stable_cross(&(b - a), &(c - a))),
        };
        normal.into_iter()
    }

    fn edge_directions(&self) -> impl Iterator<Item = V> {
        let (edges, count) = match *self {
            Self::Segment(span) => ([span.edge; 3], 1),
            Self::Triangle([a, b, c]) => ([b - a, c - b, a - c], 3),
        };
        edges.into_iter().take(count)
    }

    #[inline(always)]
    fn project(&self, axis: &V) -> Interval<f64> {
        match *self {
            Self::Segment(span) => Interval::enclosing([span.start.dot(axis), span.at(1.0).dot(axis)]),
            Self::Triangle(corners) => Interval::enclosing(corners.iter().map(|corner| corner.dot(axis))),
        }
    }
}
