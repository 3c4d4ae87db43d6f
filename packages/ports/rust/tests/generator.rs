//! What the vectors cannot reach: Rust's own types, threads and the trait.

use std::{collections::BTreeMap, thread};

use seedpath::{
    DefaultSeedGenerator, Error, GlobalSeed, Scheme, SeedGenerator,
    episodes::EpisodeCounter,
    requests::{Request, SeedRange},
};

#[test]
fn integers_keep_every_digit() {
    assert_eq!("340282366920938463463374607431768211455".parse(), Ok(GlobalSeed::from(u128::MAX)));
    assert_eq!("-9223372036854775808".parse(), Ok(GlobalSeed::from(i64::MIN)));
}

#[test]
fn zero_is_a_global_seed_and_disabled_has_none() {
    assert_eq!(DefaultSeedGenerator::new(0, Scheme::Wide).for_task("t").global_seed(), Some(&0.into()));
    assert_eq!(DefaultSeedGenerator::disabled().for_task("t").global_seed(), None);
}

#[test]
fn schemes_parse_from_their_names_alone() {
    for scheme in [Scheme::Classic, Scheme::Wide] {
        assert_eq!(scheme.to_string().parse(), Ok(scheme));
    }
    assert_eq!("Wide".parse::<Scheme>().unwrap_err().code(), "invalid-scheme");
}

#[test]
fn a_refusal_names_the_input_and_the_mend() {
    let tools = DefaultSeedGenerator::new(42, Scheme::Classic).for_task("t").child("tools");
    let refusal = tools.derive_seed("weather").unwrap_err();
    assert_eq!(refusal, Error::MissingRepetition("tools/weather".into()));
    assert!(refusal.to_string().contains(r#""tools/weather" needs a repetition; call for_repetition"#));
}

#[test]
fn refused_text_is_escaped_and_shortened() {
    let message = format!("\x1b{}", "é".repeat(5000)).parse::<GlobalSeed>().unwrap_err().to_string();
    assert!(message.contains(r#""\u{1b}éé"#) && message.len() < 400, "{message}");
}

#[test]
fn threads_share_one_log() -> Result<(), Error> {
    fn work(run: &DefaultSeedGenerator, worker: usize) {
        let child = run.child(&format!("worker{worker}"));
        for index in 0..1000 {
            let seed = child.derive_seed(&index.to_string()).unwrap();
            if index == 500 {
                assert_eq!(run.seed_log().get(&format!("worker{worker}/500")), seed.as_ref());
            }
        }
    }
    let root = DefaultSeedGenerator::new(42, Scheme::Wide);
    let (serial, shared) = (&root.for_task("t").for_repetition(0)?, &root.for_task("t").for_repetition(0)?);
    (0..8).for_each(|worker| work(serial, worker));
    thread::scope(|scope| {
        for worker in 0..8 {
            scope.spawn(move || work(shared, worker));
        }
    });
    assert_eq!(shared.seed_log().len(), 8000);
    assert_eq!(shared.seed_log(), serial.seed_log());
    Ok(())
}

/// Gives repetitions 2k and 2k + 1 the same seeds, for a paired comparison.
struct Paired(DefaultSeedGenerator);

impl SeedGenerator for Paired {
    fn for_repetition(&self, index: u64) -> Result<Self, Error> {
        self.0.for_repetition(index / 2).map(Self)
    }
    fn for_task(&self, task: &str) -> Self {
        Self(self.0.for_task(task))
    }
    fn child(&self, name: &str) -> Self {
        Self(self.0.child(name))
    }
    fn global_seed(&self) -> Option<&GlobalSeed> {
        self.0.global_seed()
    }
    fn derive_seed(&self, name: &str) -> Result<Option<u64>, Error> {
        self.0.derive_seed(name)
    }
    fn derive_constant_seed(&self, name: &str) -> Result<Option<u64>, Error> {
        self.0.derive_constant_seed(name)
    }
    fn seed_log(&self) -> BTreeMap<String, u64> {
        self.0.seed_log()
    }
}

#[test]
fn a_custom_generator_survives_scoping_and_works_as_a_trait_object() -> Result<(), Error> {
    let run = Paired(DefaultSeedGenerator::new(42, Scheme::Classic)).for_task("t").for_repetition(1)?;
    let run: &dyn SeedGenerator = &run;
    assert_eq!(run.derive_seed("agent")?, Some(1353160734));
    Ok(())
}

#[test]
fn a_custom_generator_seeds_requests_and_episodes() -> Result<(), Error> {
    let task = DefaultSeedGenerator::new(42, Scheme::Classic).for_task("t");
    let run: &dyn SeedGenerator = &Paired(task.clone()).for_repetition(1)?;
    assert_eq!(Request::new("agent").seed(run)?, Some(1353160734));
    assert_eq!(EpisodeCounter::new(run, "train")?, EpisodeCounter::new(&task.for_repetition(0)?, "train")?);
    Ok(())
}

#[test]
fn a_step_beyond_64_bits_is_refused_and_does_not_wrap() {
    let (request, wraps_to_1) = (|| Request::new("agent"), (1_u128 << 64) + 1);
    for request in [request().turn(wraps_to_1), request().sample(wraps_to_1), request().attempt(wraps_to_1)] {
        assert_eq!(request.path().unwrap_err().code(), "invalid-options");
    }
}

#[test]
fn a_range_without_a_usable_seed_is_refused() {
    for (min, max, reserved) in [(5, 4, vec![]), (-9, -1, vec![]), (1 << 53, i128::MAX, vec![]), (-1, 1, vec![1, 0])] {
        assert_eq!(SeedRange::new(min..=max, reserved).unwrap_err().code(), "invalid-options");
    }
    assert_eq!(SeedRange::new(0..=1, [0, 0]).map(|range| range.fit(u64::MAX)), Ok(1));
}

#[test]
fn a_refused_episode_leaves_the_count_alone() -> Result<(), Error> {
    let mut counter = EpisodeCounter::new(&DefaultSeedGenerator::disabled(), "train")?;
    counter.start(4)?;
    assert_eq!(counter.start(-1), Err(Error::InvalidEpisode("-1".into())));
    assert_eq!(counter.start_next()?.index(), 5);
    Ok(())
}

#[test]
fn an_unseeded_episode_has_fresh_actions() -> Result<(), Error> {
    let episode = EpisodeCounter::new(&DefaultSeedGenerator::disabled(), "train")?.start_next()?;
    assert_ne!(episode.actions(), episode.actions());
    Ok(())
}
