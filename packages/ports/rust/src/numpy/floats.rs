//! Uniform floats, by the rule numpy-9.

use super::Generator;
use crate::Error;

impl Generator {
    /// Draws a multiple of 2^-53 from 0 up to, but not including, 1.
    #[inline]
    pub fn random(&mut self) -> f64 {
        unit(self.bits.random_raw())
    }

    /// Fills `values` as `random(size)` does.
    ///
    /// ```
    /// let mut values = [0.0; 2];
    /// seedpath::numpy::Generator::new(42).fill_random(&mut values);
    /// assert_eq!(values, [0.7739560485559633, 0.4388784397520523]);
    /// ```
    pub fn fill_random(&mut self, values: &mut [f64]) {
        self.bits.fill(values, unit);
    }

    /// Draws `low + (high - low) * random()`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidRange`] when `high - low` is negative or not finite.
    #[inline]
    pub fn uniform(&mut self, low: f64, high: f64) -> Result<f64, Error> {
        Ok(low + width(low, high)? * self.random())
    }

    /// Fills `values` as `uniform(low, high, size)` does.
    ///
    /// # Errors
    ///
    /// Those of [`uniform`](Self::uniform).
    pub fn fill_uniform(&mut self, low: f64, high: f64, values: &mut [f64]) -> Result<(), Error> {
        let width = width(low, high)?;
        self.bits.fill(values, |raw| low + width * unit(raw));
        Ok(())
    }
}

#[inline]
fn unit(raw: u64) -> f64 {
    (raw >> 11) as f64 / (1_u64 << 53) as f64
}

#[inline]
fn width(low: f64, high: f64) -> Result<f64, Error> {
    let width = high - low;
    if width.is_finite() && width >= 0.0 {
        return Ok(width);
    }
    Err(Error::InvalidRange(format!(
        "uniform cannot draw from {low:?} to {high:?}; high - low must be finite and not negative"
    )))
}
