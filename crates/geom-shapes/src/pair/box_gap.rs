//! Penetration of boxes and triangles, by the separating-axis solver.

use super::Form;
use super::form::Cuboid;
use crate::base::*;
use crate::filter::boxes::BoxAxis;
use crate::filter::rods::{self, Rod};
use geom_sat::{Interval, Polytope};

/// Below this squared sine between two edges, the shortcut in their gap's formula loses too many digits.
const SHALLOW: f64 = 1.0 / 64.0;

/// The axis with the widest gap between two boxes.
pub(super) struct WidestAxis {
    pub axis: BoxAxis,
    pub width: f64,
    /// A unit vector from `a` towards `b`.
    pub normal: V,
}

/// `edge_penalty` is taken off the gap of every edge axis when they are compared.
#[inline(always)]
pub(super) fn widest_axis(a: &Cuboid, b: &Cuboid, edge_penalty: f64) -> Option<WidestAxis> {
    let pair = a.paired_with(b);
    let (b_in_a, offset) = (Axes(pair.b_in_a.map(|axis| V::from(axis.0))), V::from(pair.offset.0));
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
            let (edge, i) = (&b_in_a.0[usize::from(j)], usize::from(i));
            let square = edge[(i + 1) % 3] * edge[(i + 1) % 3] + edge[(i + 2) % 3] * edge[(i + 2) % 3];
            if square > SHALLOW {
                gap / sqrt(square) - edge_penalty
            } else if square > 1e-40 {
                gap_along(&local_axis(axis)) / sqrt(square) - edge_penalty
            } else {
                f64::NEG_INFINITY
            }
        },
    )?;
    let local = local_axis(best.axis);
    let local = local * (1.0_f64.copysign(offset.dot(&local)) / sqrt(local.dot(&local)));
    Some(WidestAxis { axis: best.axis, width: gap_along(&local), normal: a.axes.to_world(&local) })
}

impl WidestAxis {
    /// The edges that lead along the normal, for an edge axis.
    pub fn edges(&self, a: &Cuboid, b: &Cuboid) -> Option<[Rod; 2]> {
        let BoxAxis::Edges(i, j) = self.axis else { return None };
        let leading = |cuboid: &Cuboid, direction: &V, axis: usize| {
            let mut corner = cuboid.local_corner(&cuboid.axes.to_local(direction));
            corner[axis] = -cuboid.half[axis];
            Rod::segment(cuboid.to_world(&corner), cuboid.axes.0[axis] * (2.0 * cuboid.half[axis]))
        };
        Some([leading(a, &self.normal, i.into()), leading(b, &-self.normal, j.into())])
    }

    /// The gap with its witnesses, unless the obvious ones are off a box.
    #[inline(always)]
    pub fn gap(&self, a: &Cuboid, b: &Cuboid, tolerance: f64) -> Option<geom_gjk::Gap> {
        let on_a = self.witness(a, b, tolerance)?;
        Some(geom_gjk::Gap {
            width: self.width,
            normal: self.normal,
            on_a,
            on_b: on_a + self.normal * self.width,
        })
    }

    #[inline(always)]
    fn witness(&self, a: &Cuboid, b: &Cuboid, tolerance: f64) -> Option<V> {
        let shift = self.normal * self.width;
        let is_on = |cuboid: &Cuboid, point: &V| {
            max_norm(&rods::excess(&cuboid.to_local(point), &cuboid.half)) <= tolerance
        };
        match (self.axis, self.edges(a, b)) {
            (_, Some([first, second])) => {
                Some(first.at(first.approach(&second).s)).filter(|on_a| is_on(b, &(on_a + shift)))
            }
            (BoxAxis::FaceA(_), _) => {
                Some(Form::Box(*b).support(&-self.normal) - shift).filter(|on_a| is_on(a, on_a))
            }
            _ => Some(Form::Box(*a).support(&self.normal)).filter(|on_a| is_on(b, &(on_a + shift))),
        }
    }
}

/// A segment, triangle or box, as the general solver sees it.
pub(super) struct Faceted<'a>(&'a Form<'a>);

impl<'a> Faceted<'a> {
    pub fn new(form: &'a Form<'a>) -> Option<Self> {
        matches!(form, Form::Segment(_) | Form::Triangle(_) | Form::Box(_)).then_some(Self(form))
    }
}

impl Polytope<f64> for Faceted<'_> {
    fn face_normals(&self) -> impl Iterator<Item = V> {
        let (normals, count) = match self.0 {
            Form::Box(cuboid) => (cuboid.axes.0, 3),
            Form::Triangle([a, b, c]) => ([stable_cross(&(b - a), &(c - a)); 3], 1),
            _ => ([V::zeros(); 3], 0),
        };
        normals.into_iter().take(count)
    }

    fn edge_directions(&self) -> impl Iterator<Item = V> {
        let (edges, count) = match self.0 {
            Form::Box(cuboid) => (cuboid.axes.0, 3),
            Form::Triangle([a, b, c]) => ([b - a, c - b, a - c], 3),
            form => ([form.rod().map_or(V::zeros(), |rod| rod.edge); 3], 1),
        };
        edges.into_iter().take(count)
    }

    #[inline(always)]
    fn project(&self, axis: &V) -> Interval<f64> {
        let around = |middle: f64, reach: f64| Interval::new(middle - reach, middle + reach);
        match self.0 {
            Form::Box(cuboid) => {
                around(cuboid.center.dot(axis), cuboid.axes.to_local(axis).abs().dot(&cuboid.half))
            }
            Form::Triangle(corners) => Interval::enclosing(corners.iter().map(|corner| corner.dot(axis))),
            form => {
                around(form.middle().dot(axis), form.rod().map_or(0.0, |rod| 0.5 * rod.edge.dot(axis).abs()))
            }
        }
    }
}
