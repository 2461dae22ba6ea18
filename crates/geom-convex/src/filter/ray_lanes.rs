//! A ray against four triangles at once, in their own precision. It proves only misses.
//!
//! Corners are sheared so that the ray is a point, as in Woop, Benthin and Wald's test. The line misses a triangle if
//! that point is left of one edge and right of another.

use geom_core::Real;
use geom_core::internal::simd::{Quad, SimdBase, SimdMask, quad, splat};
use geom_core::internal::{V, greater, sum_norm};

/// The error of a sheared coordinate, in ε × the 1-norms of the origin and of a corner's offset from it: one cast
/// each for the origin and the slope, a difference, a product and a sum.
const SHEAR_ERROR: f64 = 4.0;
/// The sizes at which a product of two coordinates is safe in `f32`.
const SAFE: core::ops::Range<f64> = 1e-10..1e15;

/// Four points, by coordinate.
pub type FourPoints<T> = [[T; 4]; 3];

pub struct RayLanes<T: Real> {
    origin: [Quad<T>; 3],
    /// Two vectors across the ray.
    across: [[Quad<T>; 3]; 2],
    /// That of a sheared coordinate. Infinite if the numbers are extreme.
    pub(super) error: Quad<T>,
}

impl<T: Real> RayLanes<T> {
    /// The origin may be off by `inherited`. No corner is farther from it than `reach`, in the 1-norm.
    #[inline(always)]
    pub fn new(origin: &V, direction: &V, reach: f64, inherited: f64) -> Self {
        let [x, y, z]: [f64; 3] = (*direction).into();
        let across = if z.abs() > greater(x.abs(), y.abs()) {
            [[1.0, 0.0, -x / z], [0.0, 1.0, -y / z]]
        } else if y.abs() > x.abs() {
            [[1.0, -x / y, 0.0], [0.0, -z / y, 1.0]]
        } else {
            [[-y / x, 1.0, 0.0], [-z / x, 0.0, 1.0]]
        };
        let size = sum_norm(origin) + reach;
        let error = SHEAR_ERROR * (T::widen(T::EPSILON) * size + inherited);
        let is_safe = SAFE.contains(&size) && SAFE.contains(&sum_norm(direction));
        let lanes = |[x, y, z]: [f64; 3]| [splat(T::of(x)), splat(T::of(y)), splat(T::of(z))];
        Self {
            origin: lanes((*origin).into()),
            across: [lanes(across[0]), lanes(across[1])],
            error: splat(if is_safe { T::of(error) } else { T::INFINITY }),
        }
    }

    #[inline(always)]
    fn sheared(&self, points: &FourPoints<T>) -> [Quad<T>; 2] {
        let offset = |axis: usize| quad(&points[axis]) - self.origin[axis];
        let (x, y, z) = (offset(0), offset(1), offset(2));
        let [u, v] = &self.across;
        [x * u[0] + y * u[1] + z * u[2], x * v[0] + y * v[1] + z * v[2]]
    }

    /// One bit for each triangle that the whole line certainly misses.
    #[inline(always)]
    pub fn misses(&self, corners: &[FourPoints<T>; 3]) -> u64 {
        let (a, b, c) = (self.sheared(&corners[0]), self.sheared(&corners[1]), self.sheared(&corners[2]));
        let turn = |from: [Quad<T>; 2], to: [Quad<T>; 2]| from[0] * to[1] - from[1] * to[0];
        let (first, second, third) = (turn(a, b), turn(b, c), turn(c, a));
        let span = (a[0].abs() + a[1].abs()) + (b[0].abs() + b[1].abs()) + (c[0].abs() + c[1].abs());
        // Each factor is off by the error, and the products round by less than that again.
        let bound = (span + self.error) * (self.error + self.error);
        (first.min(second).min(third).simd_lt(-bound) & first.max(second).max(third).simd_gt(bound))
            .to_bitmask()
    }
}
