//! A shape with a user's data beside it.

use super::ray::RayCast;
use crate::shapes::built_in::Ray;
use crate::shapes::{AsShapeRef, EngineShape, ShapeRef};
use alloc::vec::Vec;
use geom_core::internal::{Footing, ShapeStance};
use geom_core::{
    Bounds, ClosestPoints, Collide, Contact, Distance, Error, Impact, Intersect, Manifold, Manifolds,
    PairCache, RayHit, Real, Shape, Surface, Sweep, SweepOptions, ToPrecision, Transform,
};
use nalgebra::{Isometry3, Point3, Vector3};

/// Any shape, with data of your own beside it. It has every query that the shape has, and gives the same answers.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let mut scene = Scene::new();
/// scene.insert(Tagged::new(Sphere::new(Point3::new(0.0, 0.0, 5.0), 1.0)?, "the red ball"))?;
/// let found = scene.ray_cast(&Ray::new(Point3::origin(), Vector3::z())?, f64::INFINITY).unwrap();
/// assert_eq!(scene.get(found.id).unwrap().data, "the red ball");
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Tagged<S, D> {
    /// The shape.
    pub shape: S,
    /// Your data. Moving the shape clones it.
    pub data: D,
}

impl<S, D> Tagged<S, D> {
    /// A shape and its data.
    pub const fn new(shape: S, data: D) -> Self {
        Self { shape, data }
    }
}

impl<S: EngineShape, D> EngineShape for Tagged<S, D> {}

impl<T: Real, S: AsShapeRef<T>, D> AsShapeRef<T> for Tagged<S, D> {
    #[inline(always)]
    fn as_shape_ref(&self) -> ShapeRef<'_, T> {
        self.shape.as_shape_ref()
    }
}

/// Writes methods that hand their arguments to the shape.
macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        fn $name(&self, $($argument: $type),*) $(-> $result)? {
            self.shape.$name($($argument),*)
        }
    )*};
}

impl<T: Real, S: Shape<Scalar = T>, D: Send + Sync> Shape for Tagged<S, D> {
    type Scalar = T;

    forward! {
        bounds() -> Bounds<T>;
        closest_point(point: &Point3<T>) -> Point3<T>;
        contains_point(point: &Point3<T>) -> bool;
        distance_to_point(point: &Point3<T>) -> T;
        contains_point_within(point: &Point3<T>, tolerance: T) -> bool;
        contains_point_approx(point: &Point3<T>) -> bool;
        vacant_at() -> Option<Point3<T>>;
        shape_stance() -> Option<ShapeStance>;
    }
}

impl<T: Real, S: Surface<Scalar = T>, D: Send + Sync> Surface for Tagged<S, D> {
    forward! {
        signed_distance(point: &Point3<T>) -> T;
        closest_surface_point(point: &Point3<T>) -> Point3<T>;
    }
}

impl<T: Real, S: RayCast<Scalar = T>, D: Send + Sync> RayCast for Tagged<S, D> {
    forward! {
        ray_cast(ray: &Ray<T>, max_t: T) -> Option<RayHit<T>>;
    }
}

impl<B: ?Sized, S: Intersect<B>, D: Send + Sync> Intersect<B> for Tagged<S, D> {
    forward! {
        intersects(other: &B) -> bool;
    }
}

impl<T: Real, B: ?Sized, S: Distance<B, Scalar = T>, D: Send + Sync> Distance<B> for Tagged<S, D> {
    forward! {
        distance(other: &B) -> T;
        closest_points(other: &B) -> ClosestPoints<T>;
        is_within(other: &B, distance: T) -> bool;
    }
}

impl<T: Real, B: ?Sized, S: Collide<B, Scalar = T>, D: Send + Sync> Collide<B> for Tagged<S, D> {
    forward! {
        contact(other: &B, margin: T) -> Option<Contact<T>>;
        contact_cached(other: &B, margin: T, cache: &mut PairCache<T>) -> Option<Contact<T>>;
    }
}

impl<T: Real, B: ?Sized, S: Manifolds<B, Scalar = T>, D: Send + Sync> Manifolds<B> for Tagged<S, D> {
    forward! {
        manifolds(other: &B, margin: T, manifolds: &mut Vec<Manifold<T>>);
        manifolds_cached(other: &B, margin: T, cache: &mut PairCache<T>, manifolds: &mut Vec<Manifold<T>>);
    }
}

impl<T: Real, B: ?Sized, S: Sweep<B, Scalar = T>, D: Send + Sync> Sweep<B> for Tagged<S, D> {
    forward! {
        sweep_with(displacement: &Vector3<T>, other: &B, options: SweepOptions<T>) -> Option<Impact<T>>;
        swept_by(moving: &B, displacement: &Vector3<T>, options: SweepOptions<T>, footing: &Footing) -> Option<Impact<T>>;
    }

    fn footing_among(obstacles: &[&Self], moving: &B, options: SweepOptions<T>) -> Footing {
        S::footing_among(&untagged(obstacles), moving, options)
    }

    fn swept_at_seam(
        obstacles: &[&Self],
        moving: &B,
        displacement: &Vector3<T>,
        options: SweepOptions<T>,
        footing: &Footing,
        impact: Impact<T>,
    ) -> Option<(usize, Impact<T>)> {
        S::swept_at_seam(&untagged(obstacles), moving, displacement, options, footing, impact)
    }
}

fn untagged<'a, S, D>(all: &[&'a Tagged<S, D>]) -> Vec<&'a S> {
    all.iter().map(|tagged| &tagged.shape).collect()
}

impl<T: Real, S: Transform<Scalar = T>, D: Clone + Send + Sync> Transform for Tagged<S, D> {
    type Output = Tagged<S::Output, D>;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self::new(self.shape.translated(offset), self.data.clone())
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self::Output {
        Tagged::new(self.shape.transformed(isometry), self.data.clone())
    }
}

impl<S: ToPrecision, D: Clone + Send + Sync> ToPrecision for Tagged<S, D> {
    type Output<U: Real> = Tagged<S::Output<U>, D>;

    fn to_precision<U: Real>(&self) -> Result<Self::Output<U>, Error> {
        Ok(Tagged::new(self.shape.to_precision::<U>()?, self.data.clone()))
    }
}
