//! Answers the conformance protocol (spec/protocol.md) for the Rust port:
//! `seedpath conform -- cargo run --quiet --example conform`

#[cfg(test)]
mod demand;
mod episodes;
mod manifest;
mod numpy;
mod operations;
mod requests;
mod select;
#[cfg(test)]
mod vectors;
mod wire;

use std::io;

use serde_json::{Value, json};

const PROFILES: [&str; 8] =
    ["classic", "wide", "scoping", "manifest", "numpy", "select", "request-seeds", "episode-seeds"];

/// A `&str` is always well-formed, a repetition is unsigned, and the compiler refuses the other types.
const CANNOT_REPRESENT: [&str; 5] = ["lone-surrogate", "invalid-utf8", "negative-index", "wrong-type", "whole-float"];

/// A `seedpath::Error` is a refusal, and any other error is a fault.
type Outcome<T = Value> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let mut reply = answer(request["profile"].as_str(), &request);
        reply["id"] = request["id"].clone();
        println!("{reply}");
    }
    Ok(())
}

/// The reply to a request's `op` and `input`, without the id.
fn answer(profile: Option<&str>, request: &Value) -> Value {
    match perform(profile, request["op"].as_str(), &request["input"]) {
        Ok(value) => json!({ "value": value }),
        Err(error) => match error.downcast_ref::<seedpath::Error>() {
            Some(refusal) => json!({ "error": refusal.code() }),
            None => json!({ "fault": error.to_string() }),
        },
    }
}

fn perform(profile: Option<&str>, op: Option<&str>, input: &Value) -> Outcome {
    match (profile, op) {
        (_, Some("handshake")) => Ok(
            json!({ "protocol": 1, "name": "seedpath-rust", "profiles": PROFILES, "cannot_represent": CANNOT_REPRESENT }),
        ),
        (Some(scheme @ ("classic" | "wide")), Some("derive")) => operations::derive(scheme, input),
        (Some("scoping"), Some("parse_seed")) => operations::parse_seed(input),
        (Some("scoping"), Some("run")) => operations::run(input),
        (Some("select"), Some(op)) => select::perform(op, input),
        (Some("numpy"), Some("generate_state")) => numpy::generate_state(input),
        (Some("numpy"), Some("run")) => numpy::run(input),
        (Some("manifest"), Some(op)) => manifest::perform(op, input),
        (Some("request-seeds"), Some("fit_seed")) => requests::fit_seed(input),
        (Some("request-seeds"), Some("request_seed")) => requests::request_seed(input),
        (Some("episode-seeds"), Some(op)) => episodes::perform(op, input),
        _ => Err(format!("profile {profile:?} has no operation {op:?} here").into()),
    }
}
