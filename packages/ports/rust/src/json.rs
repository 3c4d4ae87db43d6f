//! Reads the objects of the stored formats. A failure is its reason as text, which each format turns into its own error.
//!
//! Members stay unparsed until they are asked for. So no number passes through a float, and nothing in a member that
//! the reader ignores, such as a lone surrogate, can fail it.

use std::{collections::BTreeMap, fmt};

use serde_core::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::{error::quote, integer::safe};

/// The JSON text of one value.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a>(pub(crate) &'a str);

impl<'a> Json<'a> {
    pub(crate) fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    /// A string, unless it has the escape of a lone surrogate.
    pub(crate) fn text(self) -> Option<String> {
        serde_json::from_str(self.0).ok()
    }

    /// The plain decimal spelling of a number that has neither a point nor an exponent.
    pub(crate) fn decimal(self) -> Option<&'a str> {
        let is_integer = self.0.bytes().all(|byte| byte == b'-' || byte.is_ascii_digit());
        is_integer.then_some(if self.0 == "-0" { "0" } else { self.0 })
    }

    /// A number that is an integer from 0 to 2^53 - 1.
    pub(crate) fn safe_integer(self) -> Option<u64> {
        safe(self.decimal()?.parse::<u64>().ok()?)
    }

    pub(crate) fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.0).ok()?;
        Some(items.into_iter().map(|item| Self(item.get())).collect())
    }

    pub(crate) fn unless_null(self) -> Option<Self> {
        (self.0 != "null").then_some(self)
    }
}

/// The members of an object that have not been read yet. Of a repeated key, the last counts.
#[derive(Default)]
pub(crate) struct Fields<'a> {
    members: BTreeMap<String, Json<'a>>,
    /// Whether there is also a key with a lone surrogate, which no `String` can hold.
    has_malformed_key: bool,
}

impl<'a> Fields<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, String> {
        // The parser's own message can hold the whole input, so only its position is passed on.
        serde_json::from_str(text).map_err(|error| format!("it is not a JSON object (see column {})", error.column()))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.members.contains_key(key)
    }

    pub(crate) fn take(&mut self, key: &str) -> Result<Json<'a>, String> {
        self.members.remove(key).ok_or_else(|| format!("{key} is missing"))
    }

    /// Takes a member and converts it. `expected` says what `convert` accepts.
    pub(crate) fn read<T>(
        &mut self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(Json<'a>) -> Option<T>,
    ) -> Result<T, String> {
        convert(self.take(key)?).ok_or_else(|| format!("{key} is not {expected}"))
    }

    pub(crate) fn read_or_null<T>(
        &mut self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(Json<'a>) -> Option<T>,
    ) -> Result<Option<T>, String> {
        self.read(key, expected, |value| value.unless_null().map_or(Some(None), |value| convert(value).map(Some)))
    }

    pub(crate) fn take_format(&mut self) -> Result<(), String> {
        match self.take("format")? {
            Json("1") => Ok(()),
            Json(other) => {
                Err(format!("format is the JSON {}, and this release reads only the number 1", quote(other)))
            }
        }
    }

    /// The unread members, unless one has a malformed key.
    pub(crate) fn into_members(self) -> Option<BTreeMap<String, Json<'a>>> {
        (!self.has_malformed_key).then_some(self.members)
    }

    pub(crate) fn refuse_unread(self) -> Result<(), String> {
        let unread = self.into_members().ok_or("a key has a lone surrogate")?;
        unread.keys().next().map_or(Ok(()), |key| Err(format!("the field {} is unknown", quote(key))))
    }
}

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut members: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            match Json(key.get()).text() {
                Some(key) => _ = self.members.insert(key, Json(value.get())),
                None => self.has_malformed_key = true,
            }
        }
        Ok(self)
    }
}
