//! Sends packed shapes to the same filters that single shapes use.
//!
//! Everything here must be inlined into the dispatched function, or it is compiled for the baseline.

use super::lanes::{Answers, Lanes};
use geom_core::Real;
use geom_core::internal::simd::*;
use geom_core::internal::tolerance::{LINEAR_FILTER, RAY_FILTER};
use geom_exact::{Estimate, Lane, Ring, Vec3};
use geom_shapes::filter::boxes::{AlignedPair, BoxPair};
use geom_shapes::filter::simple::{self, FlatView};

/// The kinds of shape that have kernels, in the order in which a pair is taken.
pub mod kind {
    pub const POINT: u8 = 0;
    pub const RAY: u8 = 1;
    pub const PLANE: u8 = 2;
    pub const HALF_SPACE: u8 = 3;
    pub const SPHERE: u8 = 4;
    pub const AABB: u8 = 5;
    pub const OBB: u8 = 6;
}
use kind::*;

/// The most numbers that a shape has: a position, then a radius or a second vector, then three axes.
pub const MOST_COMPONENTS: usize = 15;

/// Where a kernel reads one shape for each lane.
pub trait Source<T: Real, S: Simd> {
    fn component(&self, index: usize) -> Lanes<T, S>;

    #[inline(always)]
    fn vector(&self, index: usize) -> Vec3<Lanes<T, S>> {
        Vec3([self.component(3 * index), self.component(3 * index + 1), self.component(3 * index + 2)])
    }

    #[inline(always)]
    fn axes(&self) -> [Vec3<Lanes<T, S>>; 3] {
        [self.vector(2), self.vector(3), self.vector(4)]
    }
}

/// The kinds are constants wherever this is inlined, so one arm is left.
#[inline(always)]
pub fn answers<T: Real, S: Simd>(kinds: [u8; 2], a: &impl Source<T, S>, b: &impl Source<T, S>) -> Answers {
    let (at, other) = (a.vector(0), b.vector(0));
    Lanes::proven(match kinds {
        [POINT | AABB, AABB] => {
            let pair = AlignedPair {
                min: [at, other],
                max: [if kinds[0] == POINT { at } else { a.vector(1) }, b.vector(1)],
            };
            return Lanes::exact(geom_sat::estimate(&pair, at.0[0]).floor);
        }
        [POINT, SPHERE] => simple::within(&at.minus(&other), b.component(3)),
        [POINT, _] => simple::point_box(&at.minus(&other), &b.axes(), &b.vector(1)),
        [RAY, SPHERE] => ray_ball(&at.minus(&other), &a.vector(1), b.component(3)),
        [RAY, AABB] => {
            let (center, half) = simple::centered(&other, &b.vector(1), &at);
            ray_box(&center, &a.vector(1), &half)
        }
        [RAY, _] => ray_box(&other.minus(&at).along(&b.axes()), &a.vector(1).along(&b.axes()), &b.vector(1)),
        [PLANE | HALF_SPACE, kind] => {
            let flat = FlatView { point: at, normal: a.vector(1), is_solid: kinds[0] == HALF_SPACE };
            match kind {
                SPHERE => flat.ball(&other, b.component(3)),
                AABB => flat.aabb(&other, &b.vector(1)),
                _ => flat.obb(&other, &b.axes(), &b.vector(1)),
            }
        }
        [SPHERE, SPHERE] => simple::ball_ball(&at, a.component(3), &other, b.component(3)),
        [SPHERE, AABB] => simple::ball_aabb(&at, a.component(3), &other, &b.vector(1)),
        [SPHERE, _] => simple::ball_box(&at.minus(&other), a.component(3), &b.axes(), &b.vector(1)),
        [AABB, _] => {
            let (offset, half) = simple::centered(&at, &a.vector(1), &other);
            BoxPair::aligned(offset, half, b.axes(), b.vector(1)).estimate()
        }
        _ => BoxPair::oriented(&other.minus(&at), &a.axes(), a.vector(1), &b.axes(), b.vector(1)).estimate(),
    })
}

/// `origin` is relative to the centre, and `direction` has length 1. The bound is that of a ball and a box.
#[inline(always)]
fn ray_ball<L: Lane>(origin: &Vec3<L>, direction: &Vec3<L>, radius: L) -> Estimate<L> {
    let nearest = origin.minus(&direction.scaled(&origin.dot(direction).smaller(&radius.constant(0.0))));
    let scale = origin.magnitudes().sum().plus(&radius).times(&nearest.magnitudes().sum().plus(&radius));
    Estimate::of_gap(nearest.dot(&nearest).minus(&radius.times(&radius)), scale.error_bound(LINEAR_FILTER))
}

/// The slab test on the box grown and shrunk by the error. `center` is relative to the ray's origin.
#[inline(always)]
fn ray_box<T: Real, S: Simd>(
    center: &Vec3<Lanes<T, S>>,
    direction: &Vec3<Lanes<T, S>>,
    half: &Vec3<Lanes<T, S>>,
) -> Estimate<Lanes<T, S>> {
    let size = center.magnitudes().plus(half).sum();
    let (slack, zero, one, endless) =
        (size.error_bound(RAY_FILTER), size.constant(0.0), size.constant(1.0), size.constant(f64::INFINITY));
    let mut ranges = [[zero, endless]; 2];
    for axis in 0..3 {
        // Tilting a level ray by far less than its rounding spares a special case.
        let inverse = Lanes::new(one.0 / direction.0[axis].magnitude().plus(&size.constant(1e-18)).0);
        let ahead = center.0[axis].times(&Lanes::new(one.0.copysign(direction.0[axis].0)));
        for (side, reach) in [(0, half.0[axis].plus(&slack)), (1, half.0[axis].minus(&slack))] {
            let [entry, exit] = ranges[side];
            ranges[side] = [
                entry.larger(&ahead.minus(&reach).times(&inverse)),
                exit.smaller(&ahead.plus(&reach).times(&inverse)),
            ];
        }
    }
    // The error is NaN if the products above could overflow, and otherwise zero.
    let error = size.times(&size.constant(1e20)).times(&zero);
    Estimate { floor: ranges[0][0].minus(&ranges[0][1]), ceiling: ranges[1][0].minus(&ranges[1][1]), error }
}
