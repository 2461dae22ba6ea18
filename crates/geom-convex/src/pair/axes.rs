//! Penetration of boxes and triangles, by the separating-axis solver.

use super::placed_pair::Pair;
use crate::filter::boxes::BoxAxis;
use crate::filter::spans::{LineSpan, excess};
use crate::placed::{Cuboid, PlacedCore};
use crate::tolerance::PARALLEL;
use geom_core::internal::{Axes, V, max_norm, sqrt, stable_cross};
use geom_gjk::{Gjk, Proximity};
use geom_sat::{Interval, Polytope};

/// Below this squared sine between two edges, the shortcut in their gap's formula loses too many digits.
const SHALLOW: f64 = 1.0 / 64.0;

/// The penetration of the pair's cores, if they are boxes, triangles or segments.
pub(super) fn penetration(pair: &Pair) -> Option<Proximity> {
    let (normal, gap) = if let (PlacedCore::Box(a), PlacedCore::Box(b)) = (&pair.a, &pair.b) {
        let widest = widest_axis(a, b, pair.tolerance())?;
        if let Some(found) = widest.proximity(a, b, pair.tolerance()) {
            return Some(found);
        }
        (widest.normal, widest.gap)
    } else {
        let widest = geom_sat::separation(&Faceted::new(&pair.a)?, &Faceted::new(&pair.b)?)?;
        (widest.normal, widest.gap)
    };
    Some(Gjk::witnesses(pair, &normal, -gap, pair.frame.position_error, pair.tolerance()))
}

/// The axis with the widest gap between two boxes.
pub struct WidestAxis {
    pub axis: BoxAxis,
    pub gap: f64,
    /// A unit vector from `a` towards `b`.
    pub normal: V,
}

/// `edge_penalty` is taken off the gap of every edge axis when they are compared.
#[inline(always)]
pub fn widest_axis(a: &Cuboid, b: &Cuboid, edge_penalty: f64) -> Option<WidestAxis> {
    let pair = a.paired_with(b);
    let b_in_a = Axes(pair.b_in_a.map(|axis| V::from(axis.0)));
    let offset = V::from(pair.offset.0);
    let local_axis = |axis: BoxAxis| match axis {
        BoxAxis::FaceA(i) => Axes::identity().0[usize::from(i)],
        BoxAxis::FaceB(j) => b_in_a.0[usize::from(j)],
        BoxAxis::Edges(i, j) => Axes::identity().0[usize::from(i)].cross(&b_in_a.0[usize::from(j)]),
    };
    let gap_along = |normal: &V| {
        offset.dot(normal).abs() - normal.abs().dot(&a.half) - b_in_a.to_local(normal).abs().dot(&b.half)
    };
    let best = geom_sat::widest_axis(
        &pair,
        #[inline(always)]
        |axis, gap| {
            let BoxAxis::Edges(i, j) = axis else { return gap };
            let edge = &b_in_a.0[usize::from(j)];
            let i = usize::from(i);
            let square = edge[(i + 1) % 3] * edge[(i + 1) % 3] + edge[(i + 2) % 3] * edge[(i + 2) % 3];
            if square > SHALLOW {
                gap / sqrt(square) - edge_penalty
            } else if square > PARALLEL {
                gap_along(&local_axis(axis)) / sqrt(square) - edge_penalty
            } else {
                f64::NEG_INFINITY
            }
        },
    )?;
    let local = local_axis(best.axis);
    let local = local * (1.0_f64.copysign(offset.dot(&local)) / sqrt(local.dot(&local)));
    Some(WidestAxis { axis: best.axis, gap: gap_along(&local), normal: a.axes.to_world(&local) })
}

impl WidestAxis {
    /// The edges that lead along the normal, for an edge axis.
    fn edges(&self, a: &Cuboid, b: &Cuboid) -> Option<[LineSpan; 2]> {
        let BoxAxis::Edges(i, j) = self.axis else { return None };
        let leading = |cuboid: &Cuboid, direction: &V, axis: usize| {
            let mut corner = cuboid.local_corner(&cuboid.axes.to_local(direction));
            corner[axis] = -cuboid.half[axis];
            LineSpan::segment(cuboid.to_world(&corner), cuboid.axes.0[axis] * (2.0 * cuboid.half[axis]))
        };
        Some([leading(a, &self.normal, i.into()), leading(b, &-self.normal, j.into())])
    }

    /// The proximity along the axis, unless the obvious witnesses are off a box.
    #[inline(always)]
    pub fn proximity(&self, a: &Cuboid, b: &Cuboid, tolerance: f64) -> Option<Proximity> {
        let on_a = self.witness(a, b, tolerance)?;
        Some(Proximity { distance: self.gap, normal: self.normal, on_a, on_b: on_a + self.normal * self.gap })
    }

    #[inline(always)]
    fn witness(&self, a: &Cuboid, b: &Cuboid, tolerance: f64) -> Option<V> {
        let shift = self.normal * self.gap;
        let is_on = |cuboid: &Cuboid, point: &V| {
            max_norm(&excess(&cuboid.to_local(point), &cuboid.half)) <= tolerance
        };
        match (self.axis, self.edges(a, b)) {
            (_, Some([first, second])) => {
                Some(first.at(first.approach(&second).s)).filter(|on_a| is_on(b, &(on_a + shift)))
            }
            (BoxAxis::FaceA(_), _) => Some(b.support(&-self.normal) - shift).filter(|on_a| is_on(a, on_a)),
            _ => Some(a.support(&self.normal)).filter(|on_a| is_on(b, &(on_a + shift))),
        }
    }
}

/// A core as the general solver sees it.
enum Faceted<'a> {
    Segment(&'a LineSpan),
    Triangle(&'a [V; 3]),
    Box(&'a Cuboid),
}

impl<'a> Faceted<'a> {
    fn new(core: &'a PlacedCore) -> Option<Self> {
        match core {
            PlacedCore::Segment(span) => Some(Self::Segment(span)),
            PlacedCore::Triangle(corners) => Some(Self::Triangle(corners)),
            PlacedCore::Box(cuboid) => Some(Self::Box(cuboid)),
            _ => None,
        }
    }
}

impl Polytope<f64> for Faceted<'_> {
    fn face_normals(&self) -> impl Iterator<Item = V> {
        let (normals, count) = match *self {
            Self::Segment(_) => ([V::zeros(); 3], 0),
            Self::Triangle([a, b, c]) => ([stable_cross(&(b - a), &(c - a)); 3], 1),
            Self::Box(cuboid) => (cuboid.axes.0, 3),
        };
        normals.into_iter().take(count)
    }

    fn edge_directions(&self) -> impl Iterator<Item = V> {
        let (edges, count) = match *self {
            Self::Segment(span) => ([span.edge; 3], 1),
            Self::Triangle([a, b, c]) => ([b - a, c - b, a - c], 3),
            Self::Box(cuboid) => (cuboid.axes.0, 3),
        };
        edges.into_iter().take(count)
    }

    #[inline(always)]
    fn project(&self, axis: &V) -> Interval<f64> {
        let around = |middle: f64, reach: f64| Interval::new(middle - reach, middle + reach);
        match *self {
            Self::Segment(span) => around(span.at(0.5).dot(axis), 0.5 * span.edge.dot(axis).abs()),
            Self::Triangle(corners) => Interval::enclosing(corners.iter().map(|corner| corner.dot(axis))),
            Self::Box(cuboid) => {
                around(cuboid.center.dot(axis), cuboid.axes.to_local(axis).abs().dot(&cuboid.half))
            }
        }
    }
}
