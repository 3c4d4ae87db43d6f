//! The one spelling of manifests and saved contexts, by the rules manifest-1 and manifest-2.

use std::fmt::{self, Display, Write};

use crate::{DefaultSeedGenerator, GlobalSeed, SeedGenerator, integer::MAX_SAFE_INTEGER};

/// The five members with which both a manifest's line and a saved context begin.
pub(crate) fn identity(generator: &DefaultSeedGenerator, repetition: Option<u64>) -> String {
    format!(
        r#""format":1,"scheme":"{}","global_seed":{},"task_id":{},"rep_index":{}"#,
        generator.scheme(),
        or_null(generator.global_seed().map(number_or_string)),
        or_null(generator.task().map(JsonString)),
        or_null(repetition),
    )
}

fn or_null(value: Option<impl Display>) -> String {
    value.map_or_else(|| "null".into(), |value| value.to_string())
}

/// Many JSON readers would round a number beyond 2^53 - 1.
fn number_or_string(seed: &GlobalSeed) -> String {
    let is_safe = seed.decimal().parse::<i64>().is_ok_and(|value| value.unsigned_abs() <= MAX_SAFE_INTEGER);
    if is_safe { seed.to_string() } else { format!(r#""{seed}""#) }
}

/// Displays a text as a JSON string. The escapes are frozen, so they are not left to a JSON library.
pub(crate) struct JsonString<'a>(pub(crate) &'a str);

impl Display for JsonString<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, r"\{character}"),
                '\u{8}' => f.write_str(r"\b"),
                '\t' => f.write_str(r"\t"),
                '\n' => f.write_str(r"\n"),
                '\u{c}' => f.write_str(r"\f"),
                '\r' => f.write_str(r"\r"),
                ..' ' => write!(f, r"\u{:04x}", u32::from(character)),
                _ => f.write_char(character),
            }?;
        }
        f.write_char('"')
    }
}
