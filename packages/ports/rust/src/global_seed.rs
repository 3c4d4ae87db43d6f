use std::{fmt, str::FromStr, sync::Arc};

use crate::Error;

pub(crate) const MAX_DIGITS: usize = 4300;

/// The one number that reproduces an experiment: an integer of up to 4300 digits, possibly negative.
///
/// Every primitive integer converts into one. Parsing accepts only the integer's one plain decimal spelling, and is the
/// way in for a flag, an environment variable or a big integer.
///
/// ```
/// use seedpath::GlobalSeed;
///
/// assert_eq!("-7".parse(), Ok(GlobalSeed::from(-7)));
/// assert!("007".parse::<GlobalSeed>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GlobalSeed(Arc<str>);

impl GlobalSeed {
    pub(crate) fn decimal(&self) -> &str {
        &self.0
    }
}

impl FromStr for GlobalSeed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_plain = (1..=MAX_DIGITS).contains(&digits.len())
            && digits.bytes().all(|byte| byte.is_ascii_digit())
            && (text == "0" || !digits.starts_with('0'));
        if is_plain { Ok(Self(text.into())) } else { Err(Error::InvalidGlobalSeed(text.into())) }
    }
}

impl fmt::Display for GlobalSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for GlobalSeed {
            fn from(value: $integer) -> Self {
                Self(value.to_string().into())
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
