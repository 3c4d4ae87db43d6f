//! Melissa O'Neill's `seed_seq_fe` as NumPy adapts it, by the rules numpy-1 to numpy-4.

use std::iter;

use super::{
    Entropy, Natural,
    lists::{length, list_with_room},
};
use crate::{Error, Integer, integer::MAX_SAFE_INTEGER};

const POOL_SIZE: usize = 4;

/// NumPy's `SeedSequence`: it mixes a seed into well-spread words, and spawns independent children.
///
/// ```
/// use seedpath::numpy::SeedSequence;
///
/// let mut sequence = SeedSequence::new(42);
/// assert_eq!(sequence.words().next(), Some(3444837047));
/// assert_eq!(sequence.spawn(2)?[1], SeedSequence::with_spawn_key(42, [1]));
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedSequence {
    entropy: Entropy,
    spawn_key: Vec<Natural>,
    pub(super) children_spawned: u64,
    pool: [u32; POOL_SIZE],
}

impl SeedSequence {
    /// Equals `SeedSequence(entropy)`.
    pub fn new(entropy: impl Into<Entropy>) -> Self {
        Self::with_spawn_key(entropy, iter::empty::<Natural>())
    }

    /// Equals `SeedSequence(entropy, spawn_key=spawn_key)`, which reaches a descendant without spawning its elders.
    pub fn with_spawn_key(entropy: impl Into<Entropy>, spawn_key: impl IntoIterator<Item: Into<Natural>>) -> Self {
        let entropy = entropy.into();
        let spawn_key: Vec<Natural> = spawn_key.into_iter().map(Into::into).collect();
        let mut words: Vec<u32> = entropy.integers().iter().flat_map(Natural::words).collect();
        // A missing word counts as 0, so padding also when there is no spawn key changes nothing.
        words.resize(words.len().max(POOL_SIZE), 0);
        words.extend(spawn_key.iter().flat_map(Natural::words));
        Self { entropy, spawn_key, children_spawned: 0, pool: mix_pool(&words) }
    }

    /// The seed, which children share with their parent.
    pub fn entropy(&self) -> &Entropy {
        &self.entropy
    }

    /// The position of this sequence among its parent's children, after those of its ancestors.
    pub fn spawn_key(&self) -> &[Natural] {
        &self.spawn_key
    }

    /// How many children [`spawn`](Self::spawn) has made.
    pub fn children_spawned(&self) -> u64 {
        self.children_spawned
    }

    /// The endless generated words. The first n equal `generate_state(n)`.
    pub fn words(&self) -> impl Iterator<Item = u32> + use<> {
        self.pool.into_iter().cycle().map(hasher(0x8b51_f9dd, 0x58f3_8ded))
    }

    /// The endless generated 64-bit words. The first n equal `generate_state(n, uint64)`.
    pub fn words64(&self) -> impl Iterator<Item = u64> + use<> {
        let mut words = self.words().map(u64::from);
        iter::from_fn(move || Some(words.next()? | words.next()? << 32))
    }

    /// The first 64-bit words, for the callers that need a fixed number of them.
    pub(crate) fn first_words64<const N: usize>(&self) -> [u64; N] {
        let mut first = [0; N];
        first.iter_mut().zip(self.words64()).for_each(|(slot, word)| *slot = word);
        first
    }

    /// Makes the next `count` children. A later call goes on where this one stopped.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSize`] when `count` is negative, or the children do not fit in memory or would be more than
    /// 2^53 - 1 in all.
    pub fn spawn(&mut self, count: impl Integer) -> Result<Vec<Self>, Error> {
        self.spawn_into(count)
    }

    pub(super) fn spawn_into<T: From<Self>>(&mut self, count: impl Integer) -> Result<Vec<T>, Error> {
        let count = length(count)?;
        let first = self.children_spawned;
        let end = first.saturating_add(count as u64);
        if end > MAX_SAFE_INTEGER {
            return Err(Error::InvalidSize(format!(
                "a sequence has at most 2^53 - 1 children, and {count} more than its {first} are too many; spawn from a child"
            )));
        }
        let mut children = list_with_room(count)?;
        children.extend((first..end).map(|index| T::from(self.child(index))));
        self.children_spawned = end;
        Ok(children)
    }

    fn child(&self, index: u64) -> Self {
        Self::with_spawn_key(self.entropy.clone(), self.spawn_key.iter().cloned().chain([index.into()]))
    }
}

/// Mixes at least `POOL_SIZE` words into the pool (numpy-2).
fn mix_pool(words: &[u32]) -> [u32; POOL_SIZE] {
    let mut hash = hasher(0x43b0_d7e5, 0x931e_8875);
    let mut pool: [u32; POOL_SIZE] = std::array::from_fn(|index| hash(words[index]));
    for source in 0..POOL_SIZE {
        for target in (0..POOL_SIZE).filter(|&target| target != source) {
            pool[target] = mix(pool[target], hash(pool[source]));
        }
    }
    for &word in &words[POOL_SIZE..] {
        for entry in &mut pool {
            *entry = mix(*entry, hash(word));
        }
    }
    pool
}

/// A hash whose constant moves on with every word that it is given.
fn hasher(mut constant: u32, multiplier: u32) -> impl FnMut(u32) -> u32 {
    move |word| {
        let masked = word ^ constant;
        constant = constant.wrapping_mul(multiplier);
        fold(masked.wrapping_mul(constant))
    }
}

fn mix(x: u32, y: u32) -> u32 {
    fold(x.wrapping_mul(0xca01_f9dd).wrapping_sub(y.wrapping_mul(0x4973_f715)))
}

fn fold(x: u32) -> u32 {
    x ^ (x >> 16)
}
