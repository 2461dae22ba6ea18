//! How numbers and vectors are stored, for any `T: Real`, with no serde bound on `T`.

use crate::{FeatureId, Part, Real};
use alloc::{string::String, vec::Vec};
use core::fmt;
use nalgebra::{Isometry3, Matrix3, Point3, Quaternion, UnitQuaternion, Vector2, Vector3};
pub use serde;
use serde::de::{self, DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A field's type and the form that it is stored in.
pub trait Stored: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Self::Form;
    fn from_form(form: Self::Form) -> Self;
}

/// A float. Text formats get the exact value as an `f64`, and words for what JSON cannot write.
pub struct StoredFloat<T>(T);

impl<T: Real> Serialize for StoredFloat<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (T::widen(self.0), serializer.is_human_readable()) {
            (value, false) if T::IS_SINGLE => serializer.serialize_f32(value as f32),
            (f64::INFINITY, true) => serializer.serialize_str("inf"),
            (f64::NEG_INFINITY, true) => serializer.serialize_str("-inf"),
            (value, true) if value.is_nan() => serializer.serialize_str("NaN"),
            (value, _) => serializer.serialize_f64(value),
        }
    }
}

/// With its `arbitrary_precision` feature, which any crate in a build can turn on, serde_json hands over a
/// number as a map from this key to the digits.
const JSON_NUMBER_KEY: &str = "$serde_json::private::Number";

struct FloatVisitor;

impl<'de> Visitor<'de> for FloatVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }
    fn visit_f64<E>(self, value: f64) -> Result<f64, E> {
        Ok(value)
    }
    fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }
    fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
        Ok(value as f64)
    }
    fn visit_i128<E>(self, value: i128) -> Result<f64, E> {
        Ok(value as f64)
    }
    fn visit_u128<E>(self, value: u128) -> Result<f64, E> {
        Ok(value as f64)
    }
    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<f64, A::Error> {
        if entries.next_key::<String>()?.as_deref() != Some(JSON_NUMBER_KEY) {
            return Err(de::Error::invalid_type(de::Unexpected::Map, &self));
        }
        self.visit_str(&entries.next_value::<String>()?)
    }
    fn visit_str<E: de::Error>(self, word: &str) -> Result<f64, E> {
        word.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(word), &self))
    }
}

impl<'de, T: Real> Deserialize<'de> for StoredFloat<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = match (deserializer.is_human_readable(), T::IS_SINGLE) {
            (true, _) => deserializer.deserialize_any(FloatVisitor),
            (false, true) => deserializer.deserialize_f32(FloatVisitor),
            (false, false) => deserializer.deserialize_f64(FloatVisitor),
        };
        value.map(|value| Self(T::of(value)))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "", rename = "Pose", deny_unknown_fields)]
pub struct PoseForm<T: Real> {
    translation: [StoredFloat<T>; 3],
    rotation: [StoredFloat<T>; 4],
}

macro_rules! stored_as {
    ($([$($generics:tt)*] $type:ty as $form:ty: |$value:ident| $to:expr, |$stored:ident| $from:expr;)*) => {$(
        impl<$($generics)*> Stored for $type {
            type Form = $form;

            fn to_form(&self) -> $form {
                let $value = self;
                $to
            }
            fn from_form($stored: $form) -> Self {
                $from
            }
        }
    )*};
}

stored_as! {
    [T: Real] T as StoredFloat<T>: |x| StoredFloat(*x), |form| form.0;
    [T: Real] Vector2<T> as [StoredFloat<T>; 2]: |v| [v.x, v.y].map(StoredFloat), |form| form.map(|x| x.0).into();
    [T: Real] Vector3<T> as [StoredFloat<T>; 3]: |v| [v.x, v.y, v.z].map(StoredFloat), |form| form.map(|x| x.0).into();
    [T: Real] Point3<T> as [StoredFloat<T>; 3]: |p| p.coords.to_form(), |form| Vector3::from_form(form).into();
    [T: Real] UnitQuaternion<T> as [StoredFloat<T>; 4]:
        |q| [q.i, q.j, q.k, q.w].map(StoredFloat),
        |form| UnitQuaternion::new_unchecked(Quaternion::from(form.map(|x| x.0)));
    [T: Real] Matrix3<T> as [[StoredFloat<T>; 3]; 3]:
        |m| m.data.0.map(|column| column.map(StoredFloat)),
        |form| form.map(|column| column.map(|x| x.0)).into();
    [T: Real] Isometry3<T> as PoseForm<T>:
        |pose| PoseForm { translation: pose.translation.vector.to_form(), rotation: pose.rotation.to_form() },
        |form| Isometry3::from_parts(Vector3::from_form(form.translation).into(), Stored::from_form(form.rotation));
    [W: Stored] Vec<W> as Vec<W::Form>:
        |list| list.iter().map(W::to_form).collect(),
        |form| form.into_iter().map(W::from_form).collect();
    [] bool as bool: |x| *x, |form| form;
    [] u32 as u32: |x| *x, |form| form;
    [] [u32; 2] as [u32; 2]: |x| *x, |form| form;
    [] ([i32; 3], [u32; 2]) as ([i32; 3], [u32; 2]): |x| *x, |form| form;
    [] [u32; 3] as [u32; 3]: |x| *x, |form| form;
    [] Part as [u32; 2]: |part| [part.index, part.inner], |form| Part::new(form[0], form[1]);
    [] FeatureId as u64: |id| id.to_bits(), |form| FeatureId::new(form);
    [T: Real] crate::ManifoldPoint<T> as Self: |point| *point, |form| form;
}

/// Implements serde's traits through a struct of named fields: `name: Type = how to get it from the value`.
/// Loading ends in `$build`, a `Result`. `$guard`, another, can refuse to store the value.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_by_fields {
    ($name:ident as $text:literal { $($field:ident: $type:ty),* }) => {
        $crate::serde_by_fields!($name as $text |value| Ok::<(), $crate::Error>(()), { $($field: $type = value.$field),* } => Ok::<_, $crate::Error>(Self { $($field),* }));
    };
    ($name:ident as $text:literal |$value:ident| $guard:expr, { $($field:ident: $type:ty = $get:expr),* } => $build:expr) => {
        const _: () = {
            use $crate::internal::form::{Stored, serde};

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(bound = "", rename = $text, deny_unknown_fields)]
            struct Form<T: $crate::Real> {
                $($field: <$type as Stored>::Form,)*
            }

            impl<T: $crate::Real> serde::Serialize for $name<T> {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let $value = self;
                    $guard.map_err(serde::ser::Error::custom)?;
                    Form::<T> { $($field: <$type as Stored>::to_form(&$get),)* }.serialize(serializer)
                }
            }

            impl<'de, T: $crate::Real> serde::Deserialize<'de> for $name<T> {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let form = Form::<T>::deserialize(deserializer)?;
                    $(let $field = <$type as Stored>::from_form(form.$field);)*
                    $build.map_err(serde::de::Error::custom)
                }
            }
        };
    };
}

/// The `with` module for a field that has a [`Stored`] form.
pub mod field {
    use super::Stored;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<W: Stored, S: Serializer>(value: &W, serializer: S) -> Result<S::Ok, S::Error> {
        value.to_form().serialize(serializer)
    }

    pub fn deserialize<'de, W: Stored, D: Deserializer<'de>>(deserializer: D) -> Result<W, D::Error> {
        W::Form::deserialize(deserializer).map(W::from_form)
    }
}
