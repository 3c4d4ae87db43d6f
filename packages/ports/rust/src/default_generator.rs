use std::{collections::BTreeMap, sync::Arc};

use crate::{Error, GlobalSeed, Scheme, SeedGenerator, integer::MAX_SAFE_INTEGER, scheme::Head, seed_log::SeedLog};

/// The [`SeedGenerator`] of the built-in schemes. It is `Send` and `Sync`, and a clone shares the log.
#[derive(Clone, Debug)]
pub struct DefaultSeedGenerator {
    global_seed: Option<GlobalSeed>,
    scheme: Scheme,
    task: Option<Arc<str>>,
    repetition: Option<u64>,
    /// The fields of the global seed and the task, when there are both.
    task_head: Option<Head>,
    /// Those and the field of the repetition.
    repetition_head: Option<Head>,
    /// The path prefix and a slash, or empty without a prefix.
    directory: String,
    log: Option<Arc<SeedLog>>,
}

impl DefaultSeedGenerator {
    /// The root generator of an experiment. The global seed is any integer, or a parsed [`GlobalSeed`].
    pub fn new(global_seed: impl Into<GlobalSeed>, scheme: Scheme) -> Self {
        Self::with_optional_seed(Some(global_seed.into()), scheme)
    }

    /// A generator without a global seed. It and all that is scoped from it derive `None` and log nothing.
    pub fn disabled() -> Self {
        Self::with_optional_seed(None, Scheme::default())
    }

    /// As [`new`](Self::new) for a global seed that may be absent, such as a flag's. Without one, seeding is disabled,
    /// and manifests still name the scheme.
    pub fn with_optional_seed(global_seed: Option<GlobalSeed>, scheme: Scheme) -> Self {
        Self {
            global_seed,
            scheme,
            task: None,
            repetition: None,
            task_head: None,
            repetition_head: None,
            directory: String::new(),
            log: Some(Arc::default()),
        }
    }

    /// Keeps no log, here and in all that is scoped from it. The seeds are the same, but no manifest can be built. Use
    /// it where a task has so many paths or repetitions that a record of each would fill memory.
    #[must_use]
    pub fn without_log(self) -> Self {
        Self { log: None, ..self }
    }

    pub(crate) fn scheme(&self) -> Scheme {
        self.scheme
    }

    pub(crate) fn task(&self) -> Option<&str> {
        self.task.as_deref()
    }

    pub(crate) fn repetition(&self) -> Option<u64> {
        self.repetition
    }

    pub(crate) fn path_prefix(&self) -> &str {
        self.directory.strip_suffix('/').unwrap_or_default()
    }

    pub(crate) fn log(&self) -> Option<&SeedLog> {
        self.log.as_deref()
    }

    fn derive(&self, head: Option<&Head>, repetition: Option<u64>, name: &str) -> Result<Option<u64>, Error> {
        let path = [&self.directory, name];
        match head {
            Some(head) => {
                let seed = head.seed(path);
                if let Some(log) = self.log() {
                    log.add(path, repetition, seed);
                }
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
        Self {
            global_seed: self.global_seed.clone(),
            scheme: self.scheme,
            task: Some(task.into()),
            repetition: None,
            task_head,
            repetition_head: None,
            directory: String::new(),
            log: self.log().map(|_| Arc::default()),
        }
    }

    fn for_repetition(&self, index: u64) -> Result<Self, Error> {
        if index > MAX_SAFE_INTEGER {
            return Err(Error::InvalidRepetition(index));
        }
        let repetition_head = self.task_head.as_ref().map(|head| head.with_field(&index.to_string()));
        Ok(Self { repetition: Some(index), repetition_head, ..self.clone() })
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
        self.derive(self.repetition_head.as_ref(), self.repetition, name)
    }

    fn derive_constant_seed(&self, name: &str) -> Result<Option<u64>, Error> {
        self.derive(self.task_head.as_ref().map(Head::with_absent_repetition).as_ref(), None, name)
    }

    fn seed_log(&self) -> BTreeMap<String, u64> {
        self.log().map(SeedLog::snapshot).unwrap_or_default()
    }
}
