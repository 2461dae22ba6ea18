//! The shapes that hold other shapes.
//!
//! How deep a file may nest is counted in the types, so loading stops before the stack is at risk even in a
//! format with no limit of its own.

use super::field;
use crate::base::*;
use crate::shapes::compound::MAX_DEPTH;
use crate::*;
use alloc::vec::Vec;
use core::marker::PhantomData;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Rounded",
    deny_unknown_fields,
    bound(serialize = "P: Serialize", deserialize = "P: DeserializeOwned")
)]
struct RoundedForm<T: Real, P> {
    shape: P,
    #[serde(with = "field")]
    radius: T,
}

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Compound",
    deny_unknown_fields,
    bound(serialize = "P: Serialize", deserialize = "P: DeserializeOwned")
)]
struct CompoundForm<T: Real, P> {
    parts: P,
    #[serde(with = "field")]
    pose: Isometry3<T>,
}

impl<T: Real, P: Into<AnyShape<T>>> CompoundForm<T, Vec<P>> {
    fn build(self) -> Result<Compound<T>, Error> {
        check::pose(&self.pose)?;
        Ok(Compound::new(self.parts)?.with_pose(&self.pose))
    }
}

/// Lists the variants once, with their numbers in binary formats, for loading and for storing.
macro_rules! variants {
    ($($index:literal $shape:ident),*) => {
        #[derive(Deserialize)]
        #[serde(rename = "AnyShape", bound = "P: DeserializeOwned")]
        enum ShapeForm<T: Real, P> {
            Point(#[serde(with = "field")] Point3<T>),
            Rounded(RoundedForm<T, P>),
            Compound(CompoundForm<T, Vec<P>>),
            $($shape($shape<T>),)*
        }

        impl<T: Real, P: Into<AnyShape<T>>> ShapeForm<T, P> {
            fn build(self) -> Result<AnyShape<T>, Error> {
                match self {
                    Self::Point(point) => check::point("point", &point).map(|()| point.into()),
                    Self::Rounded(form) => Rounded::new(form.shape, form.radius).map(Into::into),
                    Self::Compound(form) => form.build().map(Into::into),
                    $(Self::$shape(shape) => Ok(shape.into()),)*
                }
            }
        }

        impl<T: Real> Serialize for ShapeRef<'_, T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    Self::Point(point) => {
                        check::point("point", point).map_err(ser::Error::custom)?;
                        serializer.serialize_newtype_variant("AnyShape", 0, "Point", &wire::Wire::to_form(*point))
                    }
                    Self::Rounded(shape) => serializer.serialize_newtype_variant("AnyShape", 1, "Rounded", shape),
                    Self::Compound(shape) => serializer.serialize_newtype_variant("AnyShape", 2, "Compound", shape),
                    $(Self::$shape(shape) => serializer.serialize_newtype_variant("AnyShape", $index, stringify!($shape), shape),)*
                    Self::Custom(_) => Err(ser::Error::custom(check::custom_shape("stored inside an AnyShape"))),
                }
            }
        }
    };
}

variants!(3 Segment, 4 Ray, 5 Line, 6 Plane, 7 HalfSpace, 8 Sphere, 9 Capsule, 10 Aabb, 11 Obb, 12 Triangle,
    13 ConvexHull, 14 Cylinder, 15 Cone, 16 Ellipsoid, 17 TriMesh);

/// A loaded shape whose own parts were loaded as `P`.
struct Level<T: Real, P>(AnyShape<T>, PhantomData<P>);

/// What is past the last level. It never loads.
enum TooDeep {}

type Twice<T, P> = Level<T, Level<T, P>>;
/// One level for each compound, one for a `Rounded`, and one for the shape in that.
type Loaded<T> = Twice<T, Twice<T, Twice<T, Twice<T, Twice<T, TooDeep>>>>>;
const _: () = assert!(MAX_DEPTH + 2 == 10);

impl<T: Real, P> From<Level<T, P>> for AnyShape<T> {
    fn from(level: Level<T, P>) -> Self {
        level.0
    }
}

impl<T: Real> From<TooDeep> for AnyShape<T> {
    fn from(never: TooDeep) -> Self {
        match never {}
    }
}

impl<'de> Deserialize<'de> for TooDeep {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom(check::too_deep(MAX_DEPTH)))
    }
}

impl<'de, T: Real, P: DeserializeOwned + Into<AnyShape<T>>> Deserialize<'de> for Level<T, P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ShapeForm::<T, P>::deserialize(deserializer)?
            .build()
            .map(|shape| Self(shape, PhantomData))
            .map_err(de::Error::custom)
    }
}

impl<T: Real> Serialize for AnyShape<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_shape_ref().serialize(serializer)
    }
}

impl<'de, T: Real> Deserialize<'de> for AnyShape<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Loaded::<T>::deserialize(deserializer).map(Into::into)
    }
}

impl<T: Real> Serialize for Rounded<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RoundedForm { shape: self.shape(), radius: self.radius() }.serialize(serializer)
    }
}

impl<'de, T: Real> Deserialize<'de> for Rounded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = RoundedForm::<T, AnyShape<T>>::deserialize(deserializer)?;
        Self::new(form.shape, form.radius).map_err(de::Error::custom)
    }
}

impl<T: Real> Serialize for Compound<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        check::pose(&self.pose()).map_err(ser::Error::custom)?;
        CompoundForm { parts: self.parts(), pose: self.pose() }.serialize(serializer)
    }
}

impl<'de, T: Real> Deserialize<'de> for Compound<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        CompoundForm::<T, Vec<AnyShape<T>>>::deserialize(deserializer)?.build().map_err(de::Error::custom)
    }
}
