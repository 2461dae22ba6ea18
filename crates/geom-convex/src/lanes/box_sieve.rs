//! Four triangles against a box that may move, on their separating axes. It proves only that they stay apart.

use super::points::{FourTriangles, Points};
use geom_bvh::fixed::TurnedBox;
use geom_core::internal::simd::{Simd, SimdBase, SimdMask, f64x4, mask64x4};
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{Axes, V};

const ALL: u64 = 0b1111;

pub struct BoxSieve {
    center: V,
    axes: Axes,
    half: V,
}

/// All that is in the box's frame, and about the middle of its way.
struct Placed<S: Simd> {
    triangles: FourTriangles<S>,
    half: Points<S>,
    half_way: Option<Points<S>>,
    squared_reach: f64,
}

impl<S: Simd> Placed<S> {
    /// Where an axis of any length shows a gap of more than the reach.
    #[inline(always)]
    fn are_apart_on(&self, axis: Points<S>) -> mask64x4<S> {
        let [low, high] = self.triangles.along(axis);
        let mut gap = low.max(-high) - self.half.dot(axis.abs());
        if let Some(half_way) = self.half_way {
            gap -= half_way.dot(axis).abs();
        }
        (gap * gap.abs()).simd_gt(axis.dot(axis) * self.squared_reach + UNDERFLOW)
    }

    /// The same for the three axes that are across an edge, and across one of the box's.
    #[inline(always)]
    fn are_apart_across(&self, Points([x, y, z]): Points<S>) -> mask64x4<S> {
        let zero = f64x4::splat(x.simd, 0.0);
        self.are_apart_on(Points([zero, -z, y]))
            | self.are_apart_on(Points([z, zero, -x]))
            | self.are_apart_on(Points([-y, x, zero]))
    }
}

impl BoxSieve {
    /// The box is finite.
    #[inline]
    pub fn new(TurnedBox { origin, axes, low, high }: &TurnedBox) -> Self {
        Self { center: origin + axes.to_world(&((low + high) * 0.5)), axes: *axes, half: (high - low) * 0.5 }
    }

    #[inline(always)]
    fn turned<S: Simd>(&self, simd: S, points: Points<S>) -> Points<S> {
        let [x, y, z] = &self.axes.0;
        Points([
            points.dot(Points::splat(simd, x)),
            points.dot(Points::splat(simd, y)),
            points.dot(Points::splat(simd, z)),
        ])
    }

    /// One bit for each triangle that is farther than `reach` from the box, all the while that it moves. The reach
    /// must cover the rounding.
    #[inline(always)]
    pub fn clears<S: Simd>(&self, triangles: &FourTriangles<S>, motion: Option<&V>, reach: f64) -> u64 {
        let simd = triangles.simd();
        let [a, b, c] = triangles.relative_to(&motion.map_or(self.center, |way| self.center + way * 0.5)).0;
        let corners @ [a, b, c] = [self.turned(simd, a), self.turned(simd, b), self.turned(simd, c)];
        let half_way = motion.map(|way| self.axes.to_local(way) * 0.5);
        let placed = Placed {
            triangles: FourTriangles(corners),
            half: Points::splat(simd, &self.half),
            half_way: half_way.as_ref().map(
                #[inline(always)]
                |way| Points::splat(simd, way),
            ),
            squared_reach: reach * reach,
        };

        let extent = (self.half + half_way.unwrap_or_default().abs()).add_scalar(reach);
        let mut apart = placed.are_apart_on(placed.triangles.normals());
        for axis in 0..3 {
            let [a, b, c] = [a.0[axis], b.0[axis], c.0[axis]];
            apart |= a.min(b).min(c).max(-a.max(b).max(c)).simd_gt(extent[axis]);
        }
        if apart.to_bitmask() == ALL {
            return ALL;
        }
        let edges = [b - a, c - b, a - c];
        if let Some(way) = placed.half_way {
            apart |= placed.are_apart_across(way);
            for edge in edges {
                apart |= placed.are_apart_on(way.cross(edge));
            }
        } else {
            for edge in edges {
                apart |= placed.are_apart_across(edge);
            }
        }
        apart.to_bitmask()
    }
}
