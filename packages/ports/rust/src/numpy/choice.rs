//! Picks from a list, by the rules numpy-14 to numpy-17.

use std::collections::HashSet;

use super::{
    Generator,
    lists::{length, list_with_room, out_of_memory},
    probabilities::{self, Totals},
};
use crate::{Error, Integer};

/// The keyword arguments of NumPy's `choice`, with its defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ChoiceOptions<'a> {
    replace: bool,
    p: Option<&'a [f64]>,
    shuffle: bool,
}

impl<'a> ChoiceOptions<'a> {
    /// Picks with replacement, and gives every item the same chance.
    pub fn new() -> Self {
        Self { replace: true, p: None, shuffle: true }
    }

    /// With `false`, no item is picked twice.
    pub fn replace(self, replace: bool) -> Self {
        Self { replace, ..self }
    }

    /// Gives each item a probability. Their sum must be 1.
    pub fn p(self, p: &'a [f64]) -> Self {
        Self { p: Some(p), ..self }
    }

    /// With `false`, picks without replacement and without `p` take fewer draws, and their order is not random.
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }
}

impl Default for ChoiceOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Generator {
    /// Picks one item, as `choice(items)` does. With options, a single pick is [`choices`](Self::choices) of size 1.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidItems`] when `items` is empty.
    pub fn choice<'a, T>(&mut self, items: &'a [T]) -> Result<&'a T, Error> {
        let last = items.len().checked_sub(1).ok_or_else(no_items)?;
        Ok(&items[self.at_most(last as u64) as usize])
    }

    /// Picks `size` items, as `choice(items, size, ...)` does.
    ///
    /// ```
    /// use seedpath::numpy::{ChoiceOptions, Generator};
    ///
    /// let options = ChoiceOptions::new().replace(false).p(&[0.5, 0.25, 0.25]);
    /// assert_eq!(Generator::new(42).choices(&["a", "b", "c"], 2, options)?, [&"c", &"a"]);
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`choice_indices`](Self::choice_indices).
    pub fn choices<'a, T>(
        &mut self,
        items: &'a [T],
        size: impl Integer,
        options: ChoiceOptions,
    ) -> Result<Vec<&'a T>, Error> {
        let indices = self.choice_indices(items.len(), size, options)?;
        Ok(indices.into_iter().map(|index| &items[index as usize]).collect())
    }

    /// Picks `size` of the integers from 0 to `count - 1`, as `choice(count, size, ...)` does. Without `p`, memory
    /// follows `size`, so `count` may be huge.
    ///
    /// # Errors
    ///
    /// - [`Error::InvalidItems`] when `count` is negative or above 2^63 - 1, or is 0 and `size` is not.
    /// - [`Error::InvalidSize`] for a negative `size`, more picks without replacement than items, or more than memory
    ///   holds.
    /// - [`Error::InvalidProbabilities`] when `p` has another length than `count`, an entry that is negative or not
    ///   finite, a sum more than 2^-26 from 1, or too few entries above 0 for the picks without replacement.
    pub fn choice_indices(
        &mut self,
        count: impl Integer,
        size: impl Integer,
        options: ChoiceOptions,
    ) -> Result<Vec<u64>, Error> {
        let count = count
            .try_into()
            .ok()
            .filter(|&count: &u64| i64::try_from(count).is_ok())
            .ok_or_else(|| Error::InvalidItems(format!("choice picks among 0 to 2^63 - 1 items, not {count}")))?;
        let size = length(size)?;
        check(count, size, options)?;
        let mut picks = list_with_room(size)?;
        match (options.p, options.replace) {
            (None, true) => picks.extend((0..size).map(|_| self.at_most(count - 1))),
            (None, false) => self.pick_distinct(count, size, options.shuffle, &mut picks)?,
            (Some(p), true) => {
                let totals = Totals::new(p);
                picks.extend((0..size).map(|_| totals.pick(self.random()) as u64));
            }
            (Some(p), false) => self.pick_distinct_weighted(p.to_vec(), size, &mut picks),
        }
        Ok(picks)
    }

    fn pick_distinct(&mut self, count: u64, size: usize, shuffle: bool, picks: &mut Vec<u64>) -> Result<(), Error> {
        let cutoff = if shuffle { 50 } else { 20 };
        if count > 10_000 && size as u64 > count / cutoff {
            let mut positions = list_with_room(count.try_into().unwrap_or(usize::MAX))?;
            positions.extend(0..count);
            let first = positions.len() - size;
            self.shuffle_from(first, &mut positions);
            picks.extend(&positions[first..]);
            return Ok(());
        }
        // Floyd's method (Bentley and Floyd, "A Sample of Brilliance", 1987). The set's order is never used.
        let mut taken = HashSet::new();
        taken.try_reserve(size).map_err(|_| out_of_memory(size))?;
        for last in count - size as u64..count {
            let drawn = self.at_most(last);
            let pick = if taken.contains(&drawn) { last } else { drawn };
            taken.insert(pick);
            picks.push(pick);
        }
        if shuffle {
            self.shuffle_from(0, picks);
        }
        Ok(())
    }

    /// Settles the entries from `first` on. Its draws are Lemire's, where those of [`Self::shuffle`] are masked.
    fn shuffle_from(&mut self, first: usize, entries: &mut [u64]) {
        for index in (first.max(1)..entries.len()).rev() {
            entries.swap(index, self.at_most(index as u64) as usize);
        }
    }

    fn pick_distinct_weighted(&mut self, mut p: Vec<f64>, size: usize, picks: &mut Vec<u64>) {
        while picks.len() < size {
            let totals = Totals::new(&p);
            for _ in picks.len()..size {
                let pick = totals.pick(self.random());
                // The totals stay as they are for the round, so a p of 0 marks an item that it has already kept.
                if std::mem::take(&mut p[pick]) > 0.0 {
                    picks.push(pick as u64);
                }
            }
        }
    }
}

fn check(count: u64, size: usize, options: ChoiceOptions) -> Result<(), Error> {
    if count == 0 && size > 0 {
        return Err(no_items());
    }
    let distinct = if options.replace { 0 } else { size };
    if distinct as u64 > count {
        return Err(Error::InvalidSize(format!(
            "{size} different items were asked for, but there are only {count}; ask for fewer, or allow replacement"
        )));
    }
    options.p.map_or(Ok(()), |p| probabilities::check(p, count, distinct))
}

fn no_items() -> Error {
    Error::InvalidItems("there are no items to pick from; pass at least one".into())
}
