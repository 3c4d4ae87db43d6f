use std::collections::BTreeMap;

use crate::{Error, GlobalSeed};

/// Gives the seeds of one scope. Scoping returns a new generator and leaves the original as it was.
///
/// Implement it to supply seeds of your own, and take `&impl SeedGenerator` to accept anyone's. A `&dyn SeedGenerator`
/// can derive seeds but not be scoped.
pub trait SeedGenerator {
    /// The global seed, or `None` when seeding is disabled.
    fn global_seed(&self) -> Option<&GlobalSeed>;

    /// Enters a task, with no repetition, no path prefix and a new, empty log. Write an integer task id in decimal, as
    /// `to_string` does.
    #[must_use]
    fn for_task(&self, task: &str) -> Self
    where
        Self: Sized;

    /// Enters a repetition. The task, the prefix and the log stay.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidRepetition`] above 2^53 - 1.
    fn for_repetition(&self, index: u64) -> Result<Self, Error>
    where
        Self: Sized;

    /// Adds `name` to the path prefix: `child("tools").derive_seed("weather")` is `derive_seed("tools/weather")`.
    #[must_use]
    fn child(&self, name: &str) -> Self
    where
        Self: Sized;

    /// Gives and logs the seed of `name` in this task and repetition, from 0 to 2^53 - 1. When seeding is disabled it
    /// gives `Ok(None)`, before any check.
    ///
    /// # Errors
    ///
    /// [`Error::MissingTask`], or else [`Error::MissingRepetition`].
    fn derive_seed(&self, name: &str) -> Result<Option<u64>, Error>;

    /// As [`derive_seed`](Self::derive_seed), for a seed that all repetitions of the task share.
    ///
    /// # Errors
    ///
    /// [`Error::MissingTask`].
    fn derive_constant_seed(&self, name: &str) -> Result<Option<u64>, Error>;

    /// A copy of the task's log: the latest seed of each full path.
    fn seed_log(&self) -> BTreeMap<String, u64>;
}
