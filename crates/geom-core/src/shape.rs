use crate::numeric::scalar::positive;
use crate::numeric::tolerance;
use crate::numeric::vector::{is_finite, length, max_norm, widen};
use crate::stance::ShapeStance;
use crate::{Bounds, MassProperties, Real};
use alloc::{boxed::Box, sync::Arc};
use nalgebra::{Point3, Vector3};

/// A closed, solid set of points in world space.
///
/// A non-finite query point is the empty set: it is in no shape, infinitely far away, and its closest
/// point is NaN.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ball = Sphere::new(Point3::origin(), 2.0)?;
/// let outside = Point3::new(5.0, 0.0, 0.0);
/// assert!(!ball.contains_point(&outside));
/// assert_eq!(ball.closest_point(&outside), Point3::new(2.0, 0.0, 0.0));
/// assert_eq!(ball.bounds().max, Point3::new(2.0, 2.0, 2.0));
/// # Ok::<(), Error>(())
/// ```
pub trait Shape: Send + Sync {
    /// The precision of the shape's numbers.
    type Scalar: Real;

    /// A region that encloses the shape: rounded outward, and infinite if the shape is.
    fn bounds(&self) -> Bounds<Self::Scalar>;

    /// The point of the shape nearest to `point`: `point` itself when it is inside.
    fn closest_point(&self, point: &Point3<Self::Scalar>) -> Point3<Self::Scalar>;

    /// Whether `point` is in the shape or on its boundary, exactly.
    ///
    /// A computed point is seldom exactly on a thin shape. To ask "is it on the plane?", use
    /// [`contains_point_approx`](Self::contains_point_approx).
    fn contains_point(&self, point: &Point3<Self::Scalar>) -> bool;

    /// How far `point` is from the shape. Zero exactly when the shape contains it.
    fn distance_to_point(&self, point: &Point3<Self::Scalar>) -> Self::Scalar {
        if !is_finite(&point.coords) {
            return Self::Scalar::INFINITY;
        }
        if self.contains_point(point) {
            return Self::Scalar::of(0.0);
        }
        let closest = self.closest_point(point).coords;
        if is_finite(&closest) {
            positive(length(&(widen(&closest) - widen(&point.coords))))
        } else {
            Self::Scalar::INFINITY
        }
    }

    /// Whether `point` is at most `tolerance` from the shape. False for a negative or NaN tolerance.
    fn contains_point_within(&self, point: &Point3<Self::Scalar>, tolerance: Self::Scalar) -> bool {
        let distance = self.distance_to_point(point);
        distance <= tolerance && distance < Self::Scalar::INFINITY
    }

    /// Whether `point` is in the shape up to rounding: within `256 ε` times the largest of its own
    /// coordinates and the shape's stored lengths. True of whatever `closest_point` returns.
    fn contains_point_approx(&self, point: &Point3<Self::Scalar>) -> bool {
        let bounds = self.bounds();
        let corners = bounds.min.iter().chain(bounds.max.iter()).map(|&x| Self::Scalar::widen(x).abs());
        let magnitude = corners.filter(|x| x.is_finite()).fold(max_norm(&widen(&point.coords)), f64::max);
        self.contains_point_within(point, tolerance::rounding(magnitude))
    }

    /// Where a shape is that has no parts at the moment. A scene keeps it there, though its bounds are empty.
    #[doc(hidden)]
    fn vacant_at(&self) -> Option<Point3<Self::Scalar>> {
        None
    }

    /// What tells a scene how far the shape has moved. Without it, any edit counts as a jump.
    #[doc(hidden)]
    fn shape_stance(&self) -> Option<ShapeStance> {
        None
    }
}

/// A bounded convex set, described by its farthest point in each direction.
///
/// This is all that a custom shape needs: wrap it in `Convex` and it has every query.
///
/// ```
/// use geom_engine::prelude::*;
///
/// struct Cube;
///
/// impl SupportMap<f64> for Cube {
///     fn support_point(&self, direction: &Vector3<f64>) -> Point3<f64> {
///         direction.map(f64::signum).into()
///     }
/// }
///
/// assert!(Convex::new(Cube)?.intersects(&Point3::new(0.5, 0.5, 0.5)));
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a convex shape in `{T}`",
    note = "implement `SupportMap<{T}>` for it: one method, `support_point`"
)]
pub trait SupportMap<T: Real>: Send + Sync {
    /// A point of the set whose dot product with `direction` is greatest. Any will do in a tie.
    ///
    /// The engine passes directions of unit length, to rounding.
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T>;

    /// The set's mass properties at a density of 1, in its own frame, if you know them. Otherwise the engine measures
    /// them on a hull of support points. It does so too if a number is not finite, or the volume or mass is negative.
    fn known_mass_properties(&self) -> Option<MassProperties<T>> {
        None
    }
}

macro_rules! forward_through {
    ($($pointer:ty),*) => {$(
        impl<S: Shape + ?Sized> Shape for $pointer {
            type Scalar = S::Scalar;

            fn bounds(&self) -> Bounds<S::Scalar> {
                (**self).bounds()
            }
            fn closest_point(&self, point: &Point3<S::Scalar>) -> Point3<S::Scalar> {
                (**self).closest_point(point)
            }
            fn contains_point(&self, point: &Point3<S::Scalar>) -> bool {
                (**self).contains_point(point)
            }
            fn distance_to_point(&self, point: &Point3<S::Scalar>) -> S::Scalar {
                (**self).distance_to_point(point)
            }
            fn contains_point_within(&self, point: &Point3<S::Scalar>, tolerance: S::Scalar) -> bool {
                (**self).contains_point_within(point, tolerance)
            }
            fn contains_point_approx(&self, point: &Point3<S::Scalar>) -> bool {
                (**self).contains_point_approx(point)
            }
            fn vacant_at(&self) -> Option<Point3<S::Scalar>> {
                        (**self).vacant_at()
    }
 fn shape_stance(&self) -> Option<ShapeStance> { (**self).shape_stance() }
        }

        impl<T: Real, S: SupportMap<T> + ?Sized> SupportMap<T> for $pointer {
            fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
                (**self).support_point(direction)
            }
            fn known_mass_properties(&self) -> Option<MassProperties<T>> {
                (**self).known_mass_properties()
            }
        }
    )*};
}

forward_through!(&S, Box<S>, Arc<S>);
