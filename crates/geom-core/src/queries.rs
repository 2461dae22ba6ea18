use crate::numeric::scalar::greater;
use crate::{ClosestPoints, Contact, Error, PairCache, Real, Shape};
use nalgebra::{Isometry3, Point3, Vector3};

/// The yes/no query for a pair of shapes.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ground = HalfSpace::new(Point3::origin(), Vector3::y())?;
/// let ball = Sphere::new(Point3::new(0.0, 1.0, 0.0), 1.0)?;
/// assert!(ball.intersects(&ground));
/// assert!(!ball.translated(&Vector3::new(0.0, f64::EPSILON, 0.0)).intersects(&ground));
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no intersection test against `{Other}`",
    note = "if the precisions differ, convert one shape with `to_precision`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`",
    note = "otherwise implement `Intersect<{Other}>` for `{Self}`; `mirror_intersect!` writes the other order"
)]
pub trait Intersect<Other: ?Sized = Self>: Shape {
    /// Whether the shapes share a point. Touching counts, and so does containment.
    ///
    /// The answer is exact unless a curved or custom convex shape takes part. Balls and capsules are exact.
    fn intersects(&self, other: &Other) -> bool;
}

/// How far apart two shapes are.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let block = Aabb::new(Point3::origin(), Point3::new(1.0, 1.0, 1.0))?;
/// let ball = Sphere::new(Point3::new(4.0, 0.5, 0.5), 1.0)?;
/// assert_eq!(block.distance(&ball), 2.0);
/// assert_eq!(block.closest_points(&ball).point_b, Point3::new(3.0, 0.5, 0.5));
/// # Ok::<(), Error>(())
/// ```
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

    /// Whether the shapes are at most `distance` apart. It stops at the first proof, so it is faster than measuring.
    ///
    /// It is exact wherever [`intersects`](Intersect::intersects) is. So it can differ from comparing with
    /// [`distance`](Self::distance), which is rounded. A negative or NaN distance counts as zero.
    ///
    /// ```
    /// use geom_engine::prelude::*;
    ///
    /// let ball = Sphere::new(Point3::origin(), 1.0)?;
    /// let point = Point3::new(3.0, 4.0, 0.0);
    /// assert!(ball.is_within(&point, 4.0) && !ball.is_within(&point, 4.0_f64.next_down()));
    /// # Ok::<(), Error>(())
    /// ```
    fn is_within(&self, other: &Other, distance: Self::Scalar) -> bool {
        let gap = self.distance(other);
        gap <= greater(distance, Self::Scalar::of(0.0)) && gap < Self::Scalar::INFINITY
    }
}

/// Where and how deeply two shapes meet.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ground = HalfSpace::new(Point3::origin(), Vector3::y())?;
/// let ball = Sphere::new(Point3::new(0.0, 0.75, 0.0), 1.0)?;
/// let contact = ground.contact(&ball, 0.0).unwrap();
/// assert_eq!((contact.normal, contact.depth), (Vector3::y(), 0.25));
///
/// let freed = ball.translated(&(contact.normal * contact.depth));
/// assert_eq!(ground.contact(&freed, 0.0).unwrap().depth, 0.0);
/// # Ok::<(), Error>(())
/// ```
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

    /// The same for a pair that is asked about step after step. A convex pair starts from its last normal.
    ///
    /// It is `Some` exactly when [`contact`](Self::contact) is, and as accurate, but its last bits may differ.
    fn contact_cached(
        &self,
        other: &Other,
        margin: Self::Scalar,
        cache: &mut PairCache<Self::Scalar>,
    ) -> Option<Contact<Self::Scalar>> {
        let _ = cache;
        self.contact(other, margin)
    }
}

/// The set that two shapes have in common, for pairs where that is a simple shape.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let floor = Plane::new(Point3::origin(), Vector3::y())?;
/// let ray = Ray::new(Point3::new(0.0, 2.0, 0.0), Vector3::new(1.0, -1.0, 0.0))?;
/// assert_eq!(ray.intersection(&floor), CommonSet::Point(Point3::new(2.0, 0.0, 0.0)));
/// # Ok::<(), Error>(())
/// ```
pub trait Intersection<Other: ?Sized = Self>: Shape {
    /// The kinds of set that can result.
    type Output;

    /// The common set. Its kind is decided exactly; its numbers are rounded.
    fn intersection(&self, other: &Other) -> Self::Output;
}

/// Queries on a shape's boundary.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ball = Sphere::new(Point3::origin(), 2.0)?;
/// let inside = Point3::new(0.5, 0.0, 0.0);
/// assert_eq!(ball.signed_distance(&inside), -1.5);
/// assert_eq!(ball.closest_surface_point(&inside), Point3::new(2.0, 0.0, 0.0));
/// # Ok::<(), Error>(())
/// ```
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
///
/// ```
/// use geom_engine::prelude::*;
///
/// let block = Aabb::new(Point3::origin(), Point3::new(2.0, 2.0, 2.0))?;
/// assert_eq!(block.translated(&Vector3::x()).min(), Point3::new(1.0, 0.0, 0.0));
///
/// let turned: Obb<f64> = block.transformed(&Isometry3::rotation(Vector3::z() * 0.5));
/// assert_eq!(turned.half_extents(), block.half_extents());
/// # Ok::<(), Error>(())
/// ```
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
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ball = Sphere::new(Point3::origin(), 0.1_f64)?;
/// assert_eq!(ball.to_precision::<f32>()?.radius(), 0.1_f32);
/// assert!(Sphere::new(Point3::origin(), 1e300)?.to_precision::<f32>().is_err());
/// # Ok::<(), Error>(())
/// ```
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
