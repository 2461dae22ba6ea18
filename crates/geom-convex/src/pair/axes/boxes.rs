//! The fifteen axes of two boxes.

use crate::filter::boxes::BoxAxis;
use crate::filter::spans::{LineSpan, excess};
use crate::placed::Cuboid;
use crate::tolerance::PARALLEL;
use geom_core::internal::{Axes, V, max_norm, sqrt};

/// Below this squared sine between two edges, the shortcut in their gap's formula loses too many digits.
const SHALLOW: f64 = 1.0 / 64.0;

/// The axis with the widest gap between two boxes.
pub struct WidestAxis {
    pub axis: BoxAxis,
    pub gap: f64,
    /// A unit vector from `a` towards `b`.
    pub normal: V,
}

/// An axis in the frame of the first box. One across two edges is not of length 1.
#[inline(always)]
pub(super) fn direction_of(axis: BoxAxis, b_in_a: &Axes) -> V {
    match axis {
        BoxAxis::FaceA(i) => Axes::identity().0[usize::from(i)],
        BoxAxis::FaceB(j) => b_in_a.0[usize::from(j)],
        BoxAxis::Edges(i, j) => Axes::identity().0[usize::from(i)].cross(&b_in_a.0[usize::from(j)]),
    }
}

/// `edge_penalty` is taken off the gap of every edge axis when they are compared.
#[inline(always)]
pub fn widest_axis(a: &Cuboid, b: &Cuboid, edge_penalty: f64) -> Option<WidestAxis> {
    let pair = a.paired_with(b);
    let b_in_a = Axes(pair.b_in_a.map(|axis| V::from(axis.0)));
    let offset = V::from(pair.offset.0);
    let local_axis = |axis: BoxAxis| direction_of(axis, &b_in_a);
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

    /// The witness on `a`, unless the obvious ones are off a box.
    #[inline(always)]
    pub(super) fn witness(&self, a: &Cuboid, b: &Cuboid, tolerance: f64) -> Option<V> {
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
