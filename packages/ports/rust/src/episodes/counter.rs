//! Counts episodes, by the rules episodes-6, episodes-9, episodes-11 and episodes-12.

use super::Episode;
use crate::{Error, Integer, SeedGenerator};

/// Gives a named environment its episodes. Start one wherever your loop resets the environment.
///
/// It derives one seed, when it is made, so the generator's log does not grow with the episodes.
///
/// ```
/// use seedpath::{DefaultSeedGenerator, Scheme, SeedGenerator, episodes::EpisodeCounter};
///
/// let run = DefaultSeedGenerator::new(42, Scheme::Classic).for_task("t").for_repetition(0)?;
/// let mut train = EpisodeCounter::new(&run, "train")?;
/// let (first, second) = (train.start_next()?, train.start_next()?);
/// assert_ne!(first.seed(), second.seed());
/// assert_eq!(EpisodeCounter::new(&run, "train")?.start(1)?, second);
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EpisodeCounter {
    root_seed: Option<u64>,
    next_index: u64,
}

impl EpisodeCounter {
    /// The counter of the environment `name`, whose episodes differ between repetitions.
    ///
    /// # Errors
    ///
    /// Those of [`SeedGenerator::derive_seed`].
    pub fn new(generator: &(impl SeedGenerator + ?Sized), name: &str) -> Result<Self, Error> {
        Ok(Self { root_seed: generator.derive_seed(name)?, next_index: 0 })
    }

    /// As [`new`](Self::new), with the same episodes in every repetition, as for an evaluation.
    ///
    /// # Errors
    ///
    /// Those of [`SeedGenerator::derive_constant_seed`].
    pub fn constant(generator: &(impl SeedGenerator + ?Sized), name: &str) -> Result<Self, Error> {
        Ok(Self { root_seed: generator.derive_constant_seed(name)?, next_index: 0 })
    }

    /// A counter for each member of a vector environment. Member i is the environment `<name>/<i>`, so its episodes do
    /// not depend on how many members there are.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new).
    pub fn vector(generator: &(impl SeedGenerator + ?Sized), name: &str, members: usize) -> Result<Vec<Self>, Error> {
        member_names(name, members).map(|member| Self::new(generator, &member)).collect()
    }

    /// As [`vector`](Self::vector), with the same episodes in every repetition.
    ///
    /// # Errors
    ///
    /// Those of [`constant`](Self::constant).
    pub fn constant_vector(
        generator: &(impl SeedGenerator + ?Sized),
        name: &str,
        members: usize,
    ) -> Result<Vec<Self>, Error> {
        member_names(name, members).map(|member| Self::constant(generator, &member)).collect()
    }

    /// The seed that the name gave, or `None` when seeding is disabled.
    pub fn root_seed(&self) -> Option<u64> {
        self.root_seed
    }

    /// The index that [`start_next`](Self::start_next) will start. To resume a run, save it and pass it to
    /// [`start`](Self::start).
    pub fn next_index(&self) -> u64 {
        self.next_index
    }

    /// Starts episode 0, or the one after the last that was started.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidEpisode`] after episode 2^53 - 1.
    pub fn start_next(&mut self) -> Result<Episode, Error> {
        self.start(self.next_index)
    }

    /// Starts the episode at `index`, and counts on from there. If the environment's reset fails, try again with the
    /// same [`Episode`].
    ///
    /// # Errors
    ///
    /// [`Error::InvalidEpisode`] when `index` is not from 0 to 2^53 - 1. The count then stays as it was.
    pub fn start(&mut self, index: impl Integer) -> Result<Episode, Error> {
        let episode = Episode::new(self.root_seed, index)?;
        self.next_index = episode.index() + 1;
        Ok(episode)
    }
}

fn member_names(name: &str, members: usize) -> impl Iterator<Item = String> {
    (0..members).map(move |member| format!("{name}/{member}"))
}
