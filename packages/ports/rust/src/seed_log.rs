use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// At this length the journal is folded, so that memory follows the distinct paths and not the derivations.
const MAX_JOURNAL_ENTRIES: usize = 2048;

/// The latest seed of each path. Writing to a map costs more than the hash, and most logs are read once or never, so a
/// derivation only appends to a journal.
#[derive(Debug, Default)]
pub(crate) struct SeedLog(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// The paths of the journal, end to end.
    paths: String,
    /// Where each path ends, and its seed.
    journal: Vec<(usize, u64)>,
    latest: BTreeMap<String, u64>,
}

impl SeedLog {
    pub(crate) fn add(&self, path: [&str; 2], seed: u64) {
        let state = &mut *self.lock();
        state.paths.extend(path);
        state.journal.push((state.paths.len(), seed));
        if state.journal.len() == MAX_JOURNAL_ENTRIES {
            state.fold();
        }
    }

    pub(crate) fn snapshot(&self) -> BTreeMap<String, u64> {
        let mut state = self.lock();
        state.fold();
        state.latest.clone()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        // No caller's code runs under the lock, so a panic elsewhere cannot have left the state half written.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Empties the journal into the map, oldest entry first.
    fn fold(&mut self) {
        let mut start = 0;
        for (end, seed) in self.journal.drain(..) {
            self.latest.insert(self.paths[start..end].to_owned(), seed);
            start = end;
        }
        self.paths.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_the_latest_seed_in_bounded_memory() {
        let log = SeedLog::default();
        log.add(["", "judge"], 7);
        for seed in 0..=20_000 {
            log.add(["agents/", "solver"], seed);
        }
        assert!(log.lock().journal.capacity() <= MAX_JOURNAL_ENTRIES);
        assert!(log.lock().paths.len() <= MAX_JOURNAL_ENTRIES * "agents/solver".len());
        assert_eq!(log.snapshot(), BTreeMap::from([("judge".into(), 7), ("agents/solver".into(), 20_000)]));
    }
}
