//! How shapes are laid out for the kernels.

use super::kernel::{MOST_COMPONENTS, Source, kind::*};
use super::lanes::Lanes;
use geom_core::internal::simd::Simd;
use geom_core::internal::{narrow, unit, widen};
use geom_core::{Real, Shape};
use geom_shapes::{Aabb, AsShapeRef, Obb, ShapeRef, Sphere};
use nalgebra::Vector3;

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
pub trait BatchShape: Shape + AsShapeRef<Self::Scalar> + Copy + Packed {}

pub trait Packed {
    const KIND: u8;
    const COMPONENTS: usize;
}

macro_rules! batch_shapes {
    ($($shape:ident: $kind:ident, $components:literal;)*) => {$(
        impl<T: Real> BatchShape for $shape<T> {}

        impl<T: Real> Packed for $shape<T> {
            const KIND: u8 = $kind;
            const COMPONENTS: usize = $components;
        }
    )*};
}

batch_shapes! {
    Sphere: SPHERE, 4;
    Aabb: AABB, 6;
    Obb: OBB, 15;
}

/// A shape's kind and components, if it has kernels.
#[inline]
pub fn components<T: Real>(shape: ShapeRef<T>) -> Option<(u8, [T; MOST_COMPONENTS])> {
    let none = [Vector3::zeros(); 3];
    let (kind, position, second, axes) = match shape {
        ShapeRef::Point(point) => (POINT, *point, none[0], none),
        ShapeRef::Ray(ray) => (RAY, ray.origin(), narrow(&unit(&widen(&ray.direction()))?), none),
        ShapeRef::Plane(plane) => (PLANE, plane.point(), plane.unit_normal(), none),
        ShapeRef::HalfSpace(solid) => (HALF_SPACE, solid.point(), solid.unit_normal(), none),
        ShapeRef::Sphere(ball) => (SPHERE, ball.center(), Vector3::repeat(ball.radius()), none),
        ShapeRef::Aabb(aabb) => (AABB, aabb.min(), aabb.max().coords, none),
        ShapeRef::Obb(obb) => (OBB, obb.center(), obb.half_extents(), obb.axes()),
        _ => return None,
    };
    let vectors = [position.coords, second, axes[0], axes[1], axes[2]];
    Some((kind, core::array::from_fn(|i| vectors[i / 3][i % 3])))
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
