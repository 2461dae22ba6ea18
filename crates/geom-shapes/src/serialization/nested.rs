//! Loading with a limit on how deep shapes may be inside one another, so that it stops before the stack is
//! at risk even in a format with no limit of its own. serde's derive cannot carry such a count.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A value that can hold shapes.
pub trait Nested: Sized {
    /// Loads it, with at most `levels` shapes inside one another.
    fn load<'de, D: Deserializer<'de>>(deserializer: D, levels: usize) -> Result<Self, D::Error>;
}

/// The count of levels that are left, for loading an `N`.
pub struct Levels<N>(pub usize, PhantomData<N>);

impl<N> Levels<N> {
    pub fn new(levels: usize) -> Self {
        Self(levels, PhantomData)
    }
}

impl<'de, N: Nested> DeserializeSeed<'de> for Levels<N> {
    type Value = N;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<N, D::Error> {
        N::load(deserializer, self.0)
    }
}

impl<N: Nested> Nested for Vec<N> {
    fn load<'de, D: Deserializer<'de>>(deserializer: D, levels: usize) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Levels::<Self>::new(levels))
    }
}

impl<'de, N: Nested> Visitor<'de> for Levels<Vec<N>> {
    type Value = Vec<N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<N>, A::Error> {
        core::iter::from_fn(|| items.next_element_seed(Levels::new(self.0)).transpose()).collect()
    }
}

/// Loads a struct of two fields, of which the first is nested and the second is plain.
pub fn load_struct<'de, D: Deserializer<'de>, N: Nested, P: Deserialize<'de>>(
    deserializer: D,
    name: &'static str,
    fields: &'static [&'static str; 2],
    levels: usize,
) -> Result<(N, P), D::Error> {
    deserializer.deserialize_struct(name, fields, TwoFields { name, fields, levels, value: PhantomData })
}

struct TwoFields<N, P> {
    name: &'static str,
    fields: &'static [&'static str; 2],
    levels: usize,
    value: PhantomData<(N, P)>,
}

impl<'de, N: Nested, P: Deserialize<'de>> Visitor<'de> for TwoFields<N, P> {
    type Value = (N, P);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", self.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(N, P), A::Error> {
        let too_few = |len| de::Error::invalid_length(len, &self);
        let nested = values.next_element_seed(Levels::new(self.levels))?.ok_or_else(|| too_few(0))?;
        Ok((nested, values.next_element()?.ok_or_else(|| too_few(1))?))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(N, P), A::Error> {
        let (mut nested, mut plain) = (None, None);
        while let Some(field) = entries.next_key_seed(FieldName(self.fields))? {
            match field {
                0 if nested.is_none() => nested = Some(entries.next_value_seed(Levels::new(self.levels))?),
                1 if plain.is_none() => plain = Some(entries.next_value()?),
                _ => return Err(de::Error::duplicate_field(self.fields[field])),
            }
        }
        let missing = |field: usize| de::Error::missing_field(self.fields[field]);
        Ok((nested.ok_or_else(|| missing(0))?, plain.ok_or_else(|| missing(1))?))
    }
}

/// Loads the position of one of these names, which a format may give as text, bytes or a number.
struct FieldName(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for FieldName {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldName {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_u64<E: de::Error>(self, position: u64) -> Result<usize, E> {
        let is_known = position < self.0.len() as u64;
        is_known
            .then_some(position as usize)
            .ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(position), &self))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        self.0.iter().position(|known| *known == name).ok_or_else(|| E::unknown_field(name, self.0))
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<usize, E> {
        self.visit_str(&alloc::string::String::from_utf8_lossy(name))
    }
}
