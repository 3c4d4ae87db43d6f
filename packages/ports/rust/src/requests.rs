//! Seeds of LLM requests (spec/rules/requests.md). A [`Request`] gets its seed from its name, and a [`SeedRange`] fits
//! the seed to what an endpoint takes.

mod range;

pub use range::SeedRange;

use crate::{
    Error, Integer, SeedGenerator,
    integer::{safe, widen},
};

/// Names one request to a model. A transport retry is the same request, and keeps its seed.
///
/// ```
/// use seedpath::{DefaultSeedGenerator, Scheme, SeedGenerator, requests::Request};
///
/// let run = DefaultSeedGenerator::new(42, Scheme::Classic).for_task("t").for_repetition(0)?;
/// assert_eq!(Request::new("agent").seed(&run)?, Some(1353160734));
///
/// let request = Request::new("agent").turn(2).attempt(1);
/// assert_eq!(request.path()?, "agent/turn/2/attempt/1");
/// assert_eq!(request.seed(&run)?, run.derive_seed("agent/turn/2/attempt/1")?);
/// # Ok::<(), seedpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Request<'a> {
    name: &'a str,
    turn: i128,
    sample: i128,
    attempt: i128,
    is_constant: bool,
    range: &'a SeedRange,
}

impl<'a> Request<'a> {
    /// The first turn, sample and attempt of `name`, with a seed for each repetition, from 0 to 2^31 - 1.
    pub fn new(name: &'a str) -> Self {
        Self { name, turn: 0, sample: 0, attempt: 0, is_constant: false, range: &range::DEFAULT }
    }

    /// The turn of the conversation, counted from 0.
    pub fn turn(self, turn: impl Integer) -> Self {
        Self { turn: widen(turn), ..self }
    }

    /// Which of several samples of one prompt this is, counted from 0.
    pub fn sample(self, sample: impl Integer) -> Self {
        Self { sample: widen(sample), ..self }
    }

    /// How often the request was made before in the hope of a different reply.
    pub fn attempt(self, attempt: impl Integer) -> Self {
        Self { attempt: widen(attempt), ..self }
    }

    /// Asks for a seed that all repetitions of the task share.
    pub fn constant(self) -> Self {
        Self { is_constant: true, ..self }
    }

    /// Fits the seed to this range.
    pub fn range(self, range: &'a SeedRange) -> Self {
        Self { range, ..self }
    }

    /// The name under which the seed is derived. A generator's prefix is not part of it.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidOptions`] when the turn, the sample or the attempt is not from 0 to 2^53 - 1.
    pub fn path(&self) -> Result<String, Error> {
        let mut path = self.name.to_owned();
        for (label, number) in [("turn", self.turn), ("sample", self.sample), ("attempt", self.attempt)] {
            let refusal =
                || Error::InvalidOptions(format!("there is no {label} {number}; count from 0 up to 2^53 - 1"));
            if safe(number).ok_or_else(refusal)? > 0 {
                path += &format!("/{label}/{number}");
            }
        }
        Ok(path)
    }

    /// The seed to send, or `None` when seeding is disabled. The generator logs the seed as it was before fitting.
    ///
    /// # Errors
    ///
    /// Those of [`path`](Self::path), or else those of [`SeedGenerator::derive_seed`].
    pub fn seed(&self, generator: &(impl SeedGenerator + ?Sized)) -> Result<Option<u64>, Error> {
        let path = self.path()?;
        let seed = if self.is_constant { generator.derive_constant_seed(&path) } else { generator.derive_seed(&path) };
        Ok(seed?.map(|seed| self.range.fit(seed)))
    }
}
