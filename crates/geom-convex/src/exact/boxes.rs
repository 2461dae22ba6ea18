//! Box pairs that the filter leaves unsure. Only the axes in doubt are worked out exactly.

use crate::filter::boxes::{BoxAxis, BoxPair};
use geom_core::Real;
use geom_core::internal::{Axes, V, is_finite, two_sum};
use geom_exact::{Computation, DoubleDouble, Dyadic, Number, Rotation, Vec3};
use nalgebra::{Quaternion, Vector3};

/// A box's stored numbers. The centre is the mean of two points, which are corners for an axis-aligned box.
pub struct ExactBox {
    ends: [V; 2],
    /// `None` for an axis-aligned box.
    half: Option<V>,
    rotation: Quaternion<f64>,
    pub axes: Axes,
}

impl ExactBox {
    #[inline(always)]
    pub fn aligned(min: V, max: V) -> Self {
        Self { ends: [min, max], half: None, rotation: Quaternion::identity(), axes: Axes::identity() }
    }

    /// `axes` are those of `rotation`, to the accuracy of `f64`.
    #[inline(always)]
    pub fn oriented(center: V, half: V, rotation: Quaternion<f64>, axes: Axes) -> Self {
        Self { ends: [center; 2], half: Some(half), rotation, axes }
    }

    /// The box's range on a world axis that its own axis `own` is along, as rounded sums and their losses.
    fn range(&self, own: usize, world: usize) -> [(f64, f64); 2] {
        let half = self.half.map_or(0.0, |half| half[own]);
        [two_sum(self.ends[0][world], -half), two_sum(self.ends[1][world], half)]
    }

    fn exact_half<N: Number>(&self) -> Vec3<N> {
        self.half.map_or_else(
            || Vec3::between(&self.ends[0], &self.ends[1]).scaled(&N::exactly(0.5)),
            |half| Vec3::exactly(&half),
        )
    }
}

/// The world axis that a box's axis `own` is exactly along, for turns about a world axis and quarter turns.
#[inline(always)]
pub fn world_axis<T: Real>(q: &Quaternion<T>, axis: &Vector3<T>, own: usize) -> Option<usize> {
    let is_zero = |i: usize| q.coords[i].is_zero();
    if (is_zero((own + 1) % 3) && is_zero((own + 2) % 3)) || (is_zero(own) && is_zero(3)) {
        return Some(own);
    }
    let largest = q.coords.amax();
    // The matrix of such a quaternion has exact zeros.
    let is_uniform = q.coords.iter().all(|x| x.is_zero() || x.abs() == largest);
    (0..3).find(|&world| is_uniform && axis[(world + 1) % 3].is_zero() && axis[(world + 2) % 3].is_zero())
}

fn exact_pair<N: Number>(a: &ExactBox, b: &ExactBox) -> BoxPair<N> {
    let offset = match a.half {
        Some(_) => Vec3::<N>::between(&a.ends[0], &b.ends[0]),
        None => Vec3::between(&a.ends[0], &b.ends[0])
            .plus(&Vec3::between(&a.ends[1], &b.ends[0]))
            .scaled(&N::exactly(0.5)),
    };
    let (half_a, half_b) = (a.exact_half::<N>(), b.exact_half::<N>());
    if a.half.is_none() {
        let Rotation { columns: b_in_a, weight: unit } = Rotation::new(&b.rotation);
        return BoxPair { b_in_a, offset, half_a, half_b, unit };
    }
    let Rotation { columns: b_in_a, weight: unit } = Rotation::relative(&a.rotation, &b.rotation);
    let Rotation { columns, weight } = Rotation::new(&a.rotation);
    BoxPair {
        b_in_a,
        offset: offset.along(&columns),
        half_a: half_a.scaled(&weight),
        half_b: half_b.scaled(&weight),
        unit,
    }
}

/// `pair` is the float form of `a` and `b`, of which `b` is oriented.
#[inline(never)]
pub fn settle(pair: &BoxPair<f64>, a: &ExactBox, b: &ExactBox) -> bool {
    let is_empty = |shape: &ExactBox| !(is_finite(&shape.ends[0]) && is_finite(&shape.ends[1]));
    if is_empty(a) || is_empty(b) {
        return false;
    }
    let aligned =
        [a, b].map(|shape| [0, 1, 2].map(|own| world_axis(&shape.rotation, &shape.axes.0[own], own)));
    let query = UnsureBoxes { pair, a, b, aligned };
    query.run::<DoubleDouble>().or_else(|| query.run::<Dyadic>()).unwrap_or_default()
}

struct UnsureBoxes<'a> {
    pair: &'a BoxPair<f64>,
    a: &'a ExactBox,
    b: &'a ExactBox,
    /// For each box, the world axis that each of its own is along.
    aligned: [[Option<usize>; 3]; 2],
}

impl UnsureBoxes<'_> {
    /// Whether a world axis that is an axis of both boxes separates them. Tiles and stacks end here.
    fn world_axis_separates(&self, world: usize) -> Option<bool> {
        let own = |side: usize| self.aligned[side].iter().position(|&axis| axis == Some(world));
        let ([a_low, a_high], [b_low, b_high]) = (self.a.range(own(0)?, world), self.b.range(own(1)?, world));
        Some(a_high.partial_cmp(&b_low)?.is_lt() || b_high.partial_cmp(&a_low)?.is_lt())
    }
}

impl Computation for UnsureBoxes<'_> {
    type Output = bool;

    fn run<N: Number>(&self) -> Option<bool> {
        let is_same_rotation = self.a.rotation == self.b.rotation || self.a.rotation == -self.b.rotation;
        let has_parallel_edges = is_same_rotation
            || self.aligned[0].iter().any(|axis| axis.is_some() && self.aligned[1].contains(axis));
        let mut exact = None;
        geom_sat::settle(self.pair, self.pair.error(), |axis| {
            let world = match axis {
                BoxAxis::FaceA(i) => self.aligned[0][usize::from(i)],
                BoxAxis::FaceB(j) if !is_same_rotation => self.aligned[1][usize::from(j)],
                BoxAxis::Edges(..) if !has_parallel_edges => None,
                // Each of these is another axis over again, or zero.
                _ => return Some(false),
            };
            world.and_then(|world| self.world_axis_separates(world)).or_else(|| {
                let gap = exact.get_or_insert_with(|| exact_pair::<N>(self.a, self.b)).gap(axis);
                gap.sign().map(|sign| sign.is_gt())
            })
        })
    }
}
