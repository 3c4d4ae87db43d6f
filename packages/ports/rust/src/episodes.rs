//! Seeds of an environment's episodes (spec/rules/episodes.md). Each depends only on the environment's name and the
//! episode's index, so any episode can be replayed alone. Start with an [`EpisodeCounter`].

mod counter;

use std::hash::{BuildHasher, RandomState};

pub use counter::EpisodeCounter;

use crate::{
    Error, Integer,
    integer::safe,
    numpy::{Generator, SeedSequence},
};

/// One episode of an environment. Its seeds are `None` when seeding is disabled.
///
/// ```
/// let episode = seedpath::episodes::Episode::new(Some(1037862017), 7)?;
/// assert_eq!(episode.seed(), Some(2260787032748632));
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Episode {
    index: u64,
    /// The episode seed and the action seed.
    seeds: Option<[u64; 2]>,
}

impl Episode {
    /// The episode at `index` of the environment that has this root seed, as a log or a manifest shows it.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidEpisode`] when `index` is not from 0 to 2^53 - 1.
    pub fn new(root_seed: Option<u64>, index: impl Integer) -> Result<Self, Error> {
        let index = safe(index).ok_or_else(|| Error::InvalidEpisode(index.to_string()))?;
        let seeds = root_seed.map(|root| SeedSequence::with_spawn_key(root, [index]).first_words64());
        Ok(Self { index, seeds: seeds.map(|words| words.map(|word| word >> 11)) })
    }

    /// Its position among the environment's episodes, from 0. Other languages report it as `episode_index`.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The 53-bit seed to reset the environment with. Other languages report it as `episode_seed`.
    pub fn seed(&self) -> Option<u64> {
        self.seeds.map(|[seed, _]| seed)
    }

    /// The 53-bit seed of [`actions`](Self::actions).
    pub fn action_seed(&self) -> Option<u64> {
        self.seeds.map(|[_, action_seed]| action_seed)
    }

    /// A new stream to sample the episode's actions from, so call it once in an episode. When seeding is disabled, the
    /// stream has fresh entropy.
    pub fn actions(&self) -> Generator {
        self.action_seed().map_or_else(unseeded, Generator::new)
    }
}

/// Each `RandomState` has new keys, which the standard library draws from the operating system.
fn unseeded() -> Generator {
    let keys = RandomState::new();
    Generator::new([keys.hash_one(0_u8), keys.hash_one(1_u8)])
}
