use super::convex::SharedMap;
use super::*;
use crate::base::*;
use alloc::boxed::Box;
use core::borrow::Borrow;

/// An owned shape of any kind, custom ones included, with every query.
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// let shapes: Vec<AnyShape<f32>> = vec![Sphere::new(Point3::origin(), 1.0)?.into(), Point3::origin().into()];
/// assert!(shapes[0].intersects(&shapes[1]));
/// assert!(matches!(shapes[0].as_shape_ref(), ShapeRef::Sphere(_)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct AnyShape<T: Real>(Kind<T>);

/// Lists the kinds once. Those that carry a pose are boxed, to keep a scene of simple shapes small.
macro_rules! kinds {
    ($($kind:ident($shape:ident) in $storage:ty),* $(,)?) => {
        #[derive(Clone, PartialEq)]
        enum Kind<T: Real> {
            $($kind($storage),)*
            Custom(Box<Convex<T, SharedMap<T>>>),
        }

        $(
            impl<T: Real> From<$shape<T>> for AnyShape<T> {
                #[inline]
                fn from(shape: $shape<T>) -> Self {
                    Self(Kind::$kind(shape.into()))
                }
            }

            impl<T: Real> AsShapeRef<T> for $shape<T> {
                #[inline(always)]
                fn as_shape_ref(&self) -> ShapeRef<'_, T> {
                    ShapeRef::$kind(self)
                }
            }
        )*

        impl<T: Real> AsShapeRef<T> for AnyShape<T> {
            #[inline]
            fn as_shape_ref(&self) -> ShapeRef<'_, T> {
                match &self.0 {
                    $(Kind::$kind(shape) => ShapeRef::$kind(shape.borrow()),)*
                    Kind::Custom(shape) => shape.as_shape_ref(),
                }
            }
        }

        impl<T: Real> Transform for AnyShape<T> {
            type Output = Self;

            fn translated(&self, offset: &Vector3<T>) -> Self {
                match &self.0 {
                    $(Kind::$kind(shape) => shape.translated(offset).into(),)*
                    Kind::Custom(shape) => Self(Kind::Custom(shape.translated(offset).into())),
                }
            }

            fn transformed(&self, isometry: &Isometry3<T>) -> Self {
                match &self.0 {
                    $(Kind::$kind(shape) => shape.transformed(isometry).into(),)*
                    Kind::Custom(shape) => Self(Kind::Custom(shape.transformed(isometry).into())),
                }
            }
        }

        impl<T: Real> ToPrecision for AnyShape<T> {
            type Output<U: Real> = AnyShape<U>;

            fn to_precision<U: Real>(&self) -> Result<AnyShape<U>, Error> {
                match &self.0 {
                    $(Kind::$kind(shape) => shape.to_precision::<U>().map(AnyShape::from),)*
                    Kind::Custom(_) => Err(check::custom_shape("converted to another precision")),
                }
            }
        }
    };
}

kinds! {
    Point(Point3) in Point3<T>,
    Segment(Segment) in Segment<T>,
    Ray(Ray) in Ray<T>,
    Line(Line) in Line<T>,
    Plane(Plane) in Plane<T>,
    HalfSpace(HalfSpace) in HalfSpace<T>,
    Sphere(Sphere) in Sphere<T>,
    Capsule(Capsule) in Capsule<T>,
    Aabb(Aabb) in Aabb<T>,
    Obb(Obb) in Obb<T>,
    Triangle(Triangle) in Triangle<T>,
    ConvexHull(ConvexHull) in Box<ConvexHull<T>>,
    Cylinder(Cylinder) in Cylinder<T>,
    Cone(Cone) in Cone<T>,
    Ellipsoid(Ellipsoid) in Ellipsoid<T>,
    Rounded(Rounded) in Rounded<T>,
    TriMesh(TriMesh) in Box<TriMesh<T>>,
    Compound(Compound) in Box<Compound<T>>,
}

impl<T: Real, S: SupportMap<T> + 'static> From<Convex<T, S>> for AnyShape<T> {
    fn from(shape: Convex<T, S>) -> Self {
        Self(Kind::Custom(shape.shared().into()))
    }
}

impl<T: Real> core::fmt::Debug for AnyShape<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.as_shape_ref().fmt(f)
    }
}
