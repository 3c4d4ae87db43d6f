use std::fmt;

use crate::global_seed::MAX_DIGITS;

/// A refusal. A variant holds the input that was refused, where there is any.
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
    /// Two items have this key, or two groups this name.
    DuplicateKey(String),
    /// A weight is negative, infinite or NaN.
    InvalidWeight {
        /// The item's key, or the group's name.
        key: String,
        /// The weight as text, because an error that held NaN would not equal itself.
        weight: String,
    },
    /// Fewer items, or groups, have a weight above 0 than were asked for.
    TooFewItems {
        /// How many were asked for.
        wanted: usize,
        /// How many there are to select among.
        available: usize,
    },
    /// A content id was asked of no text at all.
    NoText,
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
            Self::DuplicateKey(_) => "duplicate-key",
            Self::InvalidWeight { .. } => "invalid-weight",
            Self::TooFewItems { .. } => "too-few-items",
            Self::NoText => "invalid-text",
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
            Self::DuplicateKey(key) => {
                write!(f, "two items or groups have the key {}; give each its own, or drop the repeats", quote(key))
            }
            Self::InvalidWeight { key, weight } => {
                write!(f, "the weight of {} is {weight}; use a finite number from 0 up", quote(key))
            }
            Self::TooFewItems { available: 0, .. } => {
                f.write_str("there is nothing to select; pass an item or a group with a weight above 0")
            }
            Self::TooFewItems { wanted, available } => {
                write!(f, "{wanted} items were asked for, but only {available} can be selected; ask for fewer")
            }
            Self::NoText => {
                f.write_str("content_id was given no text, so every row would get the same id; pass at least one")
            }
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
