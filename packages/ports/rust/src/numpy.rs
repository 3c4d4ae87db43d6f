//! NumPy's `default_rng` and `SeedSequence`, with the same values on every target (spec/rules/numpy.md).
//!
//! As in NumPy there are three layers: a [`SeedSequence`] mixes the seed, [`Pcg64`] makes bits, and a [`Generator`]
//! turns bits into values. Start with the generator.
//!
//! ```
//! use seedpath::numpy::Generator;
//!
//! let mut rng = Generator::new(42);
//! assert_eq!(rng.random(), 0.7739560485559633);
//! ```

mod choice;
mod entropy;
mod floats;
mod generator;
mod integers;
mod lists;
mod normal;
mod pcg64;
mod probabilities;
#[cfg(feature = "json")]
mod saved;
mod seed_sequence;
mod shuffle;
mod ziggurat_tables;

pub use choice::ChoiceOptions;
pub use entropy::{Entropy, Natural};
pub use generator::Generator;
pub use pcg64::{Pcg64, Position};
pub use rand_core;
pub use seed_sequence::SeedSequence;
