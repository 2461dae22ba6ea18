//! How shapes are laid out for the kernels.

use super::kernel::{Kernels, MOST_COMPONENTS, Source};
use super::lanes::{Answers, Lanes};
use geom_core::internal::simd::Simd;
use geom_core::internal::{narrow, unit, widen};
use geom_core::{Real, Shape};
use geom_shapes::{Aabb, AsShapeRef, HalfSpace, Obb, Plane, Ray, Sphere};
use nalgebra::{Point3, Vector3};

/// Shapes in one block: the lanes of the widest instruction set.
pub const BLOCK: usize = 16;

/// One component of a block's shapes, on cache lines of its own.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Row<T>(pub [T; BLOCK]);

/// A shape that a [`Batch`](crate::Batch) can hold: [`Sphere`], [`Aabb`] or [`Obb`].
#[diagnostic::on_unimplemented(
    message = "a `Batch` holds spheres, AABBs or OBBs, not `{Self}`",
    note = "a `Scene` holds any shape"
)]
pub trait BatchShape: Shape + AsShapeRef<Self::Scalar> + Copy + Holdable {}

/// A shape that has kernels. Its functions take no `self`, which would shadow users' methods.
pub trait Packed: Kernels {
    fn components(shape: &Self) -> [Self::Scalar; MOST_COMPONENTS];
}

/// One that a batch can hold, and how many of its components are stored.
pub trait Holdable: Packed {
    const COMPONENTS: usize;

    /// The kernel of `P` against this kind.
    fn kernel<P: Kernels<Scalar = Self::Scalar>, S: Simd>(
        other: &impl Source<Self::Scalar, S>,
        held: &impl Source<Self::Scalar, S>,
    ) -> Answers;
}

macro_rules! batch_shapes {
    ($($shape:ident: $components:literal, $kernel:ident;)*) => {$(
        impl<T: Real> BatchShape for $shape<T> {}

        impl<T: Real> Holdable for $shape<T> {
            const COMPONENTS: usize = $components;

            #[inline(always)]
            fn kernel<P: Kernels<Scalar = T>, S: Simd>(
                other: &impl Source<T, S>,
                held: &impl Source<T, S>,
            ) -> Answers {
                P::$kernel(other, held)
            }
        }
    )*};
}

batch_shapes! {
    Sphere: 4, against_ball;
    Aabb: 6, against_aabb;
    Obb: 15, against_obb;
}

/// The coordinates of some vectors, and then zeros.
#[inline(always)]
fn flattened<T: Real, const N: usize>(vectors: [Vector3<T>; N]) -> [T; MOST_COMPONENTS] {
    let mut components = [T::zero(); MOST_COMPONENTS];
    for (three, vector) in components.chunks_exact_mut(3).zip(&vectors) {
        three.copy_from_slice(vector.as_slice());
    }
    components
}

impl<T: Real> Packed for Point3<T> {
    #[inline]
    fn components(point: &Self) -> [T; MOST_COMPONENTS] {
        flattened([point.coords])
    }
}

impl<T: Real> Packed for Ray<T> {
    #[inline]
    fn components(ray: &Self) -> [T; MOST_COMPONENTS] {
        flattened([ray.origin().coords, narrow(&unit(&widen(&ray.direction())).unwrap_or_default())])
    }
}

impl<T: Real> Packed for Plane<T> {
    #[inline]
    fn components(plane: &Self) -> [T; MOST_COMPONENTS] {
        flattened([plane.point().coords, plane.unit_normal()])
    }
}

impl<T: Real> Packed for HalfSpace<T> {
    #[inline]
    fn components(solid: &Self) -> [T; MOST_COMPONENTS] {
        flattened([solid.point().coords, solid.unit_normal()])
    }
}

impl<T: Real> Packed for Sphere<T> {
    #[inline]
    fn components(ball: &Self) -> [T; MOST_COMPONENTS] {
        flattened([ball.center().coords, Vector3::repeat(ball.radius())])
    }
}

impl<T: Real> Packed for Aabb<T> {
    #[inline]
    fn components(aabb: &Self) -> [T; MOST_COMPONENTS] {
        flattened([aabb.min().coords, aabb.max().coords])
    }
}

impl<T: Real> Packed for Obb<T> {
    #[inline]
    fn components(obb: &Self) -> [T; MOST_COMPONENTS] {
        let [x, y, z] = obb.axes();
        flattened([obb.center().coords, obb.half_extents(), x, y, z])
    }
}

/// One shape in every lane.
pub struct One<'a, T, S>(pub S, pub &'a [T; MOST_COMPONENTS]);

impl<T: Real, S: Simd> Source<T, S> for One<'_, T, S> {
    #[inline(always)]
    fn component(&self, index: usize) -> Lanes<T, S> {
        Lanes::filled(self.0, self.1[index])
    }
}

/// The shapes of a block from `first` on.
pub struct Many<'a, T, S> {
    pub simd: S,
    pub rows: &'a [Row<T>],
    pub first: usize,
}

impl<T: Real, S: Simd> Source<T, S> for Many<'_, T, S> {
    #[inline(always)]
    fn component(&self, index: usize) -> Lanes<T, S> {
        Lanes::load(self.simd, &self.rows[index].0[self.first..])
    }
}
