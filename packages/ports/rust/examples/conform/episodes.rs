//! The operations of the profile `episode-seeds` in spec/rules/episodes.md.

use seedpath::{
    SeedGenerator,
    episodes::{Episode, EpisodeCounter},
};
use serde_json::{Value, json};

use crate::{
    Outcome,
    operations::{decimal, decimals, scoped},
    wire::{integer, list, number, numbers, text},
};

pub fn perform(op: &str, input: &Value) -> Outcome {
    match op {
        "episode_seeds" => {
            let episode = episode(input)?;
            Ok(json!({ "episode_seed": decimal(episode.seed()), "action_seed": decimal(episode.action_seed()) }))
        }
        "actions" => {
            let mut rng = episode(input)?.actions();
            let actions = rng.integers_vec(0..integer(input, "choices")?, integer(input, "draws")?)?;
            Ok(actions.iter().map(i128::to_string).collect())
        }
        "episodes" => episodes(input),
        "vector" => vector(input),
        _ => Err(format!("episode-seeds has no operation {op:?}").into()),
    }
}

fn episode(input: &Value) -> Outcome<Episode> {
    Ok(Episode::new(Some(number(input, "root_seed")?), integer(input, "index")?)?)
}

fn episodes(input: &Value) -> Outcome {
    let generator = scoped(text(input, "scheme")?, input)?;
    let new = if input["repetition"].is_null() { EpisodeCounter::constant } else { EpisodeCounter::new };
    let mut counter = new(&generator, text(input, "name")?)?;
    let mut infos = Vec::new();
    for reset in list(input, "resets")? {
        infos.push(info(&match reset.as_str() {
            Some(index) => counter.start(index.parse::<i128>()?)?,
            None => counter.start_next()?,
        }));
    }
    Ok(json!({ "infos": infos, "log": decimals(generator.seed_log()) }))
}

/// The loop that a user would write around the counters of a vector's members.
fn vector(input: &Value) -> Outcome {
    let (generator, lengths) = (scoped(text(input, "scheme")?, input)?, numbers::<u64>(input, "lengths")?);
    let new = if input["repetition"].is_null() { EpisodeCounter::constant_vector } else { EpisodeCounter::vector };
    let mut counters = new(&generator, text(input, "name")?, lengths.len())?;
    let mut episodes = counters.iter_mut().map(EpisodeCounter::start_next).collect::<Result<Vec<_>, _>>()?;
    let mut steps_left = lengths.clone();
    let mut infos: Vec<Value> = vec![episodes.iter().map(info).collect()];
    for _ in 0..number::<u64>(input, "steps")? {
        for (member, counter) in counters.iter_mut().enumerate() {
            if steps_left[member] == 0 {
                episodes[member] = counter.start_next()?;
                steps_left[member] = lengths[member];
            } else {
                steps_left[member] -= 1;
            }
        }
        infos.push(episodes.iter().map(info).collect());
    }
    Ok(json!({ "infos": infos, "log": decimals(generator.seed_log()) }))
}

fn info(episode: &Episode) -> Value {
    let mut info = json!({ "episode_index": episode.index().to_string() });
    if let Some(seed) = episode.seed() {
        info["episode_seed"] = seed.to_string().into();
    }
    info
}
