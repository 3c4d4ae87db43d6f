use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};

use crate::Error;

/// A frozen way to turn a global seed, a task, a repetition and a path into a seed. It parses from and displays as its
/// lower-case name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scheme {
    /// 31-bit seeds, equal to those of MASEval 0.5.1. A million of them hold about 233 colliding pairs.
    #[default]
    Classic,
    /// 53-bit seeds. Different inputs never hash the same message.
    Wide,
}

/// A hash that has taken in the fields before the path, once for all the seeds of a scope.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    scheme: Scheme,
    hash: Sha256,
}

impl Head {
    pub(crate) fn new(scheme: Scheme) -> Self {
        Self { scheme, hash: Sha256::new() }
    }

    pub(crate) fn with_field(&self, text: &str) -> Self {
        let mut next = self.clone();
        match self.scheme {
            Scheme::Classic => write(&mut next.hash, [text, ":"]),
            Scheme::Wide => write_netstring(&mut next.hash, [text]),
        }
        next
    }

    pub(crate) fn with_absent_repetition(&self) -> Self {
        match self.scheme {
            Scheme::Classic => self.clone(),
            Scheme::Wide => self.with_field(""),
        }
    }

    /// Ends the message with the path, which comes in two parts so that nobody has to join them.
    pub(crate) fn seed(&self, path: [&str; 2]) -> u64 {
        let mut hash = self.hash.clone();
        match self.scheme {
            Scheme::Classic => {
                write(&mut hash, path);
                (first_word(hash) >> 32) & 0x7fff_ffff
            }
            Scheme::Wide => {
                write_netstring(&mut hash, path);
                first_word(hash) >> 11
            }
        }
    }
}

pub(crate) fn first_word(hash: Sha256) -> u64 {
    let digest = hash.finalize();
    u64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}

fn write<const N: usize>(hash: &mut Sha256, parts: [&str; N]) {
    for part in parts {
        hash.update(part);
    }
}

pub(crate) fn write_netstring<const N: usize>(hash: &mut Sha256, parts: [&str; N]) {
    write_decimal(hash, parts.iter().map(|part| part.len()).sum());
    hash.update(":");
    write(hash, parts);
    hash.update(",");
}

/// `to_string` would allocate for every seed.
fn write_decimal(hash: &mut Sha256, number: usize) {
    if number >= 10 {
        write_decimal(hash, number / 10);
    }
    hash.update([b'0' + (number % 10) as u8]);
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "classic" => Ok(Self::Classic),
            "wide" => Ok(Self::Wide),
            _ => Err(Error::InvalidScheme(name.into())),
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Wide => "wide",
        })
    }
}
