//! A manifold whose four points were found side by side, as those of a cache are.

use crate::lanes::Points;
use geom_core::internal::simd::{Simd, SimdBase, SimdMask, f64x4, set_bits};
use geom_core::internal::{V, greater, lesser, narrow, saturate};
use geom_core::{FeatureId, Manifold, ManifoldPoint, Real};
use nalgebra::Point3;

pub(super) struct LanePatch<'a, S: Simd> {
    pub normal: &'a V,
    pub on_a: Points<S>,
    pub distances: f64x4<S>,
    pub ids: &'a [u64; 4],
    /// How many of the lanes count.
    pub len: usize,
}

impl<S: Simd> LanePatch<'_, S> {
    /// The points that are within the margin, in the user's precision.
    #[inline(always)]
    pub fn rounded<T: Real>(&self, margin: T) -> Manifold<T> {
        let simd = self.distances.simd;
        let on_a = saturated(self.on_a);
        let on_b = saturated(self.on_a + Points::splat(simd, self.normal) * self.distances);
        let point = |lane: usize| {
            let depth = greater(saturate(0.0 - self.distances[lane]), T::zero() - margin);
            ManifoldPoint::new(on_a[lane], on_b[lane], depth, FeatureId::new(self.ids[lane]))
        };
        let points = [point(0), point(1), point(2), point(3)];
        let within = self.distances.simd_le(T::widen(margin)).to_bitmask() & ((1 << self.len) - 1);
        if within == 0b1111 {
            Manifold::new(narrow(self.normal), points)
        } else {
            Manifold::new(narrow(self.normal), set_bits(within).map(|lane| points[lane % 4]))
        }
    }
}

#[inline(always)]
fn saturated<T: Real, S: Simd>(Points(coordinates): Points<S>) -> [Point3<T>; 4] {
    let mut points = [Point3::origin(); 4];
    for axis in 0..3 {
        for lane in 0..4 {
            points[lane][axis] = saturate(coordinates[axis][lane]);
        }
    }
    points
}

#[inline(always)]
pub(super) fn least_lane<S: Simd>(values: f64x4<S>) -> f64 {
    lesser(lesser(values[0], values[1]), lesser(values[2], values[3]))
}
