use crate::Real;
use crate::numeric::scalar::{greater, lesser, round_down, round_up, sum_down, sum_up};
use crate::numeric::vector::is_finite;
use nalgebra::Point3;

/// A closed axis-aligned region that encloses a shape. Unlike an `Aabb` it can be empty or infinite.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let unit = Bounds::new(Point3::origin(), Point3::new(1.0, 1.0, 1.0));
/// assert!(unit.expanded(0.5).contains_point(&Point3::new(1.5, 0.0, 0.0)));
/// assert!(!unit.overlaps(&Bounds::empty()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Bounds<T: Real> {
    /// The lower corner.
    pub min: Point3<T>,
    /// The upper corner.
    pub max: Point3<T>,
}

impl<T: Real> Bounds<T> {
    /// The region between two corners. It is empty if a number is NaN or `min > max` on some axis.
    #[inline]
    pub fn new(min: Point3<T>, max: Point3<T>) -> Self {
        let bounds = Self { min, max };
        if bounds.is_empty() { Self::empty() } else { bounds }
    }

    /// The region that holds nothing: `min` is +∞ and `max` is −∞.
    #[inline]
    pub fn empty() -> Self {
        Self { min: [T::INFINITY; 3].into(), max: [-T::INFINITY; 3].into() }
    }

    /// All of space.
    #[inline]
    pub fn everything() -> Self {
        Self { min: [-T::INFINITY; 3].into(), max: [T::INFINITY; 3].into() }
    }

    /// The smallest region around the finite ones among `points`.
    #[inline]
    pub fn from_points<'a>(points: impl IntoIterator<Item = &'a Point3<T>>) -> Self {
        let finite = points.into_iter().filter(|point| is_finite(&point.coords));
        finite.fold(Self::empty(), |bounds, &point| bounds.union(&Self { min: point, max: point }))
    }

    /// Whether the region holds no point.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !((self.min.x <= self.max.x) & (self.min.y <= self.max.y) & (self.min.z <= self.max.z))
    }

    /// Whether both corners are finite, which is false of the empty region.
    #[inline]
    pub fn is_finite(&self) -> bool {
        is_finite(&self.min.coords) & is_finite(&self.max.coords)
    }

    /// The middle, rounded. `None` if the region is empty or infinite.
    #[inline]
    pub fn center(&self) -> Option<Point3<T>> {
        let half = T::of(0.5);
        self.is_finite().then(|| {
            (self.min.coords * half + self.max.coords * half)
                .sup(&self.min.coords)
                .inf(&self.max.coords)
                .into()
        })
    }

    /// Whether `point` is finite and lies in the region or on its boundary.
    #[inline]
    pub fn contains_point(&self, point: &Point3<T>) -> bool {
        is_finite(&point.coords) && (0..3).all(|i| self.min[i] <= point[i] && point[i] <= self.max[i])
    }

    /// Whether the two regions share a point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let on = |i: usize| greater(self.min[i], other.min[i]) <= lesser(self.max[i], other.max[i]);
        on(0) & on(1) & on(2)
    }

    /// The smallest region around both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: [0, 1, 2].map(|i| lesser(self.min[i], other.min[i])).into(),
            max: [0, 1, 2].map(|i| greater(self.max[i], other.max[i])).into(),
        }
    }

    /// The region grown by `margin` on every side, rounded outward.
    #[inline]
    #[must_use]
    pub fn expanded(&self, margin: T) -> Self {
        Self::new(self.min.map(|x| sum_down(x, -margin)), self.max.map(|x| sum_up(x, margin)))
    }
}

/// The smallest bounds in `T` around `bounds`.
#[inline]
pub fn round_outward<T: Real>(bounds: &Bounds<f64>) -> Bounds<T> {
    Bounds { min: bounds.min.map(round_down), max: bounds.max.map(round_up) }
}

crate::approx_by_fields!(Bounds: min, max);
