//! Fitting, by the rule requests-3.

use std::ops::RangeInclusive;

use crate::{
    Error, Integer,
    integer::{MAX_SAFE_INTEGER, safe, widen},
};

pub(super) static DEFAULT: SeedRange = SeedRange { first: 0, last: (1 << 31) - 1, reserved: Vec::new() };

/// The seeds that an endpoint takes. The default is 0 to 2^31 - 1.
///
/// ```
/// use seedpath::requests::SeedRange;
///
/// // This endpoint reads 0 as "pick a seed at random".
/// let range = SeedRange::new(0..=u32::MAX, [0])?;
/// assert_eq!([7, 0, 1 << 32].map(|seed| range.fit(seed)), [7, 1, 2]);
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedRange {
    first: u64,
    last: u64,
    /// The distinct reserved values from `first` to `last`, in rising order. They are never all of those.
    reserved: Vec<u64>,
}

impl SeedRange {
    /// The integers of `bounds` that are from 0 to 2^53 - 1 and not `reserved`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidOptions`] when there is no such integer.
    pub fn new<T: Integer>(bounds: RangeInclusive<T>, reserved: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        let (min, max) = bounds.into_inner();
        let refusal = || {
            Error::InvalidOptions(format!(
                "the range {min}..={max} has no seed to give; it needs a value from 0 to 2^53 - 1 that is not reserved"
            ))
        };
        let first = safe(widen(min).max(0)).ok_or_else(refusal)?;
        let last = safe(widen(max).min(MAX_SAFE_INTEGER.into())).ok_or_else(refusal)?;
        let mut reserved: Vec<u64> =
            reserved.into_iter().filter_map(safe).filter(|value| (first..=last).contains(value)).collect();
        reserved.sort_unstable();
        reserved.dedup();
        if first + reserved.len() as u64 > last {
            return Err(refusal());
        }
        Ok(Self { first, last, reserved })
    }

    /// Leaves a seed of the range alone, and turns any other into one.
    pub fn fit(&self, seed: u64) -> u64 {
        if (self.first..=self.last).contains(&seed) && self.reserved.binary_search(&seed).is_err() {
            return seed;
        }
        let count = self.last - self.first + 1 - self.reserved.len() as u64;
        // Each reserved value at or below the candidate moves it up by one.
        self.reserved.iter().fold(self.first + seed % count, |value, &reserved| value + u64::from(reserved <= value))
    }
}

impl Default for SeedRange {
    fn default() -> Self {
        DEFAULT.clone()
    }
}
