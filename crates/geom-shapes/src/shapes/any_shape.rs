use super::built_in;
use super::convex::{Convex, SharedMap};
use super::shape_ref::{AsShapeRef, EngineShape, ShapeRef};
use alloc::boxed::Box;
use core::any::Any;
use core::borrow::{Borrow, BorrowMut};
use geom_core::internal::check;
use geom_core::{Error, Real, SupportMap, ToPrecision, Transform};
use nalgebra::{Isometry3, Point3, Vector3};

/// An owned shape of any kind, custom ones included, with every query.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let shapes: Vec<AnyShape<f32>> = vec![Sphere::new(Point3::origin(), 1.0)?.into(), Point3::origin().into()];
/// assert!(shapes[0].intersects(&shapes[1]));
/// assert!(matches!(shapes[0].as_shape_ref(), ShapeRef::Sphere(_)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct AnyShape<T: Real>(Owned<T>);

/// How a small shape is held.
type Inline<S> = S;

/// Writes the enum, and forwards each trait to its variants.
macro_rules! any_shape {
    ($($file:ident::$shape:ident: $form:ident, $storage:ident;)*) => {
        any_shape!(Point(Point3<T>) in Inline $(, $shape(built_in::$shape<T>) in $storage)*);
    };
    ($($kind:ident($shape:ty) in $storage:ident),*) => {
        #[derive(Clone, PartialEq)]
        enum Owned<T: Real> {
            $($kind($storage<$shape>),)*
            Custom(Box<Convex<T, SharedMap<T>>>),
        }

        $(
            impl<T: Real> From<$shape> for AnyShape<T> {
                #[inline]
                fn from(shape: $shape) -> Self {
                    Self(Owned::$kind(shape.into()))
                }
            }
        )*

        impl<T: Real> AnyShape<T> {
            /// The shape if it is an `S`, such as `Sphere<T>`. For a [`Convex`], `S` is the type of its support map, and
            /// the pose is in its [`ShapeRef::Custom`].
            ///
            /// ```
            /// use geom_engine::prelude::*;
            ///
            /// struct Dot(Point3<f64>);
            ///
            /// impl SupportMap<f64> for Dot {
            ///     fn support_point(&self, _: &Vector3<f64>) -> Point3<f64> {
            ///         self.0
            ///     }
            /// }
            ///
            /// let shape = AnyShape::from(Convex::new(Dot(Point3::new(1.0, 2.0, 3.0)))?);
            /// assert_eq!(shape.downcast_ref::<Dot>().unwrap().0.z, 3.0);
            /// assert!(shape.downcast_ref::<Sphere<f64>>().is_none());
            /// # Ok::<(), Error>(())
            /// ```
            pub fn downcast_ref<S: Any>(&self) -> Option<&S> {
                let held: &dyn Any = match &self.0 {
                    $(Owned::$kind(shape) => Borrow::<$shape>::borrow(shape),)*
                    Owned::Custom(shape) => shape.support_map().as_any(),
                };
                held.downcast_ref()
            }

            /// The shape if it is an `S`, to be edited in place. The support map of a [`Convex`] cannot be.
            pub fn downcast_mut<S: Any>(&mut self) -> Option<&mut S> {
                let held: &mut dyn Any = match &mut self.0 {
                    $(Owned::$kind(shape) => BorrowMut::<$shape>::borrow_mut(shape),)*
                    Owned::Custom(_) => return None,
                };
                held.downcast_mut()
            }
        }

        impl<T: Real> AsShapeRef<T> for AnyShape<T> {
            #[inline]
            fn as_shape_ref(&self) -> ShapeRef<'_, T> {
                match &self.0 {
                    $(Owned::$kind(shape) => ShapeRef::$kind(shape.borrow()),)*
                    Owned::Custom(shape) => shape.as_shape_ref(),
                }
            }
        }

        /// It fails for a [`Convex`], whose type the borrow has forgotten.
        impl<T: Real> TryFrom<ShapeRef<'_, T>> for AnyShape<T> {
            type Error = Error;

            #[allow(clippy::clone_on_copy, reason = "only some kinds are `Copy`")]
            fn try_from(shape: ShapeRef<'_, T>) -> Result<Self, Error> {
                match shape {
                    $(ShapeRef::$kind(shape) => Ok(shape.clone().into()),)*
                    ShapeRef::Custom(_) => Err(check::custom_shape("copied from a ShapeRef")),
                }
            }
        }

        impl<T: Real> Transform for AnyShape<T> {
            type Output = Self;

            fn translated(&self, offset: &Vector3<T>) -> Self {
                match &self.0 {
                    $(Owned::$kind(shape) => shape.translated(offset).into(),)*
                    Owned::Custom(shape) => Self(Owned::Custom(shape.translated(offset).into())),
                }
            }

            fn transformed(&self, isometry: &Isometry3<T>) -> Self {
                match &self.0 {
                    $(Owned::$kind(shape) => shape.transformed(isometry).into(),)*
                    Owned::Custom(shape) => Self(Owned::Custom(shape.transformed(isometry).into())),
                }
            }
        }

        impl<T: Real> ToPrecision for AnyShape<T> {
            type Output<U: Real> = AnyShape<U>;

            fn to_precision<U: Real>(&self) -> Result<AnyShape<U>, Error> {
                match &self.0 {
                    $(Owned::$kind(shape) => shape.to_precision::<U>().map(AnyShape::from),)*
                    Owned::Custom(_) => Err(check::custom_shape("converted to another precision")),
                }
            }
        }
    };
}

with_kinds!(any_shape);

impl<T: Real> AnyShape<T> {
    /// The same, but at the identity pose if it is a [`Convex`].
    pub(crate) fn custom_at_home(&self) -> Self {
        let Owned::Custom(shape) = &self.0 else { return self.clone() };
        Self(Owned::Custom((**shape).clone().with_pose(&Isometry3::identity()).into()))
    }
}

impl<T: Real> EngineShape for AnyShape<T> {}

impl<T: Real, S: SupportMap<T> + 'static> From<Convex<T, S>> for AnyShape<T> {
    fn from(shape: Convex<T, S>) -> Self {
        Self(Owned::Custom(shape.shared().into()))
    }
}

impl<T: Real> core::fmt::Debug for AnyShape<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.as_shape_ref().fmt(f)
    }
}
