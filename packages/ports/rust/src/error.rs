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
    /// This text is not the plain decimal spelling of an integer from 0 up.
    InvalidStreamSeed(String),
    /// The bounds of a draw, or its mean or deviation, cannot be used for this reason.
    InvalidRange(String),
    /// A pick was asked of no items, or of more than a stream can count, as this text says.
    InvalidItems(String),
    /// A count cannot be met for this reason.
    InvalidSize(String),
    /// The probabilities of a choice cannot be used for this reason.
    InvalidProbabilities(String),
    /// A saved stream or a position is damaged in this way.
    InvalidStreamState(String),
    /// A saved stream has a `format` that this release does not read, as this text says.
    UnsupportedStreamFormat(String),
    /// A stream that was made from a bare position was asked for children.
    CannotSpawn,
    /// The generators do not make one manifest, for this reason.
    InvalidManifest(String),
    /// A saved context is damaged, or belongs to another kind of generator.
    InvalidContext {
        /// `invalid-context`, `unsupported-format`, or the code of the member that is wrong, such as `invalid-repetition`.
        code: &'static str,
        /// What is wrong.
        reason: String,
    },
    /// A line of a manifest cannot be read.
    InvalidManifestLine {
        /// Its number, counted from 1.
        line: usize,
        /// `invalid-input`, `invalid-text` or `unsupported-format`.
        code: &'static str,
        /// What is wrong.
        reason: String,
    },
    /// The numbers of a request, or the range of its seed, cannot be used for this reason.
    InvalidOptions(String),
    /// This index of an episode, in decimal, is not from 0 to 2^53 - 1.
    InvalidEpisode(String),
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
            Self::InvalidStreamSeed(_) => "invalid-stream-seed",
            Self::InvalidRange(_) => "invalid-range",
            Self::InvalidItems(_) => "invalid-items",
            Self::InvalidSize(_) => "invalid-size",
            Self::InvalidProbabilities(_) => "invalid-weights",
            Self::InvalidStreamState(_) => "invalid-stream-state",
            Self::UnsupportedStreamFormat(_) => "unsupported-format",
            Self::CannotSpawn => "cannot-spawn",
            Self::InvalidManifest(_) => "invalid-manifest",
            Self::InvalidContext { code, .. } | Self::InvalidManifestLine { code, .. } => code,
            Self::InvalidOptions(_) => "invalid-options",
            Self::InvalidEpisode(_) => "invalid-episode",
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
            Self::InvalidStreamSeed(text) => {
                write!(f, "the seed {} is not a plain decimal integer from 0 up; write it like 42", quote(text))
            }
            Self::InvalidRange(reason)
            | Self::InvalidItems(reason)
            | Self::InvalidSize(reason)
            | Self::InvalidProbabilities(reason)
            | Self::InvalidManifest(reason)
            | Self::InvalidOptions(reason) => f.write_str(reason),
            Self::InvalidStreamState(reason) | Self::UnsupportedStreamFormat(reason) => write!(f, "the stream cannot be restored: {reason}"),
            Self::InvalidContext { reason, .. } => write!(f, "the context cannot be restored: {reason}"),
            Self::InvalidManifestLine { line, reason, .. } => {
                write!(f, "line {line} of the manifest cannot be read: {reason}")
            }
            Self::InvalidEpisode(index) => write!(f, "there is no episode {index}; count from 0 up to 2^53 - 1"),
            Self::CannotSpawn => f.write_str(
                "this stream was made from a bare position, so it has no seed sequence to spawn from; make it from a seed",
            ),
        }
    }
}

impl std::error::Error for Error {}

/// Escapes and shortens a user's text, so that it cannot flood or steer a terminal.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
