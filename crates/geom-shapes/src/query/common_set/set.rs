use crate::shapes::built_in::{Line, Plane, Ray, Segment, Sphere};
use geom_core::{Real, approx_by_fields};
use nalgebra::{Point3, Vector3};

/// What `intersection` returns. The kind is decided exactly; the numbers are rounded, and stop at the
/// largest float.
///
/// ```
/// use geom_engine::prelude::*;
///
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
    Point(#[cfg_attr(feature = "serde", serde(with = "geom_core::internal::form::field"))] Point3<T>),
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

impl<T: Real> Circle<T> {
    /// A result from its fields.
    pub fn new(center: Point3<T>, normal: Vector3<T>, radius: T) -> Self {
        Self { center, normal, radius }
    }
}

approx_by_fields!(Circle: center, normal, radius);
