use crate::{AxisSet, Search, widest_axis};
use geom_core::Real;
use geom_core::internal::{greater, lesser, moderated, narrow, stable_cross, unit, widen};
use nalgebra::Vector3;

/// The range that a shape covers along an axis.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Interval<T> {
    /// The least dot product of the axis with a point of the shape.
    pub min: T,
    /// The greatest.
    pub max: T,
}

impl<T: Real> Interval<T> {
    /// The range from `min` to `max`.
    pub fn new(min: T, max: T) -> Self {
        Self { min, max }
    }

    /// The smallest range that holds all `values`.
    pub fn enclosing(values: impl IntoIterator<Item = T>) -> Self {
        let empty = Self::new(T::INFINITY, -T::INFINITY);
        values
            .into_iter()
            .fold(empty, |range, value| Self::new(lesser(value, range.min), greater(value, range.max)))
    }
}

/// A convex polytope, as the solver needs it. Directions may have any length and either sign.
///
/// A flat polygon should list the normals of its sides too, if it can be coplanar with the other shape.
pub trait Polytope<T: Real> {
    /// The normal of each face. Parallel faces need only one.
    fn face_normals(&self) -> impl Iterator<Item = Vector3<T>>;
    /// The direction of each edge. Parallel edges need only one.
    fn edge_directions(&self) -> impl Iterator<Item = Vector3<T>>;
    /// The range of `axis · x` over the points `x` of the polytope.
    fn project(&self, axis: &Vector3<T>) -> Interval<T>;
}

/// The separating axis of two polytopes, or their axis of least penetration.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Separation<T: Real> {
    /// A unit vector from the first polytope towards the second.
    pub normal: Vector3<T>,
    /// The gap along `normal`. When negative, it is minus the penetration depth.
    pub gap: T,
}

struct Pair<'a, A, B>(&'a A, &'a B);

impl<T: Real, A: Polytope<T>, B: Polytope<T>> AxisSet<T> for Pair<'_, A, B> {
    type Axis = Vector3<T>;

    fn offer(&self, search: &mut impl Search<T, Vector3<T>>) {
        let Self(a, b) = self;
        let mut offer = |direction| {
            if let Some(axis) = unit(&direction).map(|axis| narrow(&axis)) {
                let (on_a, on_b) = (a.project(&axis), b.project(&axis));
                let (ahead, behind) = (on_b.min - on_a.max, on_a.min - on_b.max);
                // Of two zeros `max` may give either. Adding zero makes them one.
                search.axis(if ahead >= behind { axis } else { -axis }, ahead.max(behind) + T::zero());
            }
        };
        a.face_normals().chain(b.face_normals()).for_each(|normal| offer(widen(&normal)));
        for first in a.edge_directions().map(|edge| moderated(&widen(&edge))) {
            b.edge_directions().for_each(|second| offer(stable_cross(&first, &moderated(&widen(&second)))));
        }
    }
}

/// The axis with the widest gap between `a` and `b`, in floating point. `None` if they offer no axis.
///
/// ```
/// use geom_engine::nalgebra::Vector3;
/// use geom_engine::sat::{Interval, Polytope, separation};
///
/// /// The points within an L1 distance of 1 from a centre.
/// struct Octahedron(Vector3<f64>);
///
/// impl Polytope<f64> for Octahedron {
///     fn face_normals(&self) -> impl Iterator<Item = Vector3<f64>> {
///         [[1., 1., 1.], [1., 1., -1.], [1., -1., 1.], [-1., 1., 1.]].into_iter().map(Vector3::from)
///     }
///     fn edge_directions(&self) -> impl Iterator<Item = Vector3<f64>> {
///         let edges = [[1., 1., 0.], [1., -1., 0.], [1., 0., 1.], [1., 0., -1.], [0., 1., 1.], [0., 1., -1.]];
///         edges.into_iter().map(Vector3::from)
///     }
///     fn project(&self, axis: &Vector3<f64>) -> Interval<f64> {
///         Interval::new(self.0.dot(axis) - axis.amax(), self.0.dot(axis) + axis.amax())
///     }
/// }
///
/// let found = separation(&Octahedron(Vector3::zeros()), &Octahedron(Vector3::repeat(0.5))).unwrap();
/// assert!((found.gap + 0.5 / 3.0_f64.sqrt()).abs() < 1e-15);
/// assert!((found.normal - Vector3::repeat(1.0).normalize()).norm() < 1e-15);
/// ```
pub fn separation<T: Real>(a: &impl Polytope<T>, b: &impl Polytope<T>) -> Option<Separation<T>> {
    widest_axis(&Pair(a, b), |_, gap| gap).map(|best| Separation { normal: best.axis, gap: best.gap })
}
