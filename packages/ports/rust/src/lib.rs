#![doc = include_str!("../README.md")]

mod content_id;
mod context;
mod default_generator;
pub mod episodes;
mod error;
mod generator;
mod global_seed;
mod integer;
#[cfg(feature = "json")]
mod json;
mod manifest;
pub mod numpy;
pub mod requests;
mod scheme;
mod seed_log;
pub mod select;
mod stored;

pub use content_id::content_id;
pub use default_generator::DefaultSeedGenerator;
pub use error::Error;
pub use generator::SeedGenerator;
pub use global_seed::GlobalSeed;
pub use integer::Integer;
pub use manifest::build_manifest;
#[cfg(feature = "json")]
pub use manifest::read::{ManifestRow, read_manifest};
pub use scheme::Scheme;
