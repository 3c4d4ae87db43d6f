//! Bounded integers (Lemire, "Fast Random Integer Generation in an Interval", 2019), by the rule numpy-10.

use std::ops::{Bound, RangeBounds};

use super::Generator;
use crate::{Error, Integer, integer::widen};

impl Generator {
    /// Draws an integer from `low..high` or `low..=high`. A range without a start begins at 0.
    ///
    /// The value is that of NumPy's default `dtype`, int64, whichever integer type the bounds have. So a `usize` is the
    /// same on every target.
    ///
    /// ```
    /// let mut rng = seedpath::numpy::Generator::new(42);
    /// assert_eq!(rng.integers(0..10)?, 0);
    /// assert_eq!(rng.integers(0..=9_usize)?, 7);
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidRange`] when the range is empty, has no end, or holds a value that an `i64` cannot.
    #[inline]
    pub fn integers<T: Integer>(&mut self, range: impl RangeBounds<T>) -> Result<T, Error> {
        let (first, last) = ends(&range)?;
        self.between(first, last)
    }

    /// Fills `values` as `integers(low, high, size)` does.
    ///
    /// # Errors
    ///
    /// Those of [`integers`](Self::integers), unless `values` is empty.
    pub fn fill_integers<T: Integer>(&mut self, range: impl RangeBounds<T>, values: &mut [T]) -> Result<(), Error> {
        if !values.is_empty() {
            let (first, last) = ends(&range)?;
            for value in values {
                *value = self.between(first, last)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn between<T: Integer>(&mut self, first: i64, last: i64) -> Result<T, Error> {
        let value = first.wrapping_add_unsigned(self.at_most(last.abs_diff(first)));
        // The value lies between two of the type's own, so this cannot fail.
        T::try_from(value).map_err(|_| Error::InvalidRange(format!("the type of the bounds cannot hold {value}")))
    }

    /// The rule's `below(last + 1)`. It takes the last value because the count of all 64-bit values needs 65 bits.
    #[inline]
    pub(super) fn at_most(&mut self, last: u64) -> u64 {
        // In both loops the remainder is below the count, so the first comparison nearly always saves the division.
        match last {
            0 => 0,
            1..=0xffff_ffff => loop {
                let count = last + 1;
                let product = u64::from(self.bits.random_half()) * count;
                let low_bits = product & 0xffff_ffff;
                if low_bits >= count || low_bits >= (1 << 32) % count {
                    return product >> 32;
                }
            },
            u64::MAX => self.bits.random_raw(),
            _ => loop {
                let count = last + 1;
                let product = u128::from(self.bits.random_raw()) * u128::from(count);
                let low_bits = product as u64;
                if low_bits >= count || low_bits >= count.wrapping_neg() % count {
                    return (product >> 64) as u64;
                }
            },
        }
    }
}

/// The first and the last value of a range.
#[inline]
fn ends<T: Integer>(range: &impl RangeBounds<T>) -> Result<(i64, i64), Error> {
    let first = match range.start_bound().cloned().map(widen) {
        Bound::Included(low) => low,
        Bound::Excluded(low) => low.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let last = match range.end_bound().cloned().map(widen) {
        Bound::Included(high) => high,
        Bound::Excluded(high) => high.saturating_sub(1),
        Bound::Unbounded => return Err(Error::InvalidRange("the range has no end; write it like 0..10".into())),
    };
    match (i64::try_from(first), i64::try_from(last)) {
        (Ok(first), Ok(last)) if first <= last => Ok((first, last)),
        _ => Err(Error::InvalidRange(format!(
            "integers cannot draw from {first} up to and including {last}; the range must hold a value, and stay within int64"
        ))),
    }
}
