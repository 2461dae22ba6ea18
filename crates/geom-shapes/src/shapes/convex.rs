use super::converted_map::ConvertedMap;
use super::kind::{ConvexKind, support_of_piece};
use alloc::sync::Arc;
use core::any::Any;
use core::{fmt, marker::PhantomData};
use geom_convex::mass::Moments;
use geom_convex::tolerance::CUSTOM_TOUCH;
use geom_convex::{ConvexPiece, Core, CustomCore, Pose};
use geom_core::internal::{V, check, is_finite, narrow, sum_norm, unit, widen};
use geom_core::{Bounds, Error, MassProperties, Real, SupportMap, ToPrecision, Transform};
use nalgebra::{Isometry3, Matrix3, Point3, Vector3};

/// A speck reaches at least this many ε × its distance from its own origin. That is far more than the rounding
/// of its support points, so that the tolerance of a pair stays well under its size.
const LEAST_REACH: f64 = 32.0;

/// A shape of your own, with a pose. It has every query against every shape, to a tolerance.
///
/// ```
/// use geom_engine::prelude::*;
///
/// struct Diamond;
///
/// impl SupportMap<f64> for Diamond {
///     fn support_point(&self, direction: &Vector3<f64>) -> Point3<f64> {
///         let axis = direction.iamax();
///         Vector3::ith(axis, direction[axis].signum()).into()
///     }
/// }
///
/// let diamond = Convex::new(Diamond)?.with_pose(&Isometry3::translation(0.0, 3.0, 0.0));
/// let ground = HalfSpace::new(Point3::origin(), Vector3::y())?;
/// assert_eq!(ground.distance(&diamond), 2.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Convex<T: Real, S> {
    support_map: S,
    pose: Pose,
    /// Half the size of the local bounds, summed over the axes.
    reach: f64,
    /// That of the coarsest precision that the support points go through.
    epsilon: f64,
    scalar: PhantomData<T>,
}

impl<T: Real, S: SupportMap<T>> Convex<T, S> {
    /// Wraps a support map, at the identity pose. The map must always describe the same set.
    ///
    /// # Errors
    /// If the map returns a point that is not finite for one of the six axis directions.
    pub fn new(support_map: S) -> Result<Self, Error> {
        Self::rounded_to(support_map, T::widen(T::EPSILON))
    }

    fn rounded_to(support_map: S, epsilon: f64) -> Result<Self, Error> {
        let probe = |i: usize| {
            support_map.support_point(&Vector3::ith(i % 3, if i < 3 { T::one() } else { -T::one() }))
        };
        let extremes = [0, 1, 2, 3, 4, 5].map(probe);
        extremes.iter().try_for_each(|point| check::point("support_point", point))?;
        let (pose, reach) = Pose::around(&Bounds::from_points(&extremes));
        let reach = reach.max(LEAST_REACH * epsilon * sum_norm(&pose.pivot));
        Ok(Self { support_map, pose, reach, epsilon, scalar: PhantomData })
    }

    /// The wrapped support map, which works in the shape's own frame.
    pub fn support_map(&self) -> &S {
        &self.support_map
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.pose.isometry()
    }

    /// The shape at `pose`, whatever its pose was. A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(self, pose: &Isometry3<T>) -> Self {
        Self { pose: self.pose.replaced(pose, self.reach), ..self }
    }

    pub(crate) fn shared(self) -> Convex<T, SharedMap<T>>
    where
        S: 'static,
    {
        let Self { support_map, pose, reach, epsilon, scalar } = self;
        Convex { support_map: SharedMap(Arc::new(support_map)), pose, reach, epsilon, scalar }
    }
}

impl<T: Real, S: SupportMap<T> + Clone> Transform for Convex<T, S> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        self.clone().with_pose(&self.pose.translated(offset))
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        self.clone().with_pose(&self.pose.transformed(isometry))
    }
}

/// The map goes on working in `T`, so a widened shape keeps the tolerance of `f32`.
impl<T: Real, S: SupportMap<T> + Clone> ToPrecision for Convex<T, S> {
    type Output<U: Real> = Convex<U, ConvertedMap<T, S>>;

    fn to_precision<U: Real>(&self) -> Result<Self::Output<U>, Error> {
        let epsilon = self.epsilon.max(U::widen(U::EPSILON));
        let converted = Convex::rounded_to(ConvertedMap::new(self.support_map.clone()), epsilon)?;
        Ok(converted.with_pose(&check::convert_pose(&self.pose())?))
    }
}

impl<T: Real, S: SupportMap<T>> SupportMap<T> for Convex<T, S> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        support_of_piece(&CustomRef::new(self), direction)
    }
}

impl<T: Real, S: SupportMap<T>> CustomCore for Convex<T, S> {
    fn pose(&self) -> &Pose {
        &self.pose
    }

    fn reach(&self) -> f64 {
        self.reach
    }

    fn noise(&self) -> f64 {
        CUSTOM_TOUCH * self.epsilon * (self.reach + sum_norm(&self.pose.pivot))
    }

    fn local_support(&self, direction: &V) -> V {
        let point = self.support_map.support_point(&narrow(&unit(direction).unwrap_or(V::x())));
        // A faulty map must not put NaN into the solvers.
        if is_finite(&point.coords) { widen(&point.coords) - self.pose.pivot } else { V::zeros() }
    }

    fn moments(&self, scale: f64) -> Option<Moments> {
        let MassProperties { volume, mass, center_of_mass, inertia, .. } =
            self.support_map.known_mass_properties()?;
        let are_finite = center_of_mass.iter().chain(&inertia).chain([&volume, &mass]).all(T::is_finite);
        let per_mass = if mass.is_zero() { Matrix3::zeros() } else { inertia.map(T::widen) / T::widen(mass) };
        (are_finite && volume >= T::zero() && mass >= T::zero()).then(|| Moments {
            volume: T::widen(volume) * scale * scale * scale,
            center: widen(&center_of_mass.coords),
            spread: (Matrix3::from_diagonal_element(0.5 * per_mass.trace()) - per_mass) * scale * scale,
        })
    }
}

/// A borrowed [`Convex`] of any support map. It is a support map itself, in the world.
///
/// To get the map of your own type back from an `AnyShape`, use [`downcast_ref`](crate::AnyShape::downcast_ref).
#[derive(Clone, Copy)]
pub struct CustomRef<'a, T>(&'a dyn CustomCore, PhantomData<T>);

impl<'a, T: Real> CustomRef<'a, T> {
    pub(crate) fn new(shape: &'a Convex<T, impl SupportMap<T>>) -> Self {
        Self(shape, PhantomData)
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.0.pose().isometry()
    }

    /// The piece, for as long as the shape is borrowed.
    #[inline]
    pub(super) fn into_piece(self) -> Option<ConvexPiece<'a>> {
        self.0.pose().is_finite().then(|| ConvexPiece::new(Core::Custom(self.0)))
    }
}

impl<T: Real> ConvexKind<T> for CustomRef<'_, T> {
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        self.into_piece()
    }
}

impl<T: Real> SupportMap<T> for CustomRef<'_, T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        support_of_piece(self, direction)
    }
}

/// Two are equal only if they borrow the same `Convex`.
impl<T: Real> PartialEq for CustomRef<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::addr_eq(self.0, other.0)
    }
}

impl<T: Real> fmt::Debug for CustomRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomRef").field("pose", self.0.pose()).finish_non_exhaustive()
    }
}

/// A support map of any type. Two are equal only if they are the same one.
#[derive(Clone)]
pub(crate) struct SharedMap<T>(Arc<dyn AnyMap<T>>);

trait AnyMap<T: Real>: SupportMap<T> + Any {}

impl<T: Real, S: SupportMap<T> + Any> AnyMap<T> for S {}

impl<T: Real> SharedMap<T> {
    pub fn as_any(&self) -> &dyn Any {
        &*self.0
    }
}

impl<T: Real> SupportMap<T> for SharedMap<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        self.0.support_point(direction)
    }

    fn known_mass_properties(&self) -> Option<MassProperties<T>> {
        self.0.known_mass_properties()
    }
}

impl<T> PartialEq for SharedMap<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
