use crate::Real;
use nalgebra::{Point3, Vector3};

/// Which convex piece of a shape answered. For a convex shape both numbers are 0.
///
/// Voxels and concave shapes of your own name a piece by both numbers together: see `Voxels::cell_of` and
/// [`id`](Self::id). Inside a compound, each of them counts as one piece.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Part {
    /// The triangle of a mesh or height field, or the part of a compound.
    pub index: u32,
    /// If that part is a mesh, the triangle. If it is a compound, the piece's position when all its
    /// triangles and convex parts are listed in order, depth first.
    pub inner: u32,
}

impl Part {
    /// A part from its fields.
    pub const fn new(index: u32, inner: u32) -> Self {
        Self { index, inner }
    }

    /// Both numbers as one, with `index` as its low half. For a `Concave`, it is the id that you gave the part.
    pub const fn id(self) -> u64 {
        (self.inner as u64) << 32 | self.index as u64
    }
}

/// The nearest points of two shapes `a` and `b`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ClosestPoints<T: Real> {
    /// The point on `a`.
    pub point_a: Point3<T>,
    /// The point on `b`.
    pub point_b: Point3<T>,
    /// The part of `a`.
    pub part_a: Part,
    /// The part of `b`.
    pub part_b: Part,
}

impl<T: Real> ClosestPoints<T> {
    /// A result from its fields.
    pub fn new(point_a: Point3<T>, point_b: Point3<T>) -> Self {
        Self { point_a, point_b, part_a: Part::default(), part_b: Part::default() }
    }

    /// The result with `a` and `b` swapped.
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self { part_a: self.part_b, part_b: self.part_a, ..Self::new(self.point_b, self.point_a) }
    }
}

/// Where two shapes `a` and `b` meet. Moving `b` by `normal * depth` leaves a convex pair just touching.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Contact<T: Real> {
    /// The point of `a` that reaches farthest into `b`, or is nearest to it.
    pub point_a: Point3<T>,
    /// The matching point of `b`: `point_a - normal * depth`.
    pub point_b: Point3<T>,
    /// A unit vector from `a` towards `b`.
    pub normal: Vector3<T>,
    /// The overlap: negative for shapes apart. It is infinite where no translation separates the
    /// shapes, and both points are then one common point.
    pub depth: T,
    /// The part of `a`.
    pub part_a: Part,
    /// The part of `b`.
    pub part_b: Part,
}

impl<T: Real> Contact<T> {
    /// A result from its fields.
    pub fn new(point_a: Point3<T>, point_b: Point3<T>, normal: Vector3<T>, depth: T) -> Self {
        Self { point_a, point_b, normal, depth, part_a: Part::default(), part_b: Part::default() }
    }

    /// The result with `a` and `b` swapped.
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self {
            part_a: self.part_b,
            part_b: self.part_a,
            ..Self::new(self.point_b, self.point_a, -self.normal, self.depth)
        }
    }
}

/// Where a ray first meets a shape.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct RayHit<T: Real> {
    /// The hit is at `origin + t * direction`. Zero for a ray that starts in the shape.
    pub t: T,
    /// The point that is hit.
    pub point: Point3<T>,
    /// A unit vector out of the shape, or against the ray for a thin shape.
    pub normal: Vector3<T>,
    /// The part that is hit.
    pub part: Part,
}

impl<T: Real> RayHit<T> {
    /// A result from its fields.
    pub fn new(t: T, point: Point3<T>, normal: Vector3<T>) -> Self {
        Self { t, point, normal, part: Part::default() }
    }
}

crate::approx_by_fields!(ClosestPoints: point_a, point_b);
crate::approx_by_fields!(Contact: point_a, point_b, normal, depth);
crate::approx_by_fields!(RayHit: t, point, normal);
