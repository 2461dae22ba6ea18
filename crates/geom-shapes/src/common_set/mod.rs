//! The set that two shapes have in common.

mod balls;
mod linear;
mod planes;

use crate::base::*;
use crate::{Aabb, Line, Plane, Ray, Segment, Sphere};

/// What `intersection` returns. The kind is decided exactly; the numbers are rounded, and stop at the
/// largest float.
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// let ball = Sphere::new(Point3::origin(), 5.0)?;
/// let plane = Plane::new(Point3::new(0.0, 3.0, 0.0), Vector3::y())?;
/// let CommonSet::Circle(circle) = ball.intersection(&plane) else { panic!() };
/// assert_eq!(circle.radius, 4.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
pub enum CommonSet<T: Real> {
    /// The shapes do not meet.
    Empty,
    /// One point.
    Point(#[cfg_attr(feature = "serde", serde(with = "crate::stored::field"))] Point3<T>),
    /// A segment, which runs the way the linear shape does.
    Segment(Segment<T>),
    /// A ray that lies in a plane.
    Ray(Ray<T>),
    /// A line.
    Line(Line<T>),
    /// The planes are the same.
    Plane(Plane<T>),
    /// Where a sphere's surface meets a plane or another sphere's surface.
    Circle(Circle<T>),
    /// A sphere that is wholly inside the other.
    Sphere(Sphere<T>),
}

/// A circle in space.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Circle<T: Real> {
    /// The centre.
    pub center: Point3<T>,
    /// A unit normal of its plane: the plane's own, or from the first sphere towards the second.
    pub normal: Vector3<T>,
    /// The radius.
    pub radius: T,
}

approx_by_fields!(Circle: center, normal, radius);

impl<T: Real> Intersection for Aabb<T> {
    type Output = Option<Self>;

    fn intersection(&self, other: &Self) -> Option<Self> {
        Self::new(self.min().sup(&other.min()), self.max().inf(&other.max())).ok()
    }
}

/// Writes both orders of each pair, given the function for the first.
macro_rules! both_orders {
    ($function:path: $a:ident with $($b:ident),*) => {$(
        impl<T: Real> Intersection<crate::$b<T>> for crate::$a<T> {
            type Output = CommonSet<T>;

            fn intersection(&self, other: &crate::$b<T>) -> CommonSet<T> {
                if self.intersects(other) { $function(self, other) } else { CommonSet::Empty }
            }
        }

        impl<T: Real> Intersection<crate::$a<T>> for crate::$b<T> {
            type Output = CommonSet<T>;

            fn intersection(&self, other: &crate::$a<T>) -> CommonSet<T> {
                other.intersection(self)
            }
        }
    )*};
}

both_orders!(linear::clip: Segment with Plane, Triangle, Sphere, Aabb, Obb);
both_orders!(linear::clip: Ray with Plane, Triangle, Sphere, Aabb, Obb);
both_orders!(linear::clip: Line with Plane, Triangle, Sphere, Aabb, Obb);
both_orders!(balls::with_plane: Sphere with Plane);
