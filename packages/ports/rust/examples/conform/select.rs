// The cost is not public, so this program compiles the library's own source of it.
#[path = "../../src/select/cost.rs"]
mod cost;

use seedpath::{GlobalSeed, select::Selector};
use serde_json::{Value, json};

use crate::{
    Outcome,
    wire::{bits, floats, text, texts},
};

pub fn perform(op: &str, input: &Value) -> Outcome {
    match op {
        "unit" => Ok(bits(selector(input)?.unit(text(input, "key")?))),
        "order" | "sample" | "pick" => take(op, input),
        "assign" => {
            let groups = texts(input, "groups")?.into_iter().zip(floats(input, "weights")?);
            Ok(selector(input)?.assign(text(input, "key")?, groups)?.into())
        }
        "content_id" => Ok(seedpath::content_id(texts(input, "texts")?)?.into()),
        "cost" => Ok(bits(cost::cost(text(input, "rank")?.parse()?))),
        _ => Err(format!("profile \"select\" has no operation {op:?} here").into()),
    }
}

/// Indexes stand in for the items, because two items with one key may have different weights.
fn take(op: &str, input: &Value) -> Outcome {
    let (selector, keys) = (selector(input)?, texts(input, "keys")?);
    let mut selection = selector.among_by_key(0..keys.len(), |&index| keys[index]);
    if !input["weights"].is_null() {
        let weights = floats(input, "weights")?;
        selection = selection.weighted(move |&index| weights[index]);
    }
    let indexes = match op {
        "pick" => return Ok(json!(keys[selection.pick()?])),
        "sample" => selection.sample(text(input, "k")?.parse::<u64>()?.try_into().unwrap_or(usize::MAX))?,
        _ => selection.order()?,
    };
    Ok(indexes.into_iter().map(|index| keys[index]).collect())
}

fn selector(input: &Value) -> Outcome<Selector> {
    Ok(Selector::new(text(input, "seed")?.parse::<GlobalSeed>()?, text(input, "name")?))
}
