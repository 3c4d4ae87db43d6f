//! The operations of spec/rules/numpy.md and streams.md.

use std::ops::Bound;

use seedpath::{
    Error,
    numpy::{ChoiceOptions, Entropy, Generator, Natural, Pcg64, Position, SeedSequence},
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    Outcome,
    wire::{bits, float, floats, integer, list, number, numbers, optional, text},
};

/// Normal values beyond this are coarsened, because their last place differs between hosts.
const TAIL_START: f64 = 3.654152885361009;

pub fn generate_state(input: &Value) -> Outcome {
    let (sequence, count) = (sequence(input)?, number(input, "count")?);
    match text(input, "type")? {
        "uint32" => Ok(sequence.words().take(count).map(|word| word.to_string()).collect()),
        "uint64" => Ok(sequence.words64().take(count).map(|word| word.to_string()).collect()),
        other => Err(format!("there is no type {other:?}").into()),
    }
}

pub fn run(input: &Value) -> Outcome {
    let mut rng: Generator = match &input["state"] {
        Value::Null => sequence(input)?.into(),
        state => Pcg64::from_position(position(state)?)?.into(),
    };
    let results = list(input, "calls")?
        .iter()
        .map(|call| repeat(&mut rng, call).or_else(|error| Ok(json!({ "error": error.downcast::<Error>()?.code() }))));
    results.collect()
}

fn sequence(input: &Value) -> Outcome<SeedSequence> {
    let entropy = match input["seed"] {
        Value::Array(_) => Entropy::List(numbers(input, "seed")?),
        _ => Entropy::Integer(number(input, "seed")?),
    };
    Ok(SeedSequence::with_spawn_key(entropy, optional(input, "spawn_key", numbers::<Natural>)?.unwrap_or_default()))
}

fn position(state: &Value) -> Outcome<Position> {
    Ok(Position {
        state: number(state, "state")?,
        inc: number(state, "inc")?,
        has_uint32: number::<u8>(state, "has_uint32")? == 1,
        uinteger: number(state, "uinteger")?,
    })
}

/// Makes a call with its `times` and `digest`.
fn repeat(rng: &mut Generator, call: &Value) -> Outcome {
    let result = match optional(call, "times", number::<u64>)? {
        Some(times) => (0..times).map(|_| play(rng, call)).collect::<Outcome>()?,
        None => play(rng, call)?,
    };
    if call["digest"] != true {
        return Ok(result);
    }
    let digest = Sha256::digest(flatten(&result).join(","));
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>().into())
}

fn flatten(result: &Value) -> Vec<&str> {
    match result {
        Value::Array(items) => items.iter().flat_map(flatten).collect(),
        _ => result.as_str().into_iter().collect(),
    }
}

fn play(rng: &mut Generator, call: &Value) -> Outcome {
    let size = optional(call, "size", integer)?;
    let float_or = |key, default| optional(call, key, float).map(|value| value.unwrap_or(default));
    Ok(match text(call, "call")? {
        "raw" => raw(rng),
        "state" => {
            let Position { state, inc, has_uint32, uinteger } = rng.bit_generator().position();
            json!({
                "state": state.to_string(),
                "inc": inc.to_string(),
                "has_uint32": u8::from(has_uint32).to_string(),
                "uinteger": uinteger.to_string(),
            })
        }
        "clone" => raw(&mut std::mem::replace(rng, rng.clone())),
        "restore" => {
            *rng = Generator::from_json(&rng.to_json())?;
            Value::Null
        }
        "advance" => {
            rng.bit_generator_mut().advance(wrapping_u128(text(call, "steps")?)?);
            Value::Null
        }
        "spawn" => {
            let mut children = rng.spawn(integer(call, "count")?)?;
            let draws = children.iter_mut().map(raw).collect();
            if let Some(position) = optional(call, "follow", number)? {
                *rng = children.into_iter().nth(position).ok_or("follow is not the position of a child")?;
            }
            draws
        }
        "random" | "fill_random" => match size {
            None => bits(rng.random()),
            Some(size) => each(rng.random_vec(size)?, bits),
        },
        "uniform" => {
            let (low, high) = (float_or("low", 0.0)?, float_or("high", 1.0)?);
            match size {
                None => bits(rng.uniform(low, high)?),
                Some(size) => each(rng.uniform_vec(low, high, size)?, bits),
            }
        }
        "normal" | "fill_normal" => {
            let (loc, scale) = (float_or("loc", 0.0)?, float_or("scale", 1.0)?);
            let is_standard = call["loc"].is_null() && call["scale"].is_null();
            let write = |x: f64| bits(if is_standard && x.abs() > TAIL_START { (x as f32).into() } else { x });
            match size {
                None => write(rng.normal(loc, scale)?),
                Some(size) => each(rng.normal_vec(loc, scale, size)?, write),
            }
        }
        "integers" => {
            let (range, write) = (integer_range(call)?, |value: i128| value.to_string().into());
            match size {
                None => write(rng.integers(range)?),
                Some(size) => each(rng.integers_vec(range, size)?, write),
            }
        }
        "shuffle" => {
            let mut items = population(call)?;
            rng.shuffle(&mut items);
            items.into()
        }
        "permutation" => rng.permutation(population(call)?)?.into(),
        "choice" => choice(rng, call, size)?,
        other => return Err(format!("there is no call {other:?}").into()),
    })
}

fn choice(rng: &mut Generator, call: &Value, size: Option<i128>) -> Outcome {
    let p = optional(call, "p", floats)?;
    let options = ChoiceOptions::new().replace(call["replace"] != false).shuffle(call["shuffle"] != false);
    let options = p.as_ref().map_or(options, |p| options.p(p));
    let picks: Value = match &call["population"] {
        Value::Array(items) if size.is_none() && options == ChoiceOptions::new() => json!([rng.choice(items)?]),
        Value::Array(items) => json!(rng.choices(items, size.unwrap_or(1), options)?),
        _ => rng
            .choice_indices(integer(call, "population")?, size.unwrap_or(1), options)?
            .iter()
            .map(u64::to_string)
            .collect(),
    };
    Ok(if size.is_some() { picks } else { picks[0].clone() })
}

fn raw(rng: &mut Generator) -> Value {
    rng.bit_generator_mut().random_raw().to_string().into()
}

fn each<T>(values: Vec<T>, write: impl Fn(T) -> Value) -> Value {
    values.into_iter().map(write).collect()
}

fn population(call: &Value) -> Outcome<Vec<Value>> {
    match &call["population"] {
        Value::Array(items) => Ok(items.clone()),
        _ => Ok((0..integer(call, "population")?).map(|item| item.to_string().into()).collect()),
    }
}

fn integer_range(call: &Value) -> Outcome<(Bound<i128>, Bound<i128>)> {
    let end = if call["endpoint"] == true { Bound::Included } else { Bound::Excluded };
    Ok(match (optional(call, "low", integer)?, optional(call, "high", integer)?) {
        (Some(low), Some(high)) => (Bound::Included(low), end(high)),
        (low, high) => (Bound::Unbounded, end(low.or(high).ok_or("integers has no bound")?)),
    })
}

/// An integer of any size and sign, modulo 2^128.
fn wrapping_u128(decimal: &str) -> Outcome<u128> {
    if let Some(magnitude) = decimal.strip_prefix('-') {
        return Ok(wrapping_u128(magnitude)?.wrapping_neg());
    }
    decimal.chars().try_fold(0_u128, |value, digit| {
        Ok(value.wrapping_mul(10).wrapping_add(digit.to_digit(10).ok_or("steps is not decimal")?.into()))
    })
}
