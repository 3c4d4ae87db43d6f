use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// At this length the journal is folded, so that memory follows the distinct records and not the derivations.
const MAX_JOURNAL_ENTRIES: usize = 2048;

/// The seeds of one task, by path and repetition. Writing to a map costs more than the hash, and most logs are read once
/// or never, so a derivation only appends to a journal.
#[derive(Debug, Default)]
pub(crate) struct SeedLog(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// The paths of the journal, end to end.
    paths: String,
    /// Where each path ends, its repetition unless the seed is constant, and its seed.
    journal: Vec<(usize, Option<u64>, u64)>,
    by_path: BTreeMap<String, Seeds>,
}

/// The seeds of one path. Most paths have only one, which then needs no map.
#[derive(Debug)]
struct Seeds {
    latest: (Option<u64>, u64),
    /// The seeds that were the latest before another repetition's.
    earlier: BTreeMap<Option<u64>, u64>,
}

impl SeedLog {
    pub(crate) fn add(&self, path: [&str; 2], repetition: Option<u64>, seed: u64) {
        let state = &mut *self.lock();
        state.paths.extend(path);
        state.journal.push((state.paths.len(), repetition, seed));
        if state.journal.len() == MAX_JOURNAL_ENTRIES {
            state.fold();
        }
    }

    /// The latest seed of each path.
    pub(crate) fn snapshot(&self) -> BTreeMap<String, u64> {
        let mut state = self.lock();
        state.fold();
        state.by_path.iter().map(|(path, seeds)| (path.clone(), seeds.latest.1)).collect()
    }

    /// Visits the path, the repetition and the seed of each record. `visit` runs under the lock.
    pub(crate) fn for_each_record(&self, mut visit: impl FnMut(&str, Option<u64>, u64)) {
        let mut state = self.lock();
        state.fold();
        for (path, Seeds { latest, earlier }) in &state.by_path {
            earlier.iter().for_each(|(&repetition, &seed)| visit(path, repetition, seed));
            visit(path, latest.0, latest.1);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        // No user's code runs under the lock, so a panic elsewhere cannot have left the state half written.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Empties the journal into the map, oldest entry first.
    fn fold(&mut self) {
        let mut start = 0;
        for (end, repetition, seed) in self.journal.drain(..) {
            let (path, latest) = (&self.paths[start..end], (repetition, seed));
            match self.by_path.get_mut(path) {
                Some(seeds) => seeds.replace_latest(latest),
                None => _ = self.by_path.insert(path.into(), Seeds { latest, earlier: BTreeMap::new() }),
            }
            start = end;
        }
        self.paths.clear();
    }
}

impl Seeds {
    fn replace_latest(&mut self, latest: (Option<u64>, u64)) {
        let (repetition, seed) = std::mem::replace(&mut self.latest, latest);
        if repetition != latest.0 {
            self.earlier.insert(repetition, seed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_the_latest_seed_in_bounded_memory() {
        let log = SeedLog::default();
        log.add(["", "judge"], None, 7);
        for seed in 0..=20_000 {
            log.add(["agents/", "solver"], Some(seed % 2), seed);
        }
        assert!(log.lock().journal.capacity() <= MAX_JOURNAL_ENTRIES);
        assert!(log.lock().paths.len() <= MAX_JOURNAL_ENTRIES * "agents/solver".len());
        assert!(log.lock().by_path["agents/solver"].earlier.len() <= 2);
        assert_eq!(log.snapshot(), BTreeMap::from([("judge".into(), 7), ("agents/solver".into(), 20_000)]));
    }
}
