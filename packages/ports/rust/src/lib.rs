#![doc = include_str!("../README.md")]

mod content_id;
mod default_generator;
mod error;
mod generator;
mod global_seed;
mod scheme;
mod seed_log;
pub mod select;

pub use content_id::content_id;
pub use default_generator::DefaultSeedGenerator;
pub use error::Error;
pub use generator::SeedGenerator;
pub use global_seed::GlobalSeed;
pub use scheme::Scheme;
