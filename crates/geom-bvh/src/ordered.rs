//! Traversals that go to the nearer child first and give up on those past a shrinking limit.

use crate::node::{LEAF, Node, Probe};
use crate::upkeep::depth_limit;
use crate::{Bvh, LeafId};
use arrayvec::ArrayVec;
use core::ops::ControlFlow::{self, Continue};
use geom_core::internal::simd::{
    Quad, SimdBase, SimdMask, greater_lanes, lanes, lesser_lanes, quad, set_bits, splat,
};
use geom_core::internal::{V, is_finite, max_norm, normalizer, round_up, sum_norm, widen};
use geom_core::{Bounds, Real};
use nalgebra::{Point3, Vector3};

/// Each level leaves at most three children waiting.
const STACK: usize = 3 * (depth_limit(1 << 30) + 1) + 4;

/// The relative error of a squared distance and of the squared limit, in ε: seven roundings of u each, doubled.
const SQUARE_ERROR: f64 = 8.0;
/// The relative error of a slab's parameter, in ε: an inverse, its cast, a difference and a product, doubled.
const PARAMETER_ERROR: f64 = 4.0;
/// The relative error of a coordinate that is shifted and cast to the tree's precision, in ε.
const CAST_ERROR: f64 = 2.0;
/// Coordinates within this factor of the largest float could overflow in a slab test, so all leaves are met.
const HEADROOM: f64 = 8.0;

/// The square of a distance limit, rounded up past the error of a computed squared distance.
#[inline(always)]
fn squared_limit<T: Real>(limit: T) -> T {
    if limit < T::zero() {
        limit
    } else {
        limit * limit * (T::one() + T::of(SQUARE_ERROR) * T::EPSILON) + T::SMALLEST_NORMAL
    }
}

/// A ray, thickened enough to cover every rounding in the test against a node.
struct Slabs<T: Real> {
    /// On each axis, the side that the ray enters by.
    entry_sides: [usize; 3],
    /// The origin as it is compared with the entry side, and with the exit side.
    origins: [[Quad<T>; 3]; 2],
    /// The inverse direction for the same two, the second a little longer.
    inverses: [[Quad<T>; 3]; 2],
}

impl<T: Real> Slabs<T> {
    /// `direction` has a size of about 1. `reach` is at least the distance to the farthest leaf.
    #[inline(always)]
    fn new(origin: &V, direction: &V, thickness: &V, reach: f64) -> Self {
        let epsilon = T::widen(T::EPSILON);
        let tiny = T::widen(T::SMALLEST_NORMAL);
        // A component too small to invert is below the inverse of the largest float, a quarter of the
        // smallest normal one. It is treated as zero, and moves the ray by far less than this.
        let extra = if reach < T::widen(T::LARGEST_FINITE) / HEADROOM {
            4.0 * tiny * (reach + 1.0)
        } else {
            f64::INFINITY
        };
        let zero = splat(T::zero());
        let mut slabs = Self { entry_sides: [0; 3], origins: [[zero; 3]; 2], inverses: [[zero; 3]; 2] };
        for axis in 0..3 {
            let thickness = thickness[axis] * (1.0 + CAST_ERROR * epsilon) + extra;
            let shift = (thickness + CAST_ERROR * epsilon * origin[axis].abs()).copysign(direction[axis]);
            let inverse = 1.0 / direction[axis];
            let start = if thickness < f64::INFINITY { origin[axis] } else { 0.0 };
            slabs.entry_sides[axis] = usize::from(direction[axis].is_sign_negative());
            (slabs.origins[0][axis], slabs.origins[1][axis]) =
                (splat(T::of(start + shift)), splat(T::of(start - shift)));
            (slabs.inverses[0][axis], slabs.inverses[1][axis]) = (
                splat(T::of(inverse * (1.0 - PARAMETER_ERROR * epsilon))),
                splat(T::of(inverse * (1.0 + PARAMETER_ERROR * epsilon))),
            );
        }
        slabs
    }

    /// A NaN comes only from a level ray that is strictly outside the slab, so either outcome is right.
    #[inline(always)]
    fn entries(&self, node: &Node<T>, limit: T) -> (Quad<T>, u64) {
        let at = |end: usize, axis: usize| {
            (quad(&node.sides[(self.entry_sides[axis] ^ end) & 1][axis]) - self.origins[end][axis])
                * self.inverses[end][axis]
        };
        let (later, earlier) = (greater_lanes::<T>, lesser_lanes::<T>);
        let entry = later(later(at(0, 0), at(0, 1)), later(at(0, 2), splat(T::zero())));
        let exit = earlier(earlier(at(1, 0), at(1, 1)), earlier(at(1, 2), splat(limit)));
        (entry, entry.simd_le(exit).to_bitmask())
    }
}

impl<T: Real> Bvh<T> {
    /// `score` gives each child's key and which children are within the limit; `visit` gives a new limit.
    #[inline(always)]
    fn best_first<B>(
        &self,
        mut limit: T,
        score: impl Fn(&Node<T>, T) -> (Quad<T>, u64),
        mut visit: impl FnMut(LeafId) -> ControlFlow<B, T>,
    ) -> ControlFlow<B> {
        let mut waiting = ArrayVec::<(T, u32), STACK>::new();
        let mut child = 0_u32;
        loop {
            if child & LEAF != 0 {
                limit = visit(LeafId::of(child))?;
            } else {
                let node = &self.nodes[child as usize];
                let (keys, mask) = score(node, limit);
                let keys = lanes::<T>(keys);
                let mut found = set_bits(mask & u64::from(node.used));
                if let Some(first) = found.next() {
                    let mut nearest = (keys[first & 3], node.children[first & 3]);
                    let floor = waiting.len();
                    for lane in found {
                        let other = (keys[lane & 3], node.children[lane & 3]);
                        let farther;
                        (nearest, farther) = core::hint::select_unpredictable(
                            other.0 < nearest.0,
                            (other, nearest),
                            (nearest, other),
                        );
                        let mut place = waiting.len();
                        waiting.push(farther);
                        while place > floor && waiting[place - 1].0 < farther.0 {
                            waiting.swap(place - 1, place);
                            place -= 1;
                        }
                    }
                    child = nearest.1;
                    continue;
                }
            }
            child = loop {
                let Some((key, child)) = waiting.pop() else { return Continue(()) };
                if !(key > limit) {
                    break child;
                }
            };
        }
    }

    /// Visits the leaves that `origin + t * direction` meets for `t` from 0 to a limit, nearer ones first.
    ///
    /// The limit starts as `max_t`, and becomes whatever `visit` returns in `Continue`. Leaves with
    /// infinite bounds are always visited. A ray that is not finite, or has no direction, meets nothing.
    pub fn cast_ray<B>(
        &self,
        origin: &Point3<T>,
        direction: &Vector3<T>,
        max_t: T,
        mut visit: impl FnMut(LeafId) -> ControlFlow<B, T>,
    ) -> ControlFlow<B> {
        self.cast_thick_ray(&widen(&origin.coords), &widen(direction), &V::zeros(), T::widen(max_t), |id| {
            visit(id).map_continue(T::widen)
        })
    }

    /// The same for a box of half extents `thickness` that moves along the ray.
    #[doc(hidden)]
    #[inline]
    pub fn cast_thick_ray<B>(
        &self,
        origin: &V,
        direction: &V,
        thickness: &V,
        mut max_t: f64,
        mut visit: impl FnMut(LeafId) -> ControlFlow<B, f64>,
    ) -> ControlFlow<B> {
        if !(is_finite(origin) && is_finite(direction) && max_norm(direction) > 0.0 && max_t >= 0.0) {
            return Continue(());
        }
        for (id, _) in self.aside.iter().filter(|(_, bounds)| !bounds.is_empty()) {
            max_t = visit(*id)?;
        }
        let shrink = normalizer(max_norm(direction));
        let all = self.nodes[0].union();
        let reach = sum_norm(origin) + sum_norm(&widen(&all.min.coords)) + sum_norm(&widen(&all.max.coords));
        let slabs = Slabs::<T>::new(origin, &(direction * shrink), thickness, reach);
        let to_limit = |t: f64| round_up::<T>(t / shrink);
        self.best_first(
            to_limit(max_t),
            #[inline(always)]
            |node, limit| slabs.entries(node, limit),
            #[inline(always)]
            |id| visit(id).map_continue(to_limit),
        )
    }

    /// Visits the leaves within a limit of `region`, nearer ones first.
    ///
    /// The limit starts as `max_distance`, and becomes whatever `visit` returns in `Continue`. Leaves with
    /// infinite bounds are always visited.
    #[inline]
    pub fn nearest<B>(
        &self,
        region: &Bounds<T>,
        mut max_distance: T,
        mut visit: impl FnMut(LeafId) -> ControlFlow<B, T>,
    ) -> ControlFlow<B> {
        if region.is_empty() {
            return Continue(());
        }
        for (id, _) in self.aside.iter().filter(|(_, bounds)| !bounds.is_empty()) {
            max_distance = visit(*id)?;
        }
        let probe = Probe::new(region, T::zero());
        let score = |node: &Node<T>, limit: T| {
            let squares = node.squared_distances(&probe);
            (squares, squares.simd_le(splat(limit)).to_bitmask())
        };
        self.best_first(
            squared_limit(max_distance),
            score,
            #[inline(always)]
            |id| visit(id).map_continue(squared_limit),
        )
    }
}
