//! Normal values (Marsaglia and Tsang, "The Ziggurat Method for Generating Random Variables", 2000), by the rules
//! numpy-11 and numpy-12. `exp` and `log1p` come from the crate libm, because those of `std` differ between targets.

use super::{
    Generator,
    ziggurat_tables::{HEIGHTS, LIMITS, WIDTHS},
};
use crate::Error;

const TAIL_START: f64 = 3.654152885361009;
const INVERSE_TAIL_START: f64 = 0.2736612373297583;

impl Generator {
    /// Draws from the normal distribution with the mean `loc` and the standard deviation `scale`.
    ///
    /// A value more than 3.654 deviations from the mean, about 1 in 3,900, may differ from NumPy's in its last place,
    /// as NumPy's own does between hosts.
    ///
    /// ```
    /// assert_eq!(seedpath::numpy::Generator::new(42).normal(0.0, 1.0)?, 0.30471707975443135);
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidRange`] when `scale` is negative, or either argument is not finite.
    #[inline]
    pub fn normal(&mut self, loc: f64, scale: f64) -> Result<f64, Error> {
        check(loc, scale)?;
        Ok(loc + scale * self.standard_normal())
    }

    /// Fills `values` as `normal(loc, scale, size)` does.
    ///
    /// # Errors
    ///
    /// Those of [`normal`](Self::normal).
    pub fn fill_normal(&mut self, loc: f64, scale: f64, values: &mut [f64]) -> Result<(), Error> {
        check(loc, scale)?;
        values.iter_mut().for_each(|value| *value = loc + scale * self.standard_normal());
        Ok(())
    }

    #[inline]
    fn standard_normal(&mut self) -> f64 {
        loop {
            let raw = self.bits.random_raw();
            let layer = usize::from(raw as u8);
            let magnitude = (raw >> 9) & ((1 << 52) - 1);
            let x = negated_by_bit_8(magnitude as f64 * WIDTHS[layer], raw);
            if magnitude < LIMITS[layer] {
                return x;
            }
            if layer == 0 {
                return negated_by_bit_8(self.normal_tail(), magnitude);
            }
            if (HEIGHTS[layer - 1] - HEIGHTS[layer]) * self.random() + HEIGHTS[layer] < libm::exp(-0.5 * x * x) {
                return x;
            }
        }
    }

    #[cold]
    fn normal_tail(&mut self) -> f64 {
        loop {
            let a = -INVERSE_TAIL_START * libm::log1p(-self.random());
            let b = -libm::log1p(-self.random());
            if b + b > a * a {
                return TAIL_START + a;
            }
        }
    }
}

/// Moves the bit into the sign, because a branch on a random bit would be mispredicted half the time.
#[inline]
fn negated_by_bit_8(value: f64, bits: u64) -> f64 {
    f64::from_bits(value.to_bits() ^ (bits >> 8 << 63))
}

#[inline]
fn check(loc: f64, scale: f64) -> Result<(), Error> {
    if loc.is_finite() && scale.is_finite() && scale >= 0.0 {
        return Ok(());
    }
    Err(Error::InvalidRange(format!(
        "normal cannot draw with loc {loc:?} and scale {scale:?}; both must be finite, and scale not negative"
    )))
}
