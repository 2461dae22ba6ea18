//! Filters that need no search over axes: points and balls against anything simple, and flats.

use crate::tolerance::{BALL_FILTER, LINEAR_FILTER};
use geom_exact::{Estimate, Lane, Vec3};

/// Whether `offset`, whose coordinates are each rounded once, is at most `radius` long.
#[inline(always)]
pub fn within<L: Lane>(offset: &Vec3<L>, radius: L) -> Estimate<L> {
    let distance = offset.dot(offset);
    let reach = radius.times(&radius);
    // ε times a sum that overflowed is still infinite, and neither term overflows unless the sum does.
    Estimate::of_gap(distance.minus(&reach), distance.plus(&reach).tight_error_bound(BALL_FILTER))
}

#[inline(always)]
pub fn ball_ball<L: Lane>(a: &Vec3<L>, radius_a: L, b: &Vec3<L>, radius_b: L) -> Estimate<L> {
    within(&b.minus(a), radius_a.plus(&radius_b))
}

#[inline(always)]
pub fn ball_aabb<L: Lane>(center: &Vec3<L>, radius: L, min: &Vec3<L>, max: &Vec3<L>) -> Estimate<L> {
    within(&center.minus(&center.larger(min).smaller(max)), radius)
}

/// `offset` runs from the box's centre to the point.
#[inline(always)]
pub fn point_box<L: Lane>(offset: &Vec3<L>, axes: &[Vec3<L>; 3], half: &Vec3<L>) -> Estimate<L> {
    let [x, y, z] = offset.along(axes).magnitudes().minus(half).0;
    Estimate::of_gap(x.larger(&y).larger(&z), offset.magnitudes().sum().error_bound(LINEAR_FILTER))
}

/// `offset` runs from the box's centre to the ball's.
#[inline(always)]
pub fn ball_box<L: Lane>(offset: &Vec3<L>, radius: L, axes: &[Vec3<L>; 3], half: &Vec3<L>) -> Estimate<L> {
    let excess = offset.along(axes).magnitudes().minus(half).larger(&Vec3([radius.constant(0.0); 3]));
    // An error m in the distance e moves e² - r² across zero only if |e² - r²| ≤ m (e + r).
    let scale = offset.magnitudes().sum().plus(&radius).times(&excess.sum().plus(&radius));
    Estimate::of_gap(excess.dot(&excess).minus(&radius.times(&radius)), scale.error_bound(LINEAR_FILTER))
}

/// A plane or half-space, with the unit normal.
#[derive(Clone, Copy)]
pub struct FlatView<L> {
    pub point: Vec3<L>,
    pub normal: Vec3<L>,
    pub is_solid: bool,
}

impl<L: Lane> FlatView<L> {
    /// A shape at `offset` from the flat's point, which extends `reach` either way along the normal.
    #[inline(always)]
    fn symmetric(&self, offset: &Vec3<L>, reach: L, size: L) -> Estimate<L> {
        let height = self.normal.dot(offset);
        let gap = if self.is_solid { height } else { height.magnitude() }.minus(&reach);
        Estimate::of_gap(gap, offset.magnitudes().sum().plus(&size).error_bound(LINEAR_FILTER))
    }

    #[inline(always)]
    pub fn ball(&self, center: &Vec3<L>, radius: L) -> Estimate<L> {
        self.symmetric(&center.minus(&self.point), radius, radius)
    }

    #[inline(always)]
    pub fn obb(&self, center: &Vec3<L>, axes: &[Vec3<L>; 3], half: &Vec3<L>) -> Estimate<L> {
        self.symmetric(&center.minus(&self.point), self.normal.along(axes).magnitudes().dot(half), half.sum())
    }

    #[inline(always)]
    pub fn aabb(&self, min: &Vec3<L>, max: &Vec3<L>) -> Estimate<L> {
        let (offset, half) = centered(min, max, &self.point);
        self.symmetric(&offset, self.normal.magnitudes().dot(&half), half.sum())
    }
}

/// A box's centre relative to `origin`, and its half extents. The centre itself would be rounded
/// relative to the world's origin, not to the pair.
#[inline(always)]
pub fn centered<L: Lane>(min: &Vec3<L>, max: &Vec3<L>, origin: &Vec3<L>) -> (Vec3<L>, Vec3<L>) {
    let half = origin.0[0].constant(0.5);
    (min.minus(origin).plus(&max.minus(origin)).scaled(&half), max.minus(min).scaled(&half))
}
