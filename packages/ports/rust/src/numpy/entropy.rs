use std::{fmt, str::FromStr};

use crate::Error;

/// An integer from 0 up, of any size: a part of a seed or of a spawn key. Parse one that is too large for a `u64`.
///
/// ```
/// use seedpath::numpy::{Generator, Natural};
///
/// let seed: Natural = "243799254704924441050048792905230269161".parse()?;
/// assert_eq!(Generator::new(seed).integers(0..1000)?, 433);
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Natural(Box<str>);

impl Natural {
    /// The digits in base 2^32, least significant first. 0 has the one word 0.
    pub(super) fn words(&self) -> Vec<u32> {
        let mut words = vec![0];
        // Nine decimal digits are the most that always fit in a word.
        for digits in self.0.as_bytes().chunks(9) {
            let scale = 10_u64.pow(digits.len() as u32);
            let mut carry = digits.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0'));
            for word in &mut words {
                carry += u64::from(*word) * scale;
                *word = carry as u32;
                carry >>= 32;
            }
            if carry > 0 {
                words.push(carry as u32);
            }
        }
        words
    }
}

impl From<u64> for Natural {
    fn from(value: u64) -> Self {
        Self(value.to_string().into())
    }
}

impl FromStr for Natural {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_plain = matches!(text.as_bytes(), b"0" | [b'1'..=b'9', ..]) && text.bytes().all(|b| b.is_ascii_digit());
        if is_plain { Ok(Self(text.into())) } else { Err(Error::InvalidStreamSeed(text.into())) }
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(true, "", &self.0)
    }
}

/// What a stream is seeded with. A `u64`, a [`Natural`], and an array or `Vec` of either convert into it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Entropy {
    /// One integer, as in `default_rng(42)`.
    Integer(Natural),
    /// A list, as in `default_rng([42, 7])`.
    List(Vec<Natural>),
}

impl Entropy {
    pub(super) fn integers(&self) -> &[Natural] {
        match self {
            Self::Integer(integer) => std::slice::from_ref(integer),
            Self::List(integers) => integers,
        }
    }
}

impl<T: Into<Natural>> From<T> for Entropy {
    fn from(integer: T) -> Self {
        Self::Integer(integer.into())
    }
}

impl<T: Into<Natural>> From<Vec<T>> for Entropy {
    fn from(integers: Vec<T>) -> Self {
        Self::List(integers.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Natural>, const N: usize> From<[T; N]> for Entropy {
    fn from(integers: [T; N]) -> Self {
        Vec::from(integers).into()
    }
}
