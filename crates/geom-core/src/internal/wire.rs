//! How numbers and vectors are stored, for any `T: Real`, with no serde bound on `T`.

use crate::{FeatureId, Part, Real};
use alloc::vec::Vec;
use core::fmt;
use nalgebra::{Isometry3, Matrix3, Point3, Quaternion, UnitQuaternion, Vector3};
pub use serde;
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A field's type and the form that it is stored in.
pub trait Wire: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Self::Form;
    fn from_form(form: Self::Form) -> Self;
}

/// A float. Text formats get the exact value as an `f64`, and words for what JSON cannot write.
pub struct Number<T>(T);

impl<T: Real> Serialize for Number<T> {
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

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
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
    fn visit_str<E: de::Error>(self, word: &str) -> Result<f64, E> {
        word.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(word), &self))
    }
}

impl<'de, T: Real> Deserialize<'de> for Number<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = match (deserializer.is_human_readable(), T::IS_SINGLE) {
            (true, _) => deserializer.deserialize_any(NumberVisitor),
            (false, true) => deserializer.deserialize_f32(NumberVisitor),
            (false, false) => deserializer.deserialize_f64(NumberVisitor),
        };
        value.map(|value| Self(T::of(value)))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "", rename = "Pose", deny_unknown_fields)]
pub struct PoseForm<T: Real> {
    translation: [Number<T>; 3],
    rotation: [Number<T>; 4],
}

macro_rules! wires {
    ($([$($generics:tt)*] $type:ty as $form:ty: |$value:ident| $to:expr, |$stored:ident| $from:expr;)*) => {$(
        impl<$($generics)*> Wire for $type {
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

wires! {
    [T: Real] T as Number<T>: |x| Number(*x), |form| form.0;
    [T: Real] Vector3<T> as [Number<T>; 3]: |v| [v.x, v.y, v.z].map(Number), |form| form.map(|x| x.0).into();
    [T: Real] Point3<T> as [Number<T>; 3]: |p| p.coords.to_form(), |form| Vector3::from_form(form).into();
    [T: Real] UnitQuaternion<T> as [Number<T>; 4]:
        |q| [q.i, q.j, q.k, q.w].map(Number),
        |form| UnitQuaternion::new_unchecked(Quaternion::from(form.map(|x| x.0)));
    [T: Real] Matrix3<T> as [[Number<T>; 3]; 3]:
        |m| m.data.0.map(|column| column.map(Number)),
        |form| form.map(|column| column.map(|x| x.0)).into();
    [T: Real] Isometry3<T> as PoseForm<T>:
        |pose| PoseForm { translation: pose.translation.vector.to_form(), rotation: pose.rotation.to_form() },
        |form| Isometry3::from_parts(Vector3::from_form(form.translation).into(), Wire::from_form(form.rotation));
    [W: Wire] Vec<W> as Vec<W::Form>:
        |list| list.iter().map(W::to_form).collect(),
        |form| form.into_iter().map(W::from_form).collect();
    [] bool as bool: |x| *x, |form| form;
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
            use $crate::internal::wire::{Wire, serde};

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(bound = "", rename = $text, deny_unknown_fields)]
            struct Form<T: $crate::Real> {
                $($field: <$type as Wire>::Form,)*
            }

            impl<T: $crate::Real> serde::Serialize for $name<T> {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let $value = self;
                    $guard.map_err(serde::ser::Error::custom)?;
                    Form::<T> { $($field: <$type as Wire>::to_form(&$get),)* }.serialize(serializer)
                }
            }

            impl<'de, T: $crate::Real> serde::Deserialize<'de> for $name<T> {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let form = Form::<T>::deserialize(deserializer)?;
                    $(let $field = <$type as Wire>::from_form(form.$field);)*
                    $build.map_err(serde::de::Error::custom)
                }
            }
        };
    };
}
