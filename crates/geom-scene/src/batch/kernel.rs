//! Sends packed shapes to the same filters that single shapes use.
//!
//! Everything here must be inlined into the dispatched function, or it is compiled for the baseline.

use super::lanes::{Answers, Lanes};
use geom_convex::filter::boxes::{AlignedPair, BoxPair};
use geom_convex::filter::rays::{RayBall, RayBox};
use geom_convex::filter::simple::{self, FlatView};
use geom_core::Real;
use geom_core::internal::simd::Simd;
use geom_exact::{Estimate, Vec3};

/// The kinds of shape that a batch can hold.
#[derive(Clone, Copy)]
pub enum Held {
    Sphere,
    Aabb,
    Obb,
}

/// The kinds of shape that have kernels against those.
#[derive(Clone, Copy)]
pub enum Kind {
    Point,
    Ray,
    Flat { is_solid: bool },
    Held(Held),
}

/// The most numbers that a shape has: a position, then a radius or a second vector, then three axes.
pub const MOST_COMPONENTS: usize = 15;

/// Where a kernel reads one shape for each lane.
pub trait Source<T: Real, S: Simd> {
    fn component(&self, index: usize) -> Lanes<T, S>;

    #[inline(always)]
    fn vector(&self, index: usize) -> Vec3<Lanes<T, S>> {
        Vec3([self.component(3 * index), self.component(3 * index + 1), self.component(3 * index + 2)])
    }

    /// A point, an origin, a centre or a lower corner.
    #[inline(always)]
    fn position(&self) -> Vec3<Lanes<T, S>> {
        self.vector(0)
    }

    /// A unit direction or normal, an upper corner, or half extents.
    #[inline(always)]
    fn second(&self) -> Vec3<Lanes<T, S>> {
        self.vector(1)
    }

    #[inline(always)]
    fn radius(&self) -> Lanes<T, S> {
        self.component(3)
    }

    #[inline(always)]
    fn axes(&self) -> [Vec3<Lanes<T, S>>; 3] {
        [self.vector(2), self.vector(3), self.vector(4)]
    }
}

/// The kinds are constants wherever this is inlined, so one arm is left.
#[inline(always)]
pub fn answers<T: Real, S: Simd>(
    kind_a: Kind,
    a: &impl Source<T, S>,
    kind_b: Held,
    b: &impl Source<T, S>,
) -> Answers {
    use Held::{Aabb, Obb, Sphere};
    let (at_a, at_b) = (a.position(), b.position());
    Lanes::proven(match (kind_a, kind_b) {
        (Kind::Point, Sphere) => simple::within(&at_a.minus(&at_b), b.radius()),
        (Kind::Point, Aabb) => return aligned(AlignedPair { min: [at_a, at_b], max: [at_a, b.second()] }),
        (Kind::Point, Obb) => simple::point_box(&at_a.minus(&at_b), &b.axes(), &b.second()),
        (Kind::Ray, Sphere) => RayBall::new(&at_a.minus(&at_b), &a.second(), b.radius()).estimate(),
        (Kind::Ray, Aabb) => {
            RayBox::new(&at_b.minus(&at_a), &b.second().minus(&at_a), &a.second()).estimate()
        }
        (Kind::Ray, Obb) => {
            let center = at_b.minus(&at_a).along(&b.axes());
            RayBox::new(&center.minus(&b.second()), &center.plus(&b.second()), &a.second().along(&b.axes()))
                .estimate()
        }
        (Kind::Flat { is_solid }, held) => {
            let flat = FlatView { point: at_a, normal: a.second(), is_solid };
            match held {
                Sphere => flat.ball(&at_b, b.radius()),
                Aabb => flat.aabb(&at_b, &b.second()),
                Obb => flat.obb(&at_b, &b.axes(), &b.second()),
            }
        }
        (Kind::Held(Sphere), Sphere) => simple::ball_ball(&at_a, a.radius(), &at_b, b.radius()),
        (Kind::Held(Sphere), Aabb) => ball_aabb(a, b),
        (Kind::Held(Aabb), Sphere) => ball_aabb(b, a),
        (Kind::Held(Sphere), Obb) => ball_obb(a, b),
        (Kind::Held(Obb), Sphere) => ball_obb(b, a),
        (Kind::Held(Aabb), Aabb) => {
            return aligned(AlignedPair { min: [at_a, at_b], max: [a.second(), b.second()] });
        }
        (Kind::Held(Aabb), Obb) => aabb_obb(a, b),
        (Kind::Held(Obb), Aabb) => aabb_obb(b, a),
        (Kind::Held(Obb), Obb) => {
            BoxPair::oriented(&at_b.minus(&at_a), &a.axes(), a.second(), &b.axes(), b.second()).estimate()
        }
    })
}

#[inline(always)]
fn aligned<T: Real, S: Simd>(pair: AlignedPair<Lanes<T, S>>) -> Answers {
    // These gaps have exact signs, so the error is never read. Any value lends its instruction set.
    Lanes::exact(geom_sat::estimate(&pair, pair.min[0].0[0]).floor)
}

#[inline(always)]
fn ball_aabb<T: Real, S: Simd>(ball: &impl Source<T, S>, aabb: &impl Source<T, S>) -> Estimate<Lanes<T, S>> {
    simple::ball_aabb(&ball.position(), ball.radius(), &aabb.position(), &aabb.second())
}

#[inline(always)]
fn ball_obb<T: Real, S: Simd>(ball: &impl Source<T, S>, obb: &impl Source<T, S>) -> Estimate<Lanes<T, S>> {
    simple::ball_box(&ball.position().minus(&obb.position()), ball.radius(), &obb.axes(), &obb.second())
}

#[inline(always)]
fn aabb_obb<T: Real, S: Simd>(aabb: &impl Source<T, S>, obb: &impl Source<T, S>) -> Estimate<Lanes<T, S>> {
    let (offset, half) = simple::centered(&aabb.position(), &aabb.second(), &obb.position());
    BoxPair::aligned(offset, half, obb.axes(), obb.second()).estimate()
}
