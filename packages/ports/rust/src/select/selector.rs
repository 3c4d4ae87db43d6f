use super::{Key, Selection};
use crate::{Error, GlobalSeed, Scheme, scheme::Head};

/// Ranks keys under one seed and one name. Selectors with different names are independent.
///
/// ```
/// use seedpath::select::Selector;
///
/// let subset = Selector::new(42, "subset");
/// assert_eq!(subset.among(["a", "b", "c", "d", "e"]).sample(2)?, ["e", "c"]);
/// assert_eq!(subset.unit("a"), 0.7114547330917468);
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Selector {
    /// The field of the seed.
    head: Head,
    name: String,
}

impl Selector {
    /// The seed is any integer, or a parsed [`GlobalSeed`].
    pub fn new(seed: impl Into<GlobalSeed>, name: &str) -> Self {
        Self { head: Head::new(Scheme::Wide).with_field(seed.into().decimal()), name: name.into() }
    }

    /// Selects among items that are their own keys.
    pub fn among<'a, I: IntoIterator<Item: Key>>(&'a self, items: I) -> Selection<'a, I::IntoIter> {
        self.among_by_key(items, |item| item.key_text().into_owned())
    }

    /// Selects among any items, by the key that `key` gives for each. The key may borrow from an item that is itself a
    /// reference. Clone the key of an item that is passed by value.
    ///
    /// ```
    /// use seedpath::select::Selector;
    ///
    /// let rows = vec![("a".to_string(), "2 + 2"), ("e".to_string(), "3 * 3")];
    /// let row = Selector::new(42, "subset").among_by_key(&rows, |row| &row.0).pick()?;
    /// assert_eq!(row.1, "3 * 3");
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    pub fn among_by_key<'a, I: IntoIterator, K: Key>(
        &'a self,
        items: I,
        mut key: impl FnMut(&I::Item) -> K + 'a,
    ) -> Selection<'a, I::IntoIter> {
        Selection::new(self, items.into_iter(), Box::new(move |item| key(item).key_text().into_owned()))
    }

    /// A key's rank as a number from 0 up to but not including 1. Keep the keys below 0.1 to take about a tenth of
    /// them, without seeing the others.
    pub fn unit(&self, key: impl Key) -> f64 {
        self.rank(&key.key_text()) as f64 / (1u64 << 53) as f64
    }

    /// Gives the name of a key's group, with a probability in proportion to the group's weight. Adding a group moves
    /// keys only into that group.
    ///
    /// ```
    /// use seedpath::select::Selector;
    ///
    /// assert_eq!(Selector::new(42, "split").assign("a", [("train", 8.0), ("test", 2.0)])?, "test");
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidWeight`], [`Error::DuplicateKey`] for two groups of one name, or [`Error::TooFewItems`] when no
    /// weight is above 0.
    pub fn assign<G: AsRef<str>>(&self, key: impl Key, groups: impl IntoIterator<Item = (G, f64)>) -> Result<G, Error> {
        let (head, directory) = (self.head_of(&key.key_text()), format!("{}/", self.name));
        let groups = self.among_by_key(groups, |group| group.0.as_ref().to_owned()).weighted(|group| group.1);
        Ok(groups.pick_by_rank(|group| head.seed([&directory, group]))?.0)
    }

    pub(super) fn rank(&self, key: &str) -> u64 {
        self.head_of(key).seed([&self.name, ""])
    }

    fn head_of(&self, key: &str) -> Head {
        self.head.with_field(key).with_absent_repetition()
    }
}
