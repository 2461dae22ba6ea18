//! `AnyShape`, and the shapes that hold one.

use super::nested::{Levels, Nested, load_struct};
use crate::shapes::built_in::{Compound, Rounded, Scaled};
use crate::shapes::{AnyShape, AsShapeRef, ShapeRef, built_in};
use alloc::vec::Vec;
use core::fmt;
use geom_core::Real;
use geom_core::internal::check;
use geom_core::internal::form::{Stored, field};
use nalgebra::{Isometry3, Matrix3, Point3};
use serde::de::{self, EnumAccess, VariantAccess, Visitor};
use serde::ser::{self, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One level for each compound, two for each `Scaled` and the `Rounded` around it, and two for the innermost of those and
/// its shape.
const LEVELS: usize = Compound::<f64>::MAX_DEPTH + 2 * Scaled::<f64>::MAX_DEPTH + 2;
const SCALED_FIELDS: &[&str; 2] = &["shape", "placement"];
const ROUNDED_FIELDS: &[&str; 2] = &["shape", "radius"];
const COMPOUND_FIELDS: &[&str; 2] = &["parts", "pose"];

/// Lists the variants once, for loading and for storing. Binary formats number them in this order, after
/// `Point`, `Rounded` and `Compound`, so a new one goes at the end. One that holds a shape is marked as `nested`.
macro_rules! variants {
    (@load $value:ident, $levels:ident, $shape:ident) => {
        $value.newtype_variant::<built_in::$shape<T>>()
    };
    (@load $value:ident, $levels:ident, $shape:ident nested) => {
        $value.newtype_variant_seed(Levels::<built_in::$shape<T>>::new($levels))
    };
    ($($shape:ident $($nested:ident)?),*) => {
        #[derive(Clone, Copy, Deserialize)]
        #[serde(variant_identifier)]
        enum Variant {
            Point,
            Rounded,
            Compound,
            $($shape,)*
        }

        const VARIANTS: &[&str] = &["Point", "Rounded", "Compound", $(stringify!($shape)),*];

        impl<T: Real> Serialize for ShapeRef<'_, T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    Self::Point(point) => store_point(serializer, point),
                    Self::Rounded(shape) => store(serializer, Variant::Rounded, shape),
                    Self::Compound(shape) => store(serializer, Variant::Compound, shape),
                    $(Self::$shape(shape) => store(serializer, Variant::$shape, shape),)*
                    Self::Custom(_) | Self::Concave(_) => {
                        Err(ser::Error::custom(check::custom_shape("stored inside an AnyShape")))
                    }
                }
            }
        }

        fn load_variant<'de, T: Real, A: VariantAccess<'de>>(
            variant: Variant,
            value: A,
            levels: usize,
        ) -> Result<AnyShape<T>, A::Error> {
            match variant {
                Variant::Point => load_point(value).map(Into::into),
                Variant::Rounded => value.newtype_variant_seed(Levels::<Rounded<T>>::new(levels)).map(Into::into),
                Variant::Compound => value.newtype_variant_seed(Levels::<Compound<T>>::new(levels)).map(Into::into),
                $(Variant::$shape => variants!(@load value, levels, $shape $($nested)?).map(Into::into),)*
            }
        }
    };
}

variants!(
    Segment,
    Ray,
    Line,
    Plane,
    HalfSpace,
    Sphere,
    Capsule,
    Aabb,
    Obb,
    Triangle,
    ConvexHull,
    Cylinder,
    Cone,
    Ellipsoid,
    TriMesh,
    OneSidedMesh,
    TaperedCylinder,
    TaperedCapsule,
    Scaled nested,
    HeightField,
    Voxels
);

fn store<S: Serializer>(serializer: S, variant: Variant, value: &impl Serialize) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_variant("AnyShape", variant as u32, VARIANTS[variant as usize], value)
}

fn store_point<T: Real, S: Serializer>(serializer: S, point: &Point3<T>) -> Result<S::Ok, S::Error> {
    check::point("point", point).map_err(ser::Error::custom)?;
    store(serializer, Variant::Point, &point.to_form())
}

fn load_point<'de, T: Real, A: VariantAccess<'de>>(value: A) -> Result<Point3<T>, A::Error> {
    let point = Point3::from_form(value.newtype_variant()?);
    check::point("point", &point).map(|()| point).map_err(de::Error::custom)
}

impl<'de, T: Real> Visitor<'de> for Levels<AnyShape<T>> {
    type Value = AnyShape<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("enum AnyShape")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<AnyShape<T>, A::Error> {
        let (variant, value) = data.variant()?;
        load_variant(variant, value, self.0)
    }
}

impl<T: Real> Nested for AnyShape<T> {
    fn load<'de, D: Deserializer<'de>>(deserializer: D, levels: usize) -> Result<Self, D::Error> {
        let too_deep = || de::Error::custom(check::too_deep(Compound::<T>::MAX_DEPTH));
        let inner_levels = levels.checked_sub(1).ok_or_else(too_deep)?;
        deserializer.deserialize_enum("AnyShape", VARIANTS, Levels::<Self>::new(inner_levels))
    }
}

impl<T: Real> Nested for Rounded<T> {
    fn load<'de, D: Deserializer<'de>>(deserializer: D, levels: usize) -> Result<Self, D::Error> {
        let (shape, radius): (AnyShape<T>, _) = load_struct(deserializer, "Rounded", ROUNDED_FIELDS, levels)?;
        Self::new(shape, T::from_form(radius)).map_err(de::Error::custom)
    }
}

impl<T: Real> Nested for Compound<T> {
    fn load<'de, D: Deserializer<'de>>(deserializer: D, levels: usize) -> Result<Self, D::Error> {
        let (parts, pose): (Vec<AnyShape<T>>, _) =
            load_struct(deserializer, "Compound", COMPOUND_FIELDS, levels)?;
        let pose = Isometry3::from_form(pose);
        let compound = check::pose(&pose).and_then(|()| Self::new(parts)).map_err(de::Error::custom)?;
        Ok(compound.with_pose(&pose))
    }
}

/// What a `Scaled` does to its shape.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
struct Placement<T: Real> {
    #[serde(with = "field")]
    matrix: Matrix3<T>,
    #[serde(with = "field")]
    pose: Isometry3<T>,
}

impl<T: Real> Nested for Scaled<T> {
    fn load<'de, D: Deserializer<'de>>(deserializer: D, levels: usize) -> Result<Self, D::Error> {
        let (shape, Placement { matrix, pose }): (AnyShape<T>, _) =
            load_struct(deserializer, "Scaled", SCALED_FIELDS, levels)?;
        let scaled = check::pose(&pose).and_then(|()| Self::new(shape, matrix)).map_err(de::Error::custom)?;
        Ok(scaled.with_pose(&pose))
    }
}

fn store_struct<S: Serializer>(
    serializer: S,
    name: &'static str,
    fields: &[&'static str; 2],
    nested: &(impl Serialize + ?Sized),
    plain: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    let mut stored = serializer.serialize_struct(name, fields.len())?;
    stored.serialize_field(fields[0], nested)?;
    stored.serialize_field(fields[1], plain)?;
    stored.end()
}

impl<T: Real> Serialize for AnyShape<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_shape_ref().serialize(serializer)
    }
}

impl<T: Real> Serialize for Rounded<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        store_struct(serializer, "Rounded", ROUNDED_FIELDS, self.shape(), &self.radius().to_form())
    }
}

impl<T: Real> Serialize for Compound<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        check::pose(&self.pose()).map_err(ser::Error::custom)?;
        store_struct(serializer, "Compound", COMPOUND_FIELDS, self.parts(), &self.pose().to_form())
    }
}

impl<T: Real> Serialize for Scaled<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        check::pose(&self.pose()).map_err(ser::Error::custom)?;
        let placement = Placement { matrix: self.matrix(), pose: self.pose() };
        store_struct(serializer, "Scaled", SCALED_FIELDS, self.shape(), &placement)
    }
}

impl<'de, T: Real> Deserialize<'de> for Scaled<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(deserializer, LEVELS)
    }
}

impl<'de, T: Real> Deserialize<'de> for AnyShape<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(deserializer, LEVELS)
    }
}

impl<'de, T: Real> Deserialize<'de> for Rounded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(deserializer, LEVELS)
    }
}

impl<'de, T: Real> Deserialize<'de> for Compound<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(deserializer, LEVELS)
    }
}
