//! Sends packed shapes to the same filters that single shapes use.
//!
//! Everything here must be inlined into the dispatched function, or it is compiled for the baseline.

use super::lanes::{Answers, Lanes};
use geom_convex::filter::boxes::{AlignedPair, BoxPair};
use geom_convex::filter::rays::{RayBall, RayBox};
use geom_convex::filter::simple::{self, FlatView};
use geom_core::internal::simd::Simd;
use geom_core::{Real, Shape};
use geom_exact::Vec3;
use geom_shapes::{Aabb, HalfSpace, Obb, Plane, Ray, Sphere};
use nalgebra::Point3;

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

    #[inline(always)]
    fn plane(&self) -> FlatView<Lanes<T, S>> {
        FlatView { point: self.position(), normal: self.second(), is_solid: false }
    }

    #[inline(always)]
    fn half_space(&self) -> FlatView<Lanes<T, S>> {
        FlatView { is_solid: true, ..self.plane() }
    }
}

/// A shape that has a kernel against each kind that a batch holds. A match on the kinds would have every kernel
/// inlined everywhere before it is folded, which takes minutes to compile.
pub trait Kernels: Shape {
    fn against_ball<S: Simd>(
        own: &impl Source<Self::Scalar, S>,
        ball: &impl Source<Self::Scalar, S>,
    ) -> Answers;
    fn against_aabb<S: Simd>(
        own: &impl Source<Self::Scalar, S>,
        aabb: &impl Source<Self::Scalar, S>,
    ) -> Answers;
    fn against_obb<S: Simd>(
        own: &impl Source<Self::Scalar, S>,
        obb: &impl Source<Self::Scalar, S>,
    ) -> Answers;
}

impl<T: Real> Kernels for Point3<T> {
    #[inline(always)]
    fn against_ball<S: Simd>(point: &impl Source<T, S>, ball: &impl Source<T, S>) -> Answers {
        Lanes::proven(simple::within(&point.position().minus(&ball.position()), ball.radius()))
    }

    #[inline(always)]
    fn against_aabb<S: Simd>(point: &impl Source<T, S>, aabb: &impl Source<T, S>) -> Answers {
        aligned(AlignedPair {
            min: [point.position(), aabb.position()],
            max: [point.position(), aabb.second()],
        })
    }

    #[inline(always)]
    fn against_obb<S: Simd>(point: &impl Source<T, S>, obb: &impl Source<T, S>) -> Answers {
        Lanes::proven(simple::point_box(&point.position().minus(&obb.position()), &obb.axes(), &obb.second()))
    }
}

impl<T: Real> Kernels for Ray<T> {
    #[inline(always)]
    fn against_ball<S: Simd>(ray: &impl Source<T, S>, ball: &impl Source<T, S>) -> Answers {
        Lanes::proven(
            RayBall::new(&ray.position().minus(&ball.position()), &ray.second(), ball.radius()).estimate(),
        )
    }

    #[inline(always)]
    fn against_aabb<S: Simd>(ray: &impl Source<T, S>, aabb: &impl Source<T, S>) -> Answers {
        let (low, high) = (aabb.position().minus(&ray.position()), aabb.second().minus(&ray.position()));
        Lanes::proven(RayBox::new(&low, &high, &ray.second()).estimate())
    }

    #[inline(always)]
    fn against_obb<S: Simd>(ray: &impl Source<T, S>, obb: &impl Source<T, S>) -> Answers {
        let center = obb.position().minus(&ray.position()).along(&obb.axes());
        let (low, high) = (center.minus(&obb.second()), center.plus(&obb.second()));
        Lanes::proven(RayBox::new(&low, &high, &ray.second().along(&obb.axes())).estimate())
    }
}

impl<T: Real> Kernels for Plane<T> {
    #[inline(always)]
    fn against_ball<S: Simd>(flat: &impl Source<T, S>, ball: &impl Source<T, S>) -> Answers {
        Lanes::proven(flat.plane().ball(&ball.position(), ball.radius()))
    }

    #[inline(always)]
    fn against_aabb<S: Simd>(flat: &impl Source<T, S>, aabb: &impl Source<T, S>) -> Answers {
        Lanes::proven(flat.plane().aabb(&aabb.position(), &aabb.second()))
    }

    #[inline(always)]
    fn against_obb<S: Simd>(flat: &impl Source<T, S>, obb: &impl Source<T, S>) -> Answers {
        Lanes::proven(flat.plane().obb(&obb.position(), &obb.axes(), &obb.second()))
    }
}

impl<T: Real> Kernels for HalfSpace<T> {
    #[inline(always)]
    fn against_ball<S: Simd>(flat: &impl Source<T, S>, ball: &impl Source<T, S>) -> Answers {
        Lanes::proven(flat.half_space().ball(&ball.position(), ball.radius()))
    }

    #[inline(always)]
    fn against_aabb<S: Simd>(flat: &impl Source<T, S>, aabb: &impl Source<T, S>) -> Answers {
        Lanes::proven(flat.half_space().aabb(&aabb.position(), &aabb.second()))
    }

    #[inline(always)]
    fn against_obb<S: Simd>(flat: &impl Source<T, S>, obb: &impl Source<T, S>) -> Answers {
        Lanes::proven(flat.half_space().obb(&obb.position(), &obb.axes(), &obb.second()))
    }
}

impl<T: Real> Kernels for Sphere<T> {
    #[inline(always)]
    fn against_ball<S: Simd>(ball: &impl Source<T, S>, other: &impl Source<T, S>) -> Answers {
        Lanes::proven(simple::ball_ball(&ball.position(), ball.radius(), &other.position(), other.radius()))
    }

    #[inline(always)]
    fn against_aabb<S: Simd>(ball: &impl Source<T, S>, aabb: &impl Source<T, S>) -> Answers {
        Lanes::proven(simple::ball_aabb(&ball.position(), ball.radius(), &aabb.position(), &aabb.second()))
    }

    #[inline(always)]
    fn against_obb<S: Simd>(ball: &impl Source<T, S>, obb: &impl Source<T, S>) -> Answers {
        let offset = ball.position().minus(&obb.position());
        Lanes::proven(simple::ball_box(&offset, ball.radius(), &obb.axes(), &obb.second()))
    }
}

impl<T: Real> Kernels for Aabb<T> {
    #[inline(always)]
    fn against_ball<S: Simd>(aabb: &impl Source<T, S>, ball: &impl Source<T, S>) -> Answers {
        Sphere::<T>::against_aabb(ball, aabb)
    }

    #[inline(always)]
    fn against_aabb<S: Simd>(aabb: &impl Source<T, S>, other: &impl Source<T, S>) -> Answers {
        aligned(AlignedPair {
            min: [aabb.position(), other.position()],
            max: [aabb.second(), other.second()],
        })
    }

    #[inline(always)]
    fn against_obb<S: Simd>(aabb: &impl Source<T, S>, obb: &impl Source<T, S>) -> Answers {
        let (offset, half) = simple::centered(&aabb.position(), &aabb.second(), &obb.position());
        Lanes::proven(BoxPair::aligned(offset, half, obb.axes(), obb.second()).estimate())
    }
}

impl<T: Real> Kernels for Obb<T> {
    #[inline(always)]
    fn against_ball<S: Simd>(obb: &impl Source<T, S>, ball: &impl Source<T, S>) -> Answers {
        Sphere::<T>::against_obb(ball, obb)
    }

    #[inline(always)]
    fn against_aabb<S: Simd>(obb: &impl Source<T, S>, aabb: &impl Source<T, S>) -> Answers {
        Aabb::<T>::against_obb(aabb, obb)
    }

    #[inline(always)]
    fn against_obb<S: Simd>(obb: &impl Source<T, S>, other: &impl Source<T, S>) -> Answers {
        let offset = other.position().minus(&obb.position());
        Lanes::proven(
            BoxPair::oriented(&offset, &obb.axes(), obb.second(), &other.axes(), other.second()).estimate(),
        )
    }
}

#[inline(always)]
fn aligned<T: Real, S: Simd>(pair: AlignedPair<Lanes<T, S>>) -> Answers {
    // These gaps have exact signs, so the error is never read. Any value lends its instruction set.
    Lanes::exact(geom_sat::estimate(&pair, pair.min[0].0[0]).floor)
}
