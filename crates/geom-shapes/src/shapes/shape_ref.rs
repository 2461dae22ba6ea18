use super::convex::{Convex, CustomRef};
use super::{built_in, kind};
use crate::parts::View;
use geom_convex::stance::Stance;
use geom_core::{Bounds, Real, SupportMap};
use nalgebra::Point3;

/// Writes the enum, and hands each of its variants to its kind.
macro_rules! shape_ref {
    ($($file:ident::$shape:ident: $form:ident, $storage:ident;)*) => {
        /// A borrowed shape of any kind. It has every query, so a function can take any two shapes:
        ///
        /// ```
        /// use geom_engine::prelude::*;
        ///
        /// fn is_clear<T: Real>(a: ShapeRef<'_, T>, b: ShapeRef<'_, T>) -> bool {
        ///     a.distance(&b) > T::of(0.5)
        /// }
        ///
        /// let ball = Sphere::new(Point3::new(0.0, 2.0, 0.0), 1.0)?;
        /// let ground = HalfSpace::new(Point3::origin(), Vector3::y())?;
        /// assert!(is_clear(ball.as_shape_ref(), ground.as_shape_ref()));
        /// # Ok::<(), Error>(())
        /// ```
        #[derive(Debug, Clone, Copy, PartialEq)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant borrows the shape of its name")]
        pub enum ShapeRef<'a, T: Real> {
            Point(&'a Point3<T>),
            $($shape(&'a built_in::$shape<T>),)*
            /// A [`Convex`] of any support map.
            Custom(CustomRef<'a, T>),
        }

        impl<'a, T: Real> ShapeRef<'a, T> {
            #[inline]
            pub(crate) fn view(self) -> View<'a, T> {
                match self {
                    Self::Point(point) => in_place(|| kind::convex::view(point)),
                    $(Self::$shape(shape) => in_place(|| kind::$form::view(shape)),)*
                    Self::Custom(custom) => in_place(|| custom.into_piece().map_or(View::Empty, View::Convex)),
                }
            }

            /// That of its view, but in line, where the kind is mostly known.
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub(crate) fn stance(self) -> Option<Stance> {
                match self {
                    Self::Point(point) => kind::convex::view(point).stance(),
                    $(Self::$shape(shape) => kind::$form::view(shape).stance(),)*
                    Self::Custom(_) => None,
                }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            pub(crate) fn world_bounds(self) -> Bounds<T> {
                match self {
                    Self::Point(point) => kind::convex::bounds(point),
                    $(Self::$shape(shape) => kind::$form::bounds(shape),)*
                    Self::Custom(custom) => kind::convex::bounds(&custom),
                }
            }

            /// Whether the kind is convex, even if this shape of it is empty.
            pub(crate) fn is_convex(self) -> bool {
                match self {
                    Self::Point(_) | Self::Custom(_) => true,
                    $(Self::$shape(_) => kind::$form::IS_CONVEX,)*
                }
            }
        }

        $(
            impl<T: Real> EngineShape for built_in::$shape<T> {}

            impl<T: Real> AsShapeRef<T> for built_in::$shape<T> {
                #[inline(always)]
                fn as_shape_ref(&self) -> ShapeRef<'_, T> {
                    ShapeRef::$shape(self)
                }
            }
        )*
    };
}

with_kinds!(shape_ref);

/// Seals [`AsShapeRef`]. Having no parameter, it also lets the compiler see that a user's generic type
/// is not one of these, so that the user can implement the queries for it.
#[diagnostic::on_unimplemented(
    message = "the engine has no query against `{Self}`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`",
    note = "otherwise implement `Intersect` for the pair; `mirror_intersect!` writes the other order"
)]
pub trait EngineShape {}

/// One of the engine's shapes. Each of them has every query against every other.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not one of the engine's shapes in `{T}`",
    note = "if the precisions differ, convert one shape with `to_precision`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`"
)]
pub trait AsShapeRef<T: Real>: EngineShape {
    /// Borrows the shape.
    fn as_shape_ref(&self) -> ShapeRef<'_, T>;
}

impl<T: Real> EngineShape for Point3<T> {}
impl<T: Real> EngineShape for ShapeRef<'_, T> {}
impl<T: Real, S: SupportMap<T>> EngineShape for Convex<T, S> {}

impl<T: Real> AsShapeRef<T> for Point3<T> {
    #[inline(always)]
    fn as_shape_ref(&self) -> ShapeRef<'_, T> {
        ShapeRef::Point(self)
    }
}

impl<T: Real> AsShapeRef<T> for ShapeRef<'_, T> {
    #[inline(always)]
    fn as_shape_ref(&self) -> ShapeRef<'_, T> {
        *self
    }
}

impl<T: Real, S: SupportMap<T>> AsShapeRef<T> for Convex<T, S> {
    #[inline(always)]
    fn as_shape_ref(&self) -> ShapeRef<'_, T> {
        ShapeRef::Custom(CustomRef::new(self))
    }
}

/// Has a view written straight to its place. Arms of a match would share a copy, which stalls on their stores.
#[inline(never)]
fn in_place<'a, T: Real>(view: impl FnOnce() -> View<'a, T>) -> View<'a, T> {
    view()
}
