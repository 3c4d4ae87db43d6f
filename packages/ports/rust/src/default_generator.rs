use std::{collections::BTreeMap, sync::Arc};

use crate::{Error, GlobalSeed, Scheme, SeedGenerator, scheme::Head, seed_log::SeedLog};

const MAX_REPETITION: u64 = (1 << 53) - 1;

/// The [`SeedGenerator`] of the built-in schemes. It is `Send` and `Sync`, and a clone shares the log.
#[derive(Clone, Debug)]
pub struct DefaultSeedGenerator {
    global_seed: Option<GlobalSeed>,
    scheme: Scheme,
    /// The fields of the global seed and the task, when there are both.
    task_head: Option<Head>,
    /// Those and the field of the repetition.
    repetition_head: Option<Head>,
    /// The path prefix and a slash, or empty without a prefix.
    directory: String,
    log: Arc<SeedLog>,
}

impl DefaultSeedGenerator {
    /// The root generator of an experiment. The global seed is any integer, or a parsed [`GlobalSeed`].
    pub fn new(global_seed: impl Into<GlobalSeed>, scheme: Scheme) -> Self {
        Self::root(Some(global_seed.into()), scheme)
    }

    /// A generator without a global seed. It and all that is scoped from it derive `None` and log nothing.
    pub fn disabled() -> Self {
        Self::root(None, Scheme::default())
    }

    fn root(global_seed: Option<GlobalSeed>, scheme: Scheme) -> Self {
        Self {
            global_seed,
            scheme,
            task_head: None,
            repetition_head: None,
            directory: String::new(),
            log: Arc::default(),
        }
    }

    fn derive(&self, head: Option<&Head>, name: &str) -> Result<Option<u64>, Error> {
        let path = [&self.directory, name];
        match head {
            Some(head) => {
                let seed = head.seed(path);
                self.log.add(path, seed);
                Ok(Some(seed))
            }
            None if self.global_seed.is_none() => Ok(None),
            None if self.task_head.is_none() => Err(Error::MissingTask(path.concat())),
            None => Err(Error::MissingRepetition(path.concat())),
        }
    }
}

impl SeedGenerator for DefaultSeedGenerator {
    fn global_seed(&self) -> Option<&GlobalSeed> {
        self.global_seed.as_ref()
    }

    fn for_task(&self, task: &str) -> Self {
        let task_head =
            self.global_seed().map(|seed| Head::new(self.scheme).with_field(seed.decimal()).with_field(task));
        Self { task_head, ..Self::root(self.global_seed.clone(), self.scheme) }
    }

    fn for_repetition(&self, index: u64) -> Result<Self, Error> {
        if index > MAX_REPETITION {
            return Err(Error::InvalidRepetition(index));
        }
        let repetition_head = self.task_head.as_ref().map(|head| head.with_field(&index.to_string()));
        Ok(Self { repetition_head, ..self.clone() })
    }

    fn child(&self, name: &str) -> Self {
        let mut child = self.clone();
        child.directory.push_str(name);
        if !child.directory.is_empty() {
            child.directory.push('/');
        }
        child
    }

    fn derive_seed(&self, name: &str) -> Result<Option<u64>, Error> {
        self.derive(self.repetition_head.as_ref(), name)
    }

    fn derive_constant_seed(&self, name: &str) -> Result<Option<u64>, Error> {
        self.derive(self.task_head.as_ref().map(Head::with_absent_repetition).as_ref(), name)
    }

    fn seed_log(&self) -> BTreeMap<String, u64> {
        self.log.snapshot()
    }
}
