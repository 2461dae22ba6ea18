use crate::{ClosestPoints, Contact, Error, Real, Shape};
use nalgebra::{Isometry3, Point3, Vector3};

/// The yes/no query for a pair of shapes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no intersection test against `{Other}`",
    note = "if the precisions differ, convert one shape with `to_precision`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`",
    note = "otherwise implement `Intersect<{Other}>` for `{Self}`; `mirror_intersect!` writes the other order"
)]
pub trait Intersect<Other: ?Sized = Self>: Shape {
    /// Whether the shapes share a point. Touching counts, and so does containment.
    ///
    /// The answer is exact unless a cylinder, cone, ellipsoid or custom shape takes part.
    fn intersects(&self, other: &Other) -> bool;
}

/// How far apart two shapes are.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no distance query against `{Other}`",
    note = "if the precisions differ, convert one shape with `to_precision`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`"
)]
pub trait Distance<Other: ?Sized = Self>: Intersect<Other> {
    /// The gap between the shapes. Zero exactly when they intersect.
    fn distance(&self, other: &Other) -> Self::Scalar;

    /// A point on each shape, as close together as any. For shapes that meet, a common point twice.
    fn closest_points(&self, other: &Other) -> ClosestPoints<Self::Scalar>;
}

/// Where and how deeply two shapes meet.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no contact query against `{Other}`",
    note = "if the precisions differ, convert one shape with `to_precision`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`"
)]
pub trait Collide<Other: ?Sized = Self>: Distance<Other> {
    /// The deepest contact, if the shapes intersect or are at most `margin` apart.
    ///
    /// A negative or NaN margin counts as zero.
    fn contact(&self, other: &Other, margin: Self::Scalar) -> Option<Contact<Self::Scalar>>;
}

/// The set that two shapes have in common, for pairs where that is a simple shape.
pub trait Intersection<Other: ?Sized = Self>: Shape {
    /// The kinds of set that can result.
    type Output;

    /// The common set. Its kind is decided exactly; its numbers are rounded.
    fn intersection(&self, other: &Other) -> Self::Output;
}

/// Queries on a shape's boundary.
pub trait Surface: Shape {
    /// The distance to the boundary: negative inside a solid and behind a plane, unsigned for other
    /// thin shapes. Zero or less exactly when a solid contains the point.
    fn signed_distance(&self, point: &Point3<Self::Scalar>) -> Self::Scalar;

    /// The point of the boundary nearest to `point`, also from inside.
    fn closest_surface_point(&self, point: &Point3<Self::Scalar>) -> Point3<Self::Scalar>;
}

/// Rigid motion. The result is rounded to the shape's precision.
///
/// A motion that is not finite, or that carries the shape out of the range of its floats, gives the
/// empty set, which meets nothing.
pub trait Transform: Shape + Sized {
    /// What the shape becomes when it is rotated: an `Aabb` becomes an `Obb`.
    type Output: Shape<Scalar = Self::Scalar> + Transform;

    /// The shape moved by `offset`.
    #[must_use]
    fn translated(&self, offset: &Vector3<Self::Scalar>) -> Self;

    /// The shape rotated about the world's origin and then translated.
    #[must_use]
    fn transformed(&self, isometry: &Isometry3<Self::Scalar>) -> Self::Output;
}

/// Conversion between `f32` and `f64`.
pub trait ToPrecision: Shape {
    /// The same kind of shape in precision `U`.
    type Output<U: Real>: Shape<Scalar = U>;

    /// The shape with each stored number rounded to `U`. Widening changes no set.
    ///
    /// # Errors
    /// If a number overflows, a direction underflows to zero, or the shape is empty or custom.
    fn to_precision<U: Real>(&self) -> Result<Self::Output<U>, Error>;
}

/// Given `impl Intersect<B> for A`, writes `impl Intersect<A> for B`.
///
/// Write `mirror_intersect!(<T> Torus<T>, Sphere<T>)` for types that are generic over `T: Real`, and
/// `mirror_intersect!(Torus, Sphere<f64>)` for types that are not.
#[macro_export]
macro_rules! mirror_intersect {
    (<$scalar:ident> $a:ty, $b:ty) => {
        impl<$scalar: $crate::Real> $crate::Intersect<$a> for $b {
            fn intersects(&self, other: &$a) -> bool {
                <$a as $crate::Intersect<$b>>::intersects(other, self)
            }
        }
    };
    ($a:ty, $b:ty) => {
        impl $crate::Intersect<$a> for $b {
            fn intersects(&self, other: &$a) -> bool {
                <$a as $crate::Intersect<$b>>::intersects(other, self)
            }
        }
    };
}
