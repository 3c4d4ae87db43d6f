//! Reads a manifest, by the rules manifest-13 and manifest-14.

use std::collections::BTreeMap;

use crate::{
    Error, GlobalSeed, Scheme,
    error::quote,
    json::{Fields, Json},
};

/// One line of a manifest: the seeds of one task in one repetition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ManifestRow {
    /// `None` for the scheme `custom`, whose generator computed its own seeds.
    pub scheme: Option<Scheme>,
    /// `None` when seeding was disabled.
    pub global_seed: Option<GlobalSeed>,
    /// The task's id.
    pub task: String,
    /// `None` when the task had no repetition.
    pub repetition: Option<u64>,
    /// The seeds of this repetition, by full path.
    pub seeds: BTreeMap<String, u64>,
    /// The seeds that all the task's repetitions share, by full path.
    pub constant_seeds: BTreeMap<String, u64>,
}

/// Gives the rows of a manifest from any language, in the order of its lines. It does not derive the seeds again to check
/// them. Needs the feature `json`.
///
/// ```
/// let rows = seedpath::read_manifest(
///     r#"{"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":0,"seeds":{"agent":1353160734},"constant_seeds":{}}"#,
/// )?;
/// assert_eq!(rows[0].seeds["agent"], 1353160734);
/// # Ok::<(), seedpath::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::InvalidManifestLine`] for the first line that is damaged or has an unknown `format`.
pub fn read_manifest(text: &str) -> Result<Vec<ManifestRow>, Error> {
    let lines = text.strip_prefix('\u{feff}').unwrap_or(text).lines().zip(1..);
    lines
        .filter(|(json, _)| !json.trim_matches([' ', '\t']).is_empty())
        .map(|(json, line)| {
            row(json).map_err(|Damage { code, reason }| Error::InvalidManifestLine { line, code, reason })
        })
        .collect()
}

/// What is wrong with a line. A bare reason has the code `invalid-input`.
struct Damage {
    code: &'static str,
    reason: String,
}

impl From<String> for Damage {
    fn from(reason: String) -> Self {
        Self { code: "invalid-input", reason }
    }
}

fn row(json: &str) -> Result<ManifestRow, Damage> {
    let mut fields = Fields::parse(json)?;
    fields.take_format().map_err(|reason| Damage { code: "unsupported-format", reason })?;
    Ok(ManifestRow {
        scheme: fields.read("scheme", "classic, wide or custom", |value| match value.text()?.as_str() {
            "custom" => Some(None),
            name => name.parse().ok().map(Some),
        })?,
        global_seed: fields.read_or_null("global_seed", "a plain decimal integer", |value| match value.decimal() {
            Some(decimal) => decimal.parse().ok(),
            // The schema's pattern for a string leaves out 0.
            None => value.text().filter(|text| text != "0")?.parse().ok(),
        })?,
        task: task(fields.read("task_id", "a string", |value| value.is_string().then_some(value))?)?,
        repetition: fields.read_or_null("rep_index", "an integer from 0 to 2^53 - 1", Json::safe_integer)?,
        seeds: seeds_by_path(&mut fields, "seeds")?,
        constant_seeds: seeds_by_path(&mut fields, "constant_seeds")?,
    })
}

fn task(string: Json) -> Result<String, Damage> {
    string.text().ok_or_else(|| lone_surrogate("task_id"))
}

fn seeds_by_path(fields: &mut Fields, key: &str) -> Result<BTreeMap<String, u64>, Damage> {
    let seeds = fields.read(key, "an object", |value| Fields::parse(value.0).ok())?;
    let seeds = seeds.into_members().ok_or_else(|| lone_surrogate(&format!("a path in {key}")))?;
    let read = |(path, seed): (String, Json)| match seed.safe_integer() {
        Some(seed) => Ok((path, seed)),
        None => Err(format!("the seed of {} in {key} is not an integer from 0 to 2^53 - 1", quote(&path)).into()),
    };
    seeds.into_iter().map(read).collect()
}

fn lone_surrogate(place: &str) -> Damage {
    Damage { code: "invalid-text", reason: format!("{place} has a lone surrogate, which is not Unicode text") }
}
