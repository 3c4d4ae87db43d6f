use rand_core::{Infallible, TryRng};

use super::{Entropy, Pcg64, SeedSequence};
use crate::{Error, Integer};

/// What NumPy's `default_rng` returns. A clone goes on from the same position and shares nothing with the original.
///
/// A fill equals that many single draws, and a call that is refused leaves the stream where it was.
///
/// It is an `Rng` of `rand_core` 0.10, and so an `RngCore`, so `rand` and `rand_distr` can draw from it. They turn bits
/// into values in their own ways, which are neither NumPy's nor frozen.
///
/// ```
/// use rand::RngExt;
/// use seedpath::numpy::Generator;
///
/// let mut rng = Generator::new(42);
/// assert_eq!(rng.integers(0..10)?, 0);
/// assert!((1..=6).contains(&rng.random_range(1..=6)));
/// // The generator's own `random` hides rand's method of that name.
/// let _coin: bool = RngExt::random(&mut rng);
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    pub(super) bits: Pcg64,
    pub(super) sequence: Option<SeedSequence>,
}

impl Generator {
    /// Equals `default_rng(seed)`. `Generator::from` takes a [`SeedSequence`] or a [`Pcg64`] in place of a seed.
    pub fn new(seed: impl Into<Entropy>) -> Self {
        SeedSequence::new(seed).into()
    }

    /// The source of the bits, which has the position.
    pub fn bit_generator(&self) -> &Pcg64 {
        &self.bits
    }

    /// The source of the bits, to advance it or to draw raw outputs.
    pub fn bit_generator_mut(&mut self) -> &mut Pcg64 {
        &mut self.bits
    }

    /// The sequence that seeded the stream, or `None` when it was made from a [`Pcg64`].
    pub fn seed_sequence(&self) -> Option<&SeedSequence> {
        self.sequence.as_ref()
    }

    /// Makes the streams of the seed sequence's next `count` children, whatever this stream has drawn.
    ///
    /// ```
    /// let workers = seedpath::numpy::Generator::new(42).spawn(4)?;
    /// std::thread::scope(|scope| {
    ///     for mut rng in workers {
    ///         scope.spawn(move || rng.random());
    ///     }
    /// });
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::CannotSpawn`] without a seed sequence, or else those of [`SeedSequence::spawn`].
    pub fn spawn(&mut self, count: impl Integer) -> Result<Vec<Self>, Error> {
        self.sequence.as_mut().ok_or(Error::CannotSpawn)?.spawn_into(count)
    }
}

impl From<SeedSequence> for Generator {
    fn from(sequence: SeedSequence) -> Self {
        Self { bits: Pcg64::new(&sequence), sequence: Some(sequence) }
    }
}

impl From<Pcg64> for Generator {
    fn from(bits: Pcg64) -> Self {
        Self { bits, sequence: None }
    }
}

impl TryRng for Generator {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.bits.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.bits.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.bits.try_fill_bytes(bytes)
    }
}
