//! PCG XSL RR 128/64 (O'Neill, "PCG: A Family of Simple Fast Space-Efficient Statistically Good Algorithms for Random
//! Number Generation", 2014), by the rules numpy-5 to numpy-8.

use rand_core::{Infallible, TryRng, utils::fill_bytes_via_next_word};

use super::SeedSequence;
use crate::Error;

const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

/// All that the next bits of a [`Pcg64`] depend on, with the names of NumPy's `bit_generator.state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The state of the congruential generator.
    pub state: u128,
    /// Its increment, which is odd.
    pub inc: u128,
    /// Whether `uinteger` is still to be drawn.
    pub has_uint32: bool,
    /// The high half of the output whose low half was the latest 32-bit draw.
    pub uinteger: u32,
}

/// NumPy's `PCG64`, the source of a [`Generator`](super::Generator)'s bits.
///
/// ```
/// use seedpath::numpy::{Pcg64, SeedSequence};
///
/// let mut bits = Pcg64::new(&SeedSequence::new(42));
/// let mut copy = Pcg64::from_position(bits.position())?;
/// bits.random_raw();
/// copy.advance(1);
/// assert_eq!(bits.random_raw(), copy.random_raw());
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pcg64(Position);

impl Pcg64 {
    /// Equals `PCG64(sequence)`.
    pub fn new(sequence: &SeedSequence) -> Self {
        let [a, b, c, d] = sequence.first_words64().map(u128::from);
        let inc = (c << 64 | d) << 1 | 1;
        let mut bits = Self(Position { state: inc.wrapping_add(a << 64 | b), inc, has_uint32: false, uinteger: 0 });
        bits.step();
        bits
    }

    /// Goes on from a position, such as one taken from NumPy.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidStreamState`] when `inc` is even.
    pub fn from_position(position: Position) -> Result<Self, Error> {
        if position.inc & 1 == 0 {
            return Err(Error::InvalidStreamState(format!("inc is {}, but PCG64 has an odd one", position.inc)));
        }
        Ok(Self(position))
    }

    /// Where the stream is now.
    pub fn position(&self) -> Position {
        self.0
    }

    /// Draws 64 bits.
    #[inline]
    pub fn random_raw(&mut self) -> u64 {
        self.step();
        output(self.0.state)
    }

    /// Sets each value from one raw output, as a loop over `random_raw` would.
    ///
    /// There, each multiplication has to wait for the one before. Here the even and the odd states advance apart, by two
    /// steps at a time, so the processor works on both at once.
    #[inline]
    pub(super) fn fill<T>(&mut self, values: &mut [T], convert: impl Fn(u64) -> T) {
        let Position { mut state, inc, .. } = self.0;
        let (multiplier, increment) = doubled(MULTIPLIER, inc);
        let mut ahead = affine(state, MULTIPLIER, inc);
        let (pairs, rest) = values.as_chunks_mut();
        for pair in pairs {
            state = affine(state, multiplier, increment);
            *pair = [convert(output(ahead)), convert(output(state))];
            ahead = affine(ahead, multiplier, increment);
        }
        self.0.state = state;
        rest.fill_with(|| convert(self.random_raw()));
    }

    /// Skips `steps` raw outputs at once, and drops a kept half output. `steps.wrapping_neg()` goes back.
    pub fn advance(&mut self, mut steps: u128) {
        // A step is an affine map, and so is any power of it (Brown, "Random Number Generation with Arbitrary Strides",
        // 1994). Each turn of the loop squares the map.
        let Position { mut state, inc, .. } = self.0;
        let (mut multiplier, mut increment) = (MULTIPLIER, inc);
        while steps > 0 {
            if steps & 1 == 1 {
                state = affine(state, multiplier, increment);
            }
            (multiplier, increment) = doubled(multiplier, increment);
            steps >>= 1;
        }
        self.0 = Position { state, inc, has_uint32: false, uinteger: 0 };
    }

    /// Draws 32 bits: the low half of an output, and the next time its high half.
    #[inline]
    pub(super) fn random_half(&mut self) -> u32 {
        if std::mem::take(&mut self.0.has_uint32) {
            return self.0.uinteger;
        }
        let raw = self.random_raw();
        self.0.uinteger = (raw >> 32) as u32;
        self.0.has_uint32 = true;
        raw as u32
    }

    #[inline]
    fn step(&mut self) {
        self.0.state = affine(self.0.state, MULTIPLIER, self.0.inc);
    }
}

#[inline]
fn affine(state: u128, multiplier: u128, increment: u128) -> u128 {
    state.wrapping_mul(multiplier).wrapping_add(increment)
}

/// The multiplier and the increment of an affine map that is applied twice.
#[inline]
fn doubled(multiplier: u128, increment: u128) -> (u128, u128) {
    (multiplier.wrapping_mul(multiplier), affine(increment, multiplier, increment))
}

#[inline]
fn output(state: u128) -> u64 {
    ((state >> 64) as u64 ^ state as u64).rotate_right((state >> 122) as u32)
}

/// This gives it `rand_core`'s `Rng` and `RngCore`. Bytes are 32-bit draws, least significant byte first.
impl TryRng for Pcg64 {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.random_half())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.random_raw())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
