use super::*;
use crate::base::*;

/// A borrowed shape of any kind. It has every query, so a function can take any two shapes:
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// fn is_clear<T: Real>(a: ShapeRef<'_, T>, b: ShapeRef<'_, T>) -> bool {
///     a.distance(&b) > T::of(0.5)
/// }
///
/// let ball = Sphere::new(Point3::new(0.0, 2.0, 0.0), 1.0)?;
/// let ground = HalfSpace::new(Point3::origin(), Vector3::y())?;
/// assert!(is_clear(ball.as_shape_ref(), ground.as_shape_ref()));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant borrows the shape of its name")]
pub enum ShapeRef<'a, T: Real> {
    Point(&'a Point3<T>),
    Segment(&'a Segment<T>),
    Ray(&'a Ray<T>),
    Line(&'a Line<T>),
    Plane(&'a Plane<T>),
    HalfSpace(&'a HalfSpace<T>),
    Sphere(&'a Sphere<T>),
    Capsule(&'a Capsule<T>),
    Aabb(&'a Aabb<T>),
    Obb(&'a Obb<T>),
    Triangle(&'a Triangle<T>),
    ConvexHull(&'a ConvexHull<T>),
    Cylinder(&'a Cylinder<T>),
    Cone(&'a Cone<T>),
    Ellipsoid(&'a Ellipsoid<T>),
    Rounded(&'a Rounded<T>),
    TriMesh(&'a TriMesh<T>),
    Compound(&'a Compound<T>),
    /// A [`Convex`] of any support map.
    Custom(CustomRef<'a, T>),
}

/// Seals [`AsShapeRef`]. Having no parameter, it also lets the compiler see that a user's generic type
/// is not one of these, so that the user can implement the queries for it.
#[diagnostic::on_unimplemented(
    message = "the engine has no query against `{Self}`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`",
    note = "otherwise implement `Intersect` for the pair; `mirror_intersect!` writes the other order"
)]
pub trait EngineShape {}

/// One of the engine's shapes. Each of them has every query against every other.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not one of the engine's shapes in `{T}`",
    note = "if the precisions differ, convert one shape with `to_precision`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`"
)]
pub trait AsShapeRef<T: Real>: EngineShape {
    /// Borrows the shape.
    fn as_shape_ref(&self) -> ShapeRef<'_, T>;
}

impl<T: Real> AsShapeRef<T> for ShapeRef<'_, T> {
    #[inline(always)]
    fn as_shape_ref(&self) -> ShapeRef<'_, T> {
        *self
    }
}

impl<T: Real, S: SupportMap<T>> AsShapeRef<T> for Convex<T, S> {
    #[inline(always)]
    fn as_shape_ref(&self) -> ShapeRef<'_, T> {
        ShapeRef::Custom(CustomRef::new(self))
    }
}

impl<T: Real> ShapeRef<'_, T> {
    #[inline(always)]
    pub(crate) fn is_composite(self) -> bool {
        matches!(self, Self::TriMesh(_) | Self::Compound(_))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enclosure(self) -> Bounds<T> {
        match self {
            Self::Point(point) => point.bounds(),
            Self::Segment(segment) => segment.enclosure(),
            Self::Ray(ray) => ray.enclosure(),
            Self::Line(line) => line.enclosure(),
            Self::Plane(plane) => plane.enclosure(),
            Self::HalfSpace(half_space) => half_space.enclosure(),
            Self::Sphere(sphere) => sphere.enclosure(),
            Self::Capsule(capsule) => capsule.enclosure(),
            Self::Aabb(aabb) => aabb.enclosure(),
            Self::Obb(obb) => obb.enclosure(),
            Self::Triangle(triangle) => triangle.enclosure(),
            Self::Rounded(rounded) => rounded.enclosure(),
            _ => {
                let bounds = crate::composite::Member::whole(self).with_envelope(crate::pair::bounds);
                bounds.map_or(Bounds::empty(), |bounds| round_outward(&bounds))
            }
        }
    }
}
