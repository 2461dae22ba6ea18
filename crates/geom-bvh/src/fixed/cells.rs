//! Lower bounds on how far the children of a node are from a box or a plane.

use super::node::Node;
use geom_core::internal::simd::{Simd, SimdBase, f32x8};
use geom_core::internal::{Axes, V};

/// The relative error of a position, or of a distance, after a test: it takes about a dozen roundings.
pub(super) const ERROR: f32 = 16.0 * f32::EPSILON;
/// Added to every length, in the tree's units. It is far below their rounding, and its square does not underflow.
pub(super) const TINY: f32 = 1e-18;
/// A level path is tilted by this, which spares a special case. It then strays by less than `TINY`.
pub(super) const TILT: f64 = 1e-21;
/// Positions stop here, in the tree's units, so that their squares stay finite.
pub(super) const FARTHEST: f64 = 1e15;

/// The square of a distance in the tree's units, rounded up past the error of a key.
#[inline(always)]
pub(super) fn squared_limit(distance: f64) -> f32 {
    let distance = distance as f32 * (1.0 + ERROR) + TINY;
    distance * distance
}

/// An interval on each of three axes. An end may be infinite.
#[derive(Clone, Copy)]
pub(super) struct Intervals {
    pub low: [f32; 3],
    pub high: [f32; 3],
}

impl Intervals {
    /// They are rounded outward. A NaN is no bound.
    #[inline(always)]
    pub fn around(low: &V, high: &V) -> Self {
        let up = |x: f64| {
            let x = if x < -FARTHEST { -FARTHEST as f32 } else { x as f32 };
            if x < f32::INFINITY { x + x.abs() * (2.0 * f32::EPSILON) + TINY } else { f32::INFINITY }
        };
        Self { low: [-up(-low.x), -up(-low.y), -up(-low.z)], high: [up(high.x), up(high.y), up(high.z)] }
    }
}

/// Three unit vectors at right angles.
#[derive(Clone, Copy)]
pub(super) struct Directions(pub [[f32; 3]; 3]);

impl From<&Axes> for Directions {
    #[inline(always)]
    fn from(axes: &Axes) -> Self {
        Self(axes.cast::<f32>().0.map(Into::into))
    }
}

#[inline(always)]
fn dot<S: Simd>(a: &[f32x8<S>; 3], [x, y, z]: [f32; 3]) -> f32x8<S> {
    a[0] * x + a[1] * y + a[2] * z
}

/// Each child's squared distance from an axis-aligned box.
#[inline(always)]
pub(super) fn squares_to_aligned<S: Simd>(simd: S, node: &Node, region: &Intervals) -> f32x8<S> {
    let mut squares = f32x8::splat(simd, 0.0);
    for axis in 0..3 {
        let ahead = node.side(simd, 0, axis) - region.high[axis];
        let behind = f32x8::splat(simd, region.low[axis]) - node.side(simd, 1, axis);
        let gap = ahead.max(behind).max(0.0);
        squares += gap * gap;
    }
    squares
}

/// The children of a node as centres and half extents, grown by the error of any test on them.
pub(super) struct Cells<S: Simd> {
    pub center: [f32x8<S>; 3],
    pub half: [f32x8<S>; 3],
}

impl<S: Simd> Cells<S> {
    /// Lengths are multiplied by `factor`, a power of two.
    #[inline(always)]
    pub fn new(simd: S, node: &Node, factor: f32) -> Self {
        let zero = f32x8::splat(simd, 0.0);
        let mut cells = Self { center: [zero; 3], half: [zero; 3] };
        let mut size = zero;
        for axis in 0..3 {
            let (low, high) = (node.side(simd, 0, axis), node.side(simd, 1, axis));
            cells.center[axis] = (high + low) * (0.5 * factor);
            cells.half[axis] = (high - low) * (0.5 * factor);
            size += cells.center[axis].abs() + cells.half[axis];
        }
        let error = size * ERROR + TINY;
        for half in &mut cells.half {
            *half += error;
        }
        cells
    }

    /// Where the centres are along a unit vector, and how far the cells extend from them.
    #[inline(always)]
    pub fn along(&self, direction @ [x, y, z]: [f32; 3]) -> [f32x8<S>; 2] {
        [dot(&self.center, direction), dot(&self.half, [x.abs(), y.abs(), z.abs()])]
    }

    /// At most the squared distance from an axis-aligned box.
    #[inline(always)]
    pub fn squares_to_aligned(&self, simd: S, region: &Intervals) -> f32x8<S> {
        let mut squares = f32x8::splat(simd, 0.0);
        for axis in 0..3 {
            let excess = self.center[axis] - self.center[axis].max(region.low[axis]).min(region.high[axis]);
            let gap = (excess.abs() - self.half[axis]).max(0.0);
            squares += gap * gap;
        }
        squares
    }

    /// At most the squared distance from a turned box: by the gaps on its axes, and by the gap along the line
    /// from it to the centre.
    #[inline(always)]
    pub fn squares_to_turned(&self, simd: S, Directions(axes): &Directions, region: &Intervals) -> f32x8<S> {
        let zero = f32x8::splat(simd, 0.0);
        let mut excesses = [zero; 3];
        let mut on_axes = zero;
        let mut square = zero;
        for i in 0..3 {
            let [place, reach] = self.along(axes[i]);
            excesses[i] = place - place.max(region.low[i]).min(region.high[i]);
            let gap = (excesses[i].abs() - reach).max(0.0);
            on_axes += gap * gap;
            square += excesses[i] * excesses[i];
        }
        let mut clearance = square;
        for j in 0..3 {
            clearance -= dot(&excesses, [axes[0][j], axes[1][j], axes[2][j]]).abs() * self.half[j];
        }
        let clearance = clearance.max(0.0);
        on_axes.max(clearance * (clearance / (square + TINY * TINY)))
    }

    /// At most the squared distance from all that is no farther than `height` along a unit vector.
    #[inline(always)]
    pub fn squares_to_plane(&self, normal: [f32; 3], height: f32) -> f32x8<S> {
        let [place, reach] = self.along(normal);
        let gap = (place - reach - height).max(0.0);
        gap * gap
    }
}
