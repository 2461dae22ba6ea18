use crate::filter::ray_lanes::FourPoints;
use core::ops::{Add, Mul, Sub};
use geom_core::Real;
use geom_core::internal::simd::{Select, Simd, SimdBase, f64x4, mask64x4};
use geom_core::internal::{Axes, V};

/// Four points or vectors, by coordinate.
#[derive(Clone, Copy)]
pub struct Points<S: Simd>(pub(crate) [f64x4<S>; 3]);

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub fn splat(simd: S, point: &V) -> Self {
        Self([f64x4::splat(simd, point.x), f64x4::splat(simd, point.y), f64x4::splat(simd, point.z)])
    }

    #[inline(always)]
    pub(crate) fn widened<T: Real>(simd: S, [x, y, z]: &FourPoints<T>) -> Self {
        Self([widened(simd, x), widened(simd, y), widened(simd, z)])
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> V {
        V::new(self.0[0][lane % 4], self.0[1][lane % 4], self.0[2][lane % 4])
    }

    #[inline(always)]
    pub fn dot(self, Self([x, y, z]): Self) -> f64x4<S> {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn cross(self, Self([x, y, z]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    /// The images of these coordinates under the map with these columns.
    #[inline(always)]
    pub fn mapped(self, [first, second, third]: &[V; 3]) -> Self {
        let [x, y, z] = self.0;
        Self::splat(x.simd, first) * x + Self::splat(x.simd, second) * y + Self::splat(x.simd, third) * z
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
    }

    /// These in the lanes of `mask`, and the `others` elsewhere.
    #[inline(always)]
    pub fn or_else(self, mask: mask64x4<S>, others: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, others.0);
        Self([mask.select(a, x), mask.select(b, y), mask.select(c, z)])
    }
}

#[inline(always)]
fn widened<S: Simd, T: Real>(simd: S, &[a, b, c, d]: &[T; 4]) -> f64x4<S> {
    f64x4::load_array(simd, [T::widen(a), T::widen(b), T::widen(c), T::widen(d)])
}

impl<S: Simd> Add for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl<S: Simd> Sub for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

impl<S: Simd> Mul<f64x4<S>> for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64x4<S>) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

/// By corner. Their numbers are moderate, so that no NaN arises, on which instruction sets differ.
#[derive(Clone, Copy)]
pub struct FourTriangles<S: Simd>(pub(crate) [Points<S>; 3]);

impl<S: Simd> FourTriangles<S> {
    #[inline(always)]
    pub fn new<T: Real>(simd: S, [a, b, c]: &[FourPoints<T>; 3]) -> Self {
        Self([Points::widened(simd, a), Points::widened(simd, b), Points::widened(simd, c)])
    }

    #[inline(always)]
    pub(crate) fn simd(&self) -> S {
        self.0[0].0[0].simd
    }

    #[inline(always)]
    pub fn relative_to(self, origin: &V) -> Self {
        self.relative_to_each(Points::splat(self.simd(), origin))
    }

    #[inline(always)]
    pub(crate) fn relative_to_each(self, origins: Points<S>) -> Self {
        let [a, b, c] = self.0;
        Self([a - origins, b - origins, c - origins])
    }

    /// After the motion `x ↦ axes x + offset`.
    #[inline(always)]
    pub fn moved(self, Axes(axes): &Axes, offset: &V) -> Self {
        let [a, b, c] = self.0;
        let offset = Points::splat(self.simd(), offset);
        Self([a.mapped(axes) + offset, b.mapped(axes) + offset, c.mapped(axes) + offset])
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [V; 3] {
        let [a, b, c] = &self.0;
        [a.lane(lane), b.lane(lane), c.lane(lane)]
    }

    /// Of any length.
    #[inline(always)]
    pub(crate) fn normals(&self) -> Points<S> {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    /// The least and the greatest product of a corner and an axis.
    #[inline(always)]
    pub(crate) fn along(&self, axis: Points<S>) -> [f64x4<S>; 2] {
        let [a, b, c] = [self.0[0].dot(axis), self.0[1].dot(axis), self.0[2].dot(axis)];
        [a.min(b).min(c), a.max(b).max(c)]
    }
}
