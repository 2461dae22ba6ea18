use super::any_shape::AnyShape;
use super::kind::ConvexKind;
use super::shape_ref::AsShapeRef;
use super::shape_ref::ShapeRef;
use crate::parts::View;
use alloc::boxed::Box;
use geom_convex::ConvexPiece;
use geom_core::internal::{Closeness, check};
use geom_core::{Bounds, Error, Real, ToPrecision, Transform};
use nalgebra::{Isometry3, Vector3};

/// A convex shape grown by a radius in every direction. It is exact if the shape is.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let die = Rounded::new(Aabb::new(Point3::origin(), Point3::new(1.0, 1.0, 1.0))?, 0.25)?;
/// assert!(die.contains_point(&Point3::new(1.25, 0.5, 0.5)));
/// assert!(!die.contains_point(&Point3::new(1.25, 1.25, 0.5)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Rounded<T: Real> {
    shape: Box<AnyShape<T>>,
    radius: T,
}

impl<T: Real> Rounded<T> {
    /// The points within `radius` of `shape`. Rounding a `Rounded` adds the two radii, in `T`.
    ///
    /// # Errors
    /// If the radius is negative or not finite, or the shape is made of parts, as a mesh or a compound is.
    pub fn new(shape: impl Into<AnyShape<T>>, radius: T) -> Result<Self, Error> {
        check::size("radius", radius)?;
        let shape = shape.into();
        match shape.as_shape_ref() {
            ShapeRef::Rounded(inner) => Self::new(inner.shape().clone(), inner.radius + radius),
            other if !other.is_convex() => Err(check::not_convex("shape")),
            _ => Ok(Self { shape: Box::new(shape), radius }),
        }
    }

    /// The shape before rounding.
    pub fn shape(&self) -> &AnyShape<T> {
        &self.shape
    }

    /// The radius.
    pub fn radius(&self) -> T {
        self.radius
    }
}

impl<T: Real> ConvexKind<T> for Rounded<T> {
    // In line, this would make the view of every shape recursive.
    #[inline(never)]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        match self.shape.as_shape_ref().view() {
            View::Convex(inner) => {
                Some(ConvexPiece { radii: [inner.radii[0], T::widen(self.radius), 0.0], ..inner })
            }
            // The constructor refuses a shape made of parts.
            View::Empty | View::Parts(_) => None,
        }
    }

    fn world_bounds(&self) -> Bounds<T> {
        self.shape.as_shape_ref().world_bounds().expanded(self.radius)
    }
}

impl<T: Real> Transform for Rounded<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { shape: Box::new(self.shape.translated(offset)), radius: self.radius }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        Self { shape: Box::new(self.shape.transformed(isometry)), radius: self.radius }
    }
}

impl<T: Real> ToPrecision for Rounded<T> {
    type Output<U: Real> = Rounded<U>;

    fn to_precision<U: Real>(&self) -> Result<Rounded<U>, Error> {
        Rounded::new(self.shape.to_precision::<U>()?, check::convert("radius", self.radius)?)
    }
}

geom_core::approx_by_fields!(Rounded by are_close);

/// What they are around must be of one kind, and equal if that is a `Scaled` or a custom shape.
fn are_close<T: Real>(a: &Rounded<T>, b: &Rounded<T>, closeness: Closeness<T>) -> bool {
    macro_rules! by_kind {
        ($($kind:ident),*) => {
            match (a.shape().as_shape_ref(), b.shape().as_shape_ref()) {
                $((ShapeRef::$kind(a), ShapeRef::$kind(b)) => closeness.holds(a, b),)*
                _ => a.shape() == b.shape(),
            }
        };
    }
    closeness.holds(&a.radius(), &b.radius())
        && by_kind!(
            Point,
            Segment,
            Ray,
            Line,
            Plane,
            HalfSpace,
            Sphere,
            Capsule,
            Aabb,
            Obb,
            Triangle,
            ConvexHull,
            Cylinder,
            Cone,
            Ellipsoid,
            TaperedCylinder,
            TaperedCapsule
        )
}
