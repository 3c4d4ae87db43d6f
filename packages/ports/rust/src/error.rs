use std::fmt;

use crate::global_seed::MAX_DIGITS;

/// A refusal. Each variant holds the input that was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// This text is not the plain decimal spelling of an integer of up to 4300 digits.
    InvalidGlobalSeed(String),
    /// This repetition is above 2^53 - 1.
    InvalidRepetition(u64),
    /// This text is neither `classic` nor `wide`.
    InvalidScheme(String),
    /// The seed of this path was asked of a generator without a task.
    MissingTask(String),
    /// The per-repetition seed of this path was asked of a generator without a repetition.
    MissingRepetition(String),
}

impl Error {
    /// The code that this refusal has in every language, such as `missing-task`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidGlobalSeed(_) => "invalid-global-seed",
            Self::InvalidRepetition(_) => "invalid-repetition",
            Self::InvalidScheme(_) => "invalid-scheme",
            Self::MissingTask(_) => "missing-task",
            Self::MissingRepetition(_) => "missing-repetition",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidGlobalSeed(text) => write!(
                f,
                "the global seed {} is not a plain decimal integer of up to {MAX_DIGITS} digits; write it like 42 or -7",
                quote(text)
            ),
            Self::InvalidRepetition(index) => write!(f, "there is no repetition {index}; count from 0 up to 2^53 - 1"),
            Self::InvalidScheme(text) => write!(f, "there is no scheme {}; use classic or wide", quote(text)),
            Self::MissingTask(path) => write!(f, "the seed of {} needs a task; call for_task first", quote(path)),
            Self::MissingRepetition(path) => write!(
                f,
                "the seed of {} needs a repetition; call for_repetition first, or use derive_constant_seed",
                quote(path)
            ),
        }
    }
}

impl std::error::Error for Error {}

/// Escapes and shortens a user's text, so that it cannot flood or steer a terminal.
fn quote(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
