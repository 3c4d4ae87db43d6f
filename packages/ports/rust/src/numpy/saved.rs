//! Saved streams and sequences, in the format of spec/schemas/stream-state.schema.json.

use serde_json::Value;

use super::{Entropy, Generator, Natural, Pcg64, Position, SeedSequence};
use crate::{
    Error,
    json::{Fields, Json},
};

impl Generator {
    /// Saves the position and the seed sequence as JSON that seedpath reads in any language. Needs the feature `json`.
    ///
    /// ```
    /// use seedpath::numpy::Generator;
    ///
    /// let mut rng = Generator::new(42);
    /// rng.random();
    /// assert_eq!(Generator::from_json(&rng.to_json())?.random(), rng.random());
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        let Position { state, inc, has_uint32, uinteger } = self.bits.position();
        let has_uint32 = u8::from(has_uint32);
        let sequence = self.sequence.as_ref().map_or("null".into(), SeedSequence::to_json);
        format!(
            r#"{{"format":1,"kind":"pcg64","state":"{state}","inc":"{inc}","has_uint32":{has_uint32},"uinteger":{uinteger},"seed_sequence":{sequence}}}"#
        )
    }

    /// Restores what [`to_json`](Self::to_json) saved. Needs the feature `json`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidStreamState`] when a field is missing, unknown or out of range, and
    /// [`Error::UnsupportedStreamFormat`] when `format` is not 1.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let (position, sequence) = read_saved(json, read_stream)?;
        let sequence = sequence.map(|saved| SeedSequence::from_json(saved.0)).transpose().map_err(in_sequence)?;
        Ok(Self { bits: Pcg64::from_position(position)?, sequence })
    }
}

impl SeedSequence {
    /// Saves the sequence and its count of children as JSON. Needs the feature `json`.
    pub fn to_json(&self) -> String {
        let entropy = match self.entropy() {
            Entropy::Integer(integer) => integer.to_string().into(),
            Entropy::List(integers) => decimals(integers),
        };
        let (spawn_key, children) = (decimals(self.spawn_key()), self.children_spawned);
        format!(
            r#"{{"format":1,"kind":"seed_sequence","entropy":{entropy},"spawn_key":{spawn_key},"n_children_spawned":{children}}}"#
        )
    }

    /// Restores what [`to_json`](Self::to_json) saved. Needs the feature `json`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidStreamState`] when a field is missing, unknown or out of range, and
    /// [`Error::UnsupportedStreamFormat`] when `format` is not 1.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        read_saved(json, read_sequence)
    }
}

fn decimals(integers: &[Natural]) -> Value {
    integers.iter().map(Natural::to_string).collect()
}

/// Checks the format before `read` sees anything, because another format may have other fields.
fn read_saved<'a, T>(json: &'a str, read: fn(Fields<'a>) -> Result<T, String>) -> Result<T, Error> {
    let mut fields = Fields::parse(json).map_err(Error::InvalidStreamState)?;
    let refusal = if fields.has("format") { Error::UnsupportedStreamFormat } else { Error::InvalidStreamState };
    fields.take_format().map_err(refusal)?;
    read(fields).map_err(Error::InvalidStreamState)
}

fn in_sequence(mut error: Error) -> Error {
    if let Error::InvalidStreamState(reason) | Error::UnsupportedStreamFormat(reason) = &mut error {
        reason.insert_str(0, "in seed_sequence, ");
    }
    error
}

fn read_stream(mut fields: Fields<'_>) -> Result<(Position, Option<Json<'_>>), String> {
    read_kind(&mut fields, "pcg64")?;
    let wide = |value| natural(value)?.to_string().parse().ok();
    let position = Position {
        state: fields.read("state", "a decimal string below 2^128", wide)?,
        inc: fields.read("inc", "a decimal string below 2^128", wide)?,
        has_uint32: fields.read("has_uint32", "0 or 1", |value| value.safe_integer().filter(|&flag| flag <= 1))? == 1,
        uinteger: fields.read("uinteger", "a 32-bit word", |value| value.safe_integer()?.try_into().ok())?,
    };
    let sequence = fields.take("seed_sequence")?.unless_null();
    fields.refuse_unread()?;
    Ok((position, sequence))
}

fn read_sequence(mut fields: Fields) -> Result<SeedSequence, String> {
    read_kind(&mut fields, "seed_sequence")?;
    let entropy = fields.read("entropy", "a decimal string or a list of them", |value| {
        naturals(value).map(Entropy::List).or_else(|| natural(value).map(Entropy::Integer))
    })?;
    let spawn_key = fields.read("spawn_key", "a list of decimal strings", naturals)?;
    let children_spawned = fields.read("n_children_spawned", "an integer from 0 to 2^53 - 1", Json::safe_integer)?;
    fields.refuse_unread()?;
    let mut sequence = SeedSequence::with_spawn_key(entropy, spawn_key);
    sequence.children_spawned = children_spawned;
    Ok(sequence)
}

fn read_kind(fields: &mut Fields, kind: &str) -> Result<(), String> {
    fields.read("kind", kind, |value| (value.text()? == kind).then_some(()))
}

fn natural(value: Json) -> Option<Natural> {
    value.text()?.parse().ok()
}

fn naturals(value: Json) -> Option<Vec<Natural>> {
    value.items()?.into_iter().map(natural).collect()
}
