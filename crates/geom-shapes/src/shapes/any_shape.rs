use super::built_in;
use super::convex::{Convex, SharedMap};
use super::shape_ref::{AsShapeRef, EngineShape, ShapeRef};
use alloc::boxed::Box;
use core::borrow::Borrow;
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

        impl<T: Real> AsShapeRef<T> for AnyShape<T> {
            #[inline]
            fn as_shape_ref(&self) -> ShapeRef<'_, T> {
                match &self.0 {
                    $(Owned::$kind(shape) => ShapeRef::$kind(shape.borrow()),)*
                    Owned::Custom(shape) => shape.as_shape_ref(),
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
