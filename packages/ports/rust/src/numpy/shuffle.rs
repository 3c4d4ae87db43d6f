//! The Fisher-Yates shuffle with masked draws, by the rule numpy-13.

use super::{Generator, lists::list_with_room};
use crate::Error;

impl Generator {
    /// Shuffles `items` in place.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in (1..items.len()).rev() {
            items.swap(index, self.masked_at_most(index as u64) as usize);
        }
    }

    /// Collects `items` and shuffles them. NumPy's `permutation(n)` is `permutation(0..n)`.
    ///
    /// ```
    /// assert_eq!(seedpath::numpy::Generator::new(42).permutation(0..5)?, [4, 2, 3, 1, 0]);
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSize`] when the iterator announces more items than memory holds.
    pub fn permutation<T>(&mut self, items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
        let items = items.into_iter();
        let mut shuffled = list_with_room(items.size_hint().0)?;
        shuffled.extend(items);
        self.shuffle(&mut shuffled);
        Ok(shuffled)
    }

    /// Draws from 0 to `last`, which is not 0.
    #[inline]
    fn masked_at_most(&mut self, last: u64) -> u64 {
        let mask = u64::MAX >> last.leading_zeros();
        loop {
            let bits = if last <= u32::MAX.into() { self.bits.random_half().into() } else { self.bits.random_raw() };
            if bits & mask <= last {
                return bits & mask;
            }
        }
    }
}
