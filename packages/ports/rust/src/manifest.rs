//! Manifests, by the rules manifest-3 to manifest-7.

#[cfg(feature = "json")]
pub(crate) mod read;

use std::{
    collections::{BTreeMap, HashSet},
    ptr,
};

use crate::{
    DefaultSeedGenerator, Error, SeedGenerator,
    error::quote,
    stored::{JsonString, identity},
};

/// The order of a Rust string is that of its UTF-8 bytes, as manifest-6 asks.
type SeedsByPath = BTreeMap<String, u64>;

/// What the generators of one task derived.
struct Task<'a> {
    /// The first of them. The others have its scheme and global seed.
    generator: &'a DefaultSeedGenerator,
    repetitions: BTreeMap<u64, SeedsByPath>,
    constant_seeds: SeedsByPath,
}

/// Lists every seed that the generators' tasks derived, as JSON Lines with one line for each task and repetition. The
/// text is the same in every language and for any order of the generators, and `seedpath verify` checks it.
///
/// The generators of a task share a log, so any one of them brings the seeds of all its repetitions and children.
///
/// ```
/// use seedpath::{DefaultSeedGenerator, Scheme, SeedGenerator, build_manifest};
///
/// let task = DefaultSeedGenerator::new(42, Scheme::Classic).for_task("t");
/// task.for_repetition(0)?.derive_seed("agent")?;
/// assert_eq!(
///     build_manifest([&task])?.trim_end(),
///     r#"{"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":0,"seeds":{"agent":1353160734},"constant_seeds":{}}"#
/// );
/// # Ok::<(), seedpath::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::InvalidManifest`] when a generator has no task or keeps no log, or when two have the same task and differ
/// in scheme or global seed.
pub fn build_manifest<'a>(generators: impl IntoIterator<Item = &'a DefaultSeedGenerator>) -> Result<String, Error> {
    let mut tasks = BTreeMap::new();
    let mut seen_logs = HashSet::new();
    for (position, generator) in generators.into_iter().enumerate() {
        let refusal = |reason: &str| Error::InvalidManifest(format!("the generator at position {position} {reason}"));
        let id = generator.task().ok_or_else(|| refusal("has no task; pass what for_task gave"))?;
        let log = generator.log().ok_or_else(|| refusal("keeps no log; make it without calling without_log"))?;
        let task = tasks.entry(id).or_insert_with(|| Task::new(generator));
        if (task.generator.scheme(), task.generator.global_seed()) != (generator.scheme(), generator.global_seed()) {
            let id = quote(id);
            return Err(refusal(&format!(
                "differs in scheme or global seed from an earlier one of the task {id}; give each run its own manifest"
            )));
        }
        if let Some(repetition) = generator.repetition() {
            task.repetitions.entry(repetition).or_default();
        }
        // Reading a shared log again for each of a task's repetitions would take quadratic time.
        if seen_logs.insert(ptr::from_ref(log)) {
            log.for_each_record(|path, repetition, seed| task.add(path, repetition, seed));
        }
    }
    Ok(tasks.values().map(Task::lines).collect())
}

impl<'a> Task<'a> {
    fn new(generator: &'a DefaultSeedGenerator) -> Self {
        Self { generator, repetitions: BTreeMap::new(), constant_seeds: SeedsByPath::new() }
    }

    /// Two records cannot disagree, because the scheme, the global seed and the task are the same for all.
    fn add(&mut self, path: &str, repetition: Option<u64>, seed: u64) {
        let seeds = match repetition {
            Some(repetition) => self.repetitions.entry(repetition).or_default(),
            None => &mut self.constant_seeds,
        };
        seeds.insert(path.into(), seed);
    }

    fn lines(&self) -> String {
        let constant_seeds = object(&self.constant_seeds);
        let line = |repetition, seeds: &SeedsByPath| {
            let (identity, seeds) = (identity(self.generator, repetition), object(seeds));
            format!(r#"{{{identity},"seeds":{seeds},"constant_seeds":{constant_seeds}}}"#) + "\n"
        };
        if self.repetitions.is_empty() {
            return line(None, &SeedsByPath::new());
        }
        self.repetitions.iter().map(|(&repetition, seeds)| line(Some(repetition), seeds)).collect()
    }
}

fn object(seeds: &SeedsByPath) -> String {
    let members: Vec<_> = seeds.iter().map(|(path, seed)| format!("{}:{seed}", JsonString(path))).collect();
    format!("{{{}}}", members.join(","))
}
