use std::{
    collections::{BinaryHeap, HashSet},
    fmt,
};

use super::{Selector, entry::Entry};
use crate::Error;

type Getter<'a, T, V> = Box<dyn FnMut(&T) -> V + 'a>;

/// Items to select among, from [`Selector::among`] or [`Selector::among_by_key`]. They are read once, by
/// [`order`](Self::order), [`sample`](Self::sample) or [`pick`](Self::pick).
#[must_use = "nothing is selected until you call order, sample or pick"]
pub struct Selection<'a, I: Iterator> {
    selector: &'a Selector,
    items: I,
    key: Getter<'a, I::Item, String>,
    weight: Option<Getter<'a, I::Item, f64>>,
}

impl<'a, I: Iterator> Selection<'a, I> {
    pub(super) fn new(selector: &'a Selector, items: I, key: Getter<'a, I::Item, String>) -> Self {
        Self { selector, items, key, weight: None }
    }

    /// Makes an item come first with a probability in proportion to its weight. An item of weight 0 is left out. A
    /// negative, infinite or NaN weight is refused with [`Error::InvalidWeight`] when the items are read.
    ///
    /// ```
    /// use seedpath::select::Selector;
    ///
    /// let models = [("small", 3.0), ("large", 1.0), ("retired", 0.0)];
    /// let judge = Selector::new(42, "judge");
    /// let (name, _) = judge.among_by_key(models, |model| model.0).weighted(|model| model.1).pick()?;
    /// assert_eq!(name, "large");
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    pub fn weighted(self, weight: impl FnMut(&I::Item) -> f64 + 'a) -> Self {
        Self { weight: Some(Box::new(weight)), ..self }
    }

    /// Gives all the items, shuffled.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidWeight`], or [`Error::DuplicateKey`] for two items with one key, whatever their weights.
    pub fn order(self) -> Result<Vec<I::Item>, Error> {
        let (selector, mut entries) = (self.selector, Vec::new());
        self.rank_each(|key| selector.rank(key), Some(HashSet::new()), |entry| entries.push(entry))?;
        entries.sort_unstable();
        Ok(entries.into_iter().map(|entry| entry.item).collect())
    }

    /// Gives the first `k` items of the [`order`](Self::order), so a larger sample starts with a smaller one. It holds
    /// only the first `k + 1`, so the input may be larger than memory.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidWeight`], [`Error::DuplicateKey`] when two of those `k + 1` have one key, or
    /// [`Error::TooFewItems`].
    pub fn sample(self, k: usize) -> Result<Vec<I::Item>, Error> {
        // The heap grows as items come, because k may be far above their number.
        let (selector, mut first) = (self.selector, BinaryHeap::new());
        let offer = |entry| {
            if first.len() <= k {
                first.push(entry);
            } else if let Some(mut last) = first.peek_mut().filter(|last| entry < **last) {
                *last = entry;
            }
        };
        self.rank_each(|key| selector.rank(key), None, offer)?;
        let first = first.into_sorted_vec();
        let mut seen = HashSet::new();
        if let Some(repeat) = first.iter().find(|entry| !seen.insert(&entry.key)) {
            return Err(Error::DuplicateKey(repeat.key.clone()));
        }
        if first.len() < k {
            return Err(Error::TooFewItems { wanted: k, available: first.len() });
        }
        Ok(first.into_iter().take(k).map(|entry| entry.item).collect())
    }

    /// Gives the first item of the [`order`](Self::order). It holds every key, to refuse any that comes twice.
    ///
    /// # Errors
    ///
    /// Those of `order`, or [`Error::TooFewItems`] when the order is empty.
    pub fn pick(self) -> Result<I::Item, Error> {
        let selector = self.selector;
        self.pick_by_rank(|key| selector.rank(key))
    }

    pub(super) fn pick_by_rank(self, rank: impl Fn(&str) -> u64) -> Result<I::Item, Error> {
        let mut first = None;
        self.rank_each(rank, Some(HashSet::new()), |entry| {
            if first.as_ref().is_none_or(|first| entry < *first) {
                first = Some(entry);
            }
        })?;
        first.map(|entry| entry.item).ok_or(Error::TooFewItems { wanted: 1, available: 0 })
    }

    /// Checks every item and offers those that have a place in the order. With `seen`, it refuses a repeated key.
    fn rank_each(
        mut self,
        rank: impl Fn(&str) -> u64,
        mut seen: Option<HashSet<String>>,
        mut offer: impl FnMut(Entry<I::Item>),
    ) -> Result<(), Error> {
        for item in self.items {
            let key = (self.key)(&item);
            if seen.as_mut().is_some_and(|seen| !seen.insert(key.clone())) {
                return Err(Error::DuplicateKey(key));
            }
            let (rank, weight) = (rank(&key), self.weight.as_mut().map(|weight| weight(&item)));
            if let Some(entry) = Entry::new(item, key, rank, weight)? {
                offer(entry);
            }
        }
        Ok(())
    }
}

impl<I: Iterator> fmt::Debug for Selection<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selection").field("selector", self.selector).finish_non_exhaustive()
    }
}
