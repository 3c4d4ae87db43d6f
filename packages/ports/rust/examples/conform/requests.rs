//! The operations of the profile `request-seeds` in spec/rules/requests.md.

use seedpath::requests::{Request, SeedRange};
use serde_json::{Value, json};

use crate::{
    Outcome,
    operations::scoped,
    wire::{integer, number, numbers, optional, text},
};

pub fn fit_seed(input: &Value) -> Outcome {
    Ok(range(input, "range")?.fit(number(input, "seed")?).to_string().into())
}

pub fn request_seed(input: &Value) -> Outcome {
    let range = optional(input, "range", range)?;
    let mut request = Request::new(text(input, "name")?)
        .turn(integer(input, "turn")?)
        .sample(integer(input, "sample")?)
        .attempt(integer(input, "attempt")?);
    if let Some(range) = &range {
        request = request.range(range);
    }
    if input["repetition"].is_null() {
        request = request.constant();
    }
    Ok(match request.seed(&scoped(text(input, "scheme")?, input)?)? {
        Some(seed) => json!({ "path": request.path()?, "seed": seed.to_string() }),
        None => Value::Null,
    })
}

fn range(input: &Value, key: &str) -> Outcome<SeedRange> {
    let range = &input[key];
    Ok(SeedRange::new(integer(range, "min")?..=integer(range, "max")?, numbers(range, "reserved")?)?)
}
