use std::collections::{BTreeMap, HashMap};

use seedpath::{DefaultSeedGenerator, GlobalSeed, SeedGenerator};
use serde_json::{Value, json};

use crate::{
    Outcome,
    wire::{list, number, optional, text},
};

pub type Generators<'a> = HashMap<&'a str, DefaultSeedGenerator>;

pub fn new_root(scheme: &str, input: &Value) -> Outcome<DefaultSeedGenerator> {
    Ok(DefaultSeedGenerator::with_optional_seed(optional(input, "global_seed", number)?, scheme.parse()?))
}

/// The generator of the input's task, and of its repetition unless that is null.
pub fn scoped(scheme: &str, input: &Value) -> Outcome<DefaultSeedGenerator> {
    let task = new_root(scheme, input)?.for_task(text(input, "task")?);
    Ok(match optional(input, "repetition", number)? {
        Some(repetition) => task.for_repetition(repetition)?,
        None => task,
    })
}

pub fn decimal(seed: Option<u64>) -> Value {
    json!(seed.map(|seed| seed.to_string()))
}

pub fn decimals(seeds: BTreeMap<String, u64>) -> Value {
    seeds.into_iter().map(|(path, seed)| (path, seed.to_string())).collect()
}

pub fn derive(scheme: &str, input: &Value) -> Outcome {
    let (generator, path) = (scoped(scheme, input)?, text(input, "path")?);
    Ok(decimal(match input["repetition"] {
        Value::Null => generator.derive_constant_seed(path)?,
        _ => generator.derive_seed(path)?,
    }))
}

pub fn parse_seed(input: &Value) -> Outcome {
    Ok(text(input, "text")?.parse::<GlobalSeed>()?.to_string().into())
}

pub fn run(input: &Value) -> Outcome {
    play_calls(&mut Generators::from([("root", new_root(text(input, "scheme")?, input)?)]), input)
}

pub fn play_calls<'a>(generators: &mut Generators<'a>, input: &'a Value) -> Outcome {
    list(input, "calls")?.iter().map(|call| play(generators, call)).collect()
}

pub fn named<'a>(generators: &'a Generators, name: &str) -> Outcome<&'a DefaultSeedGenerator> {
    Ok(generators.get(name).ok_or_else(|| format!("no generator is named {name:?}"))?)
}

fn play<'a>(generators: &mut Generators<'a>, call: &'a Value) -> Outcome {
    let generator = named(generators, text(call, "on")?)?;
    let scoped = match text(call, "call")? {
        "for_task" => generator.for_task(text(call, "task")?),
        "for_repetition" => generator.for_repetition(text(call, "repetition")?.parse()?)?,
        "child" => generator.child(text(call, "name")?),
        "derive_seed" => return derive_seed(generator, call),
        "seed_log" => return Ok(decimals(generator.seed_log())),
        other => return Err(format!("there is no call {other:?}").into()),
    };
    generators.insert(text(call, "as")?, scoped);
    Ok(Value::Null)
}

fn derive_seed(generator: &DefaultSeedGenerator, call: &Value) -> Outcome {
    let name = text(call, "name")?;
    let per_repetition = call["per_repetition"].as_bool().ok_or("per_repetition is not a boolean")?;
    let result = if per_repetition { generator.derive_seed(name) } else { generator.derive_constant_seed(name) };
    Ok(result.map_or_else(|refusal| json!({ "error": refusal.code() }), decimal))
}
