use crate::approximate::Closeness;
use crate::{Collide, Contact, PairCache, Part, Real};
use alloc::vec::Vec;
use nalgebra::{Point3, Vector3};

/// Contact patches, for a solver that must hold shapes at rest.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ground = HalfSpace::new(Point3::origin(), Vector3::y())?;
/// let block = Aabb::new(Point3::origin(), Point3::new(1.0, 1.0, 1.0))?;
/// let mut manifolds = Vec::new();
/// ground.manifolds(&block, 0.01, &mut manifolds);
/// assert_eq!(manifolds[0].normal, Vector3::y());
/// assert_eq!(manifolds[0].points().len(), 4);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no manifolds against `{Other}`",
    note = "if the precisions differ, convert one shape with `to_precision`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`"
)]
pub trait Manifolds<Other: ?Sized = Self>: Collide<Other> {
    /// Fills `manifolds` with up to one for each pair of convex parts that is at most `margin` apart. It is empty
    /// exactly when `contact` is `None`.
    ///
    /// The normals are those of the whole shapes: none leans into a neighbouring triangle or part.
    fn manifolds(&self, other: &Other, margin: Self::Scalar, manifolds: &mut Vec<Manifold<Self::Scalar>>);

    /// The same for a pair that is asked about step after step, and faster if it has moved little.
    ///
    /// It is empty exactly when [`manifolds`](Self::manifolds) is, and its depth is within the same slack of the
    /// contact's. The points and the normal may be others that are as good.
    fn manifolds_cached(
        &self,
        other: &Other,
        margin: Self::Scalar,
        cache: &mut PairCache<Self::Scalar>,
        manifolds: &mut Vec<Manifold<Self::Scalar>>,
    ) {
        let _ = cache;
        self.manifolds(other, margin, manifolds);
    }
}

/// Names the features that meet at a point of a [`Manifold`]. It stays the same from step to step while
/// they do, and no two points of a manifold share one. Its value may differ between versions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureId(u64);

impl FeatureId {
    /// An id from any number.
    pub const fn new(bits: u64) -> Self {
        Self(bits)
    }

    /// The number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

/// One point of a [`Manifold`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct ManifoldPoint<T: Real> {
    /// The point on `a`.
    pub point_a: Point3<T>,
    /// The point on `b`: `point_a - normal * depth`.
    pub point_b: Point3<T>,
    /// The overlap here: negative for a gap.
    pub depth: T,
    /// What a solver should match with the last step's points.
    pub id: FeatureId,
}

impl<T: Real> ManifoldPoint<T> {
    /// A point from its fields.
    pub fn new(point_a: Point3<T>, point_b: Point3<T>, depth: T, id: FeatureId) -> Self {
        Self { point_a, point_b, depth, id }
    }
}

/// Up to four points that span the patch where two convex parts touch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Manifold<T: Real> {
    /// A unit vector from `a` towards `b`.
    pub normal: Vector3<T>,
    /// The part of `a`.
    pub part_a: Part,
    /// The part of `b`.
    pub part_b: Part,
    points: [ManifoldPoint<T>; 4],
    len: usize,
}

impl<T: Real> Manifold<T> {
    /// A manifold of the first four of `points`.
    #[inline(always)]
    pub fn new(normal: Vector3<T>, points: impl IntoIterator<Item = ManifoldPoint<T>>) -> Self {
        let mut manifold = Self {
            normal,
            part_a: Part::default(),
            part_b: Part::default(),
            points: Default::default(),
            len: 0,
        };
        for point in points.into_iter().take(4) {
            manifold.points[manifold.len] = point;
            manifold.len += 1;
        }
        manifold
    }

    /// The points.
    pub fn points(&self) -> &[ManifoldPoint<T>] {
        &self.points[..self.len]
    }

    /// The result with `a` and `b` swapped. The ids stay.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let points = self.points.map(|point| ManifoldPoint {
            point_a: point.point_b,
            point_b: point.point_a,
            ..point
        });
        Self { normal: -self.normal, part_a: self.part_b, part_b: self.part_a, points, len: self.len }
    }
}

impl<T: Real> From<Contact<T>> for Manifold<T> {
    fn from(contact: Contact<T>) -> Self {
        let point = ManifoldPoint::new(contact.point_a, contact.point_b, contact.depth, FeatureId::default());
        Self { part_a: contact.part_a, part_b: contact.part_b, ..Self::new(contact.normal, [point]) }
    }
}

crate::approx_by_fields!(ManifoldPoint: point_a, point_b, depth);
crate::approx_by_fields!(Manifold by are_close);

fn are_close<T: Real>(a: &Manifold<T>, b: &Manifold<T>, closeness: Closeness<T>) -> bool {
    closeness.holds(&a.normal, &b.normal) && closeness.holds_of_each(a.points(), b.points())
}
