//! The samplers with a `size`, which give a new list.

use std::ops::RangeBounds;

use super::Generator;
use crate::{Error, Integer};

impl Generator {
    /// Equals `random(size)`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSize`] when `size` is negative, or more than memory holds.
    pub fn random_vec(&mut self, size: impl Integer) -> Result<Vec<f64>, Error> {
        filled(size, |values| {
            self.fill_random(values);
            Ok(())
        })
    }

    /// Equals `uniform(low, high, size)`.
    ///
    /// # Errors
    ///
    /// Those of [`random_vec`](Self::random_vec) and [`fill_uniform`](Self::fill_uniform).
    pub fn uniform_vec(&mut self, low: f64, high: f64, size: impl Integer) -> Result<Vec<f64>, Error> {
        filled(size, |values| self.fill_uniform(low, high, values))
    }

    /// Equals `normal(loc, scale, size)`.
    ///
    /// # Errors
    ///
    /// Those of [`random_vec`](Self::random_vec) and [`fill_normal`](Self::fill_normal).
    pub fn normal_vec(&mut self, loc: f64, scale: f64, size: impl Integer) -> Result<Vec<f64>, Error> {
        filled(size, |values| self.fill_normal(loc, scale, values))
    }

    /// Equals `integers(low, high, size)`.
    ///
    /// ```
    /// assert_eq!(seedpath::numpy::Generator::new(42).integers_vec(0..10, 3)?, [0, 7, 6]);
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`random_vec`](Self::random_vec) and [`fill_integers`](Self::fill_integers).
    pub fn integers_vec<T: Integer>(
        &mut self,
        range: impl RangeBounds<T>,
        size: impl Integer,
    ) -> Result<Vec<T>, Error> {
        filled(size, |values| self.fill_integers(range, values))
    }
}

fn filled<T: Copy + Default>(
    size: impl Integer,
    fill: impl FnOnce(&mut [T]) -> Result<(), Error>,
) -> Result<Vec<T>, Error> {
    let size = length(size)?;
    let mut values = list_with_room(size)?;
    values.resize(size, T::default());
    fill(&mut values)?;
    Ok(values)
}

/// A caller's count as the length of a list.
pub(super) fn length(count: impl Integer) -> Result<usize, Error> {
    count
        .try_into()
        .map_err(|_| Error::InvalidSize(format!("no list has {count} items; count from 0 to {}", usize::MAX)))
}

/// An empty list with room for `count` items. A count that memory cannot hold is a refusal, and not an abort.
pub(super) fn list_with_room<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).map_err(|_| out_of_memory(count))?;
    Ok(list)
}

pub(super) fn out_of_memory(count: usize) -> Error {
    Error::InvalidSize(format!("{count} items do not fit in memory; ask for fewer"))
}
