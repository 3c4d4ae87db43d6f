use std::collections::HashMap;

use seedpath::{DefaultSeedGenerator, GlobalSeed, SeedGenerator};
use serde_json::{Value, json};

use crate::Outcome;

pub fn text<'a>(object: &'a Value, key: &str) -> Outcome<&'a str> {
    Ok(object[key].as_str().ok_or_else(|| format!("{key} is {}, not a string", object[key]))?)
}

fn new_root(scheme: &str, input: &Value) -> Outcome<DefaultSeedGenerator> {
    if input["global_seed"].is_null() {
        return Ok(DefaultSeedGenerator::disabled());
    }
    Ok(DefaultSeedGenerator::new(text(input, "global_seed")?.parse::<GlobalSeed>()?, scheme.parse()?))
}

fn decimal(seed: Option<u64>) -> Value {
    json!(seed.map(|seed| seed.to_string()))
}

pub fn derive(scheme: &str, input: &Value) -> Outcome {
    let task = new_root(scheme, input)?.for_task(text(input, "task")?);
    let path = text(input, "path")?;
    Ok(decimal(match input["repetition"] {
        Value::Null => task.derive_constant_seed(path)?,
        _ => task.for_repetition(text(input, "repetition")?.parse()?)?.derive_seed(path)?,
    }))
}

pub fn parse_seed(input: &Value) -> Outcome {
    Ok(text(input, "text")?.parse::<GlobalSeed>()?.to_string().into())
}

pub fn run(input: &Value) -> Outcome {
    let mut generators = HashMap::from([("root", new_root(text(input, "scheme")?, input)?)]);
    let calls = input["calls"].as_array().ok_or("calls is not a list")?;
    calls.iter().map(|call| play(&mut generators, call)).collect()
}

fn play<'a>(generators: &mut HashMap<&'a str, DefaultSeedGenerator>, call: &'a Value) -> Outcome {
    let generator = generators.get(text(call, "on")?).ok_or_else(|| format!("no generator is named {}", call["on"]))?;
    let scoped = match text(call, "call")? {
        "for_task" => generator.for_task(text(call, "task")?),
        "for_repetition" => generator.for_repetition(text(call, "repetition")?.parse()?)?,
        "child" => generator.child(text(call, "name")?),
        "derive_seed" => return derive_seed(generator, call),
        "seed_log" => {
            return Ok(generator.seed_log().into_iter().map(|(path, seed)| (path, seed.to_string())).collect());
        }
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
